"""The Python API. docs/python.md is its manual. It never imports Qt."""
