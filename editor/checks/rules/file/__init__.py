"""Rules for a sitemap or an index as a whole."""
