"""Recipes: lists of operations that are saved, and run again on another sitemap."""
