"""Commands that add, copy, move and delete rows."""
