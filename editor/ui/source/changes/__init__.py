"""The Changes view: the document against the disk, a version or the live site, and the kept edits."""
