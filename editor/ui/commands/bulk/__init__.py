"""Commands that edit many rows at once."""
