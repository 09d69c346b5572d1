"""The panel at the right, which shows the selected entries in full."""
