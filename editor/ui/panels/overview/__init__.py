"""The panel at the left: what is wrong, and what is there."""
