"""Commands for what is remembered of a sitemap: its kept edits and its versions."""
