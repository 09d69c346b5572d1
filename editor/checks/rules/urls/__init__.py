"""Rules for a page's URL."""
