"""The workbench of a site move, which is a window of its own."""
