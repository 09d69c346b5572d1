"""Edits to a file's XML: fixes, reformatting, typing and reverting."""
