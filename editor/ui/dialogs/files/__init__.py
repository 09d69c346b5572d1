"""The dialogs for opening, importing, exporting and comparing files."""
