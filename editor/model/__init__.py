"""What a sitemap is made of, and the Changes that edit it."""
