"""The report on a sitemap: one HTML file that needs no other."""
