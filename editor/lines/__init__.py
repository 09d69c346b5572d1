"""A file as numbered lines: as it will be saved, as it is on disk, and the difference between the two."""
