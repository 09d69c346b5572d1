"""CSV, text lists and workbooks: from cells to entries, and back."""
