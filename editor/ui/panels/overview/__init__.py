"""The left panel: problems, files, folders and charts."""
