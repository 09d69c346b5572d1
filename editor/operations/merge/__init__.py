"""The three-way merge: what one side changed, page by page, and making those edits on the other side."""
