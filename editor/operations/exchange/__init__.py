"""Importing, exporting and comparing."""
