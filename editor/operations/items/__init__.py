"""Edits to images, videos, news and language links, as rows and columns."""
