"""Comparing a sitemap with a crawl of its site, and bringing it up to date."""
