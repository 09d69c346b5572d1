"""Commands that open, save, import, export and compare files."""
