"""The disk: opening a file or an index with its sitemaps, where each came from, and the one guarded write."""
