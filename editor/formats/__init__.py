"""Turns bytes into Documents and back, in every format, without touching the disk."""
