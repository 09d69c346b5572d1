"""What saving means for the files on disk: where each came from, what is kept of it, and what is written."""
