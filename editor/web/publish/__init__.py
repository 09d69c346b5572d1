"""Putting a sitemap on its site, and taking that back."""
