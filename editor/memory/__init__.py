"""What is remembered of a sitemap from week to week: the kept edits, and its versions. No network and no Qt."""
