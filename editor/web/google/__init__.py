"""Signing in to Google Search Console, and the calls of its API."""
