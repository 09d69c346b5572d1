"""Commands that contact the live site and the search engines."""
