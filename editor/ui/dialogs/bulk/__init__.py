"""The dialogs that preview an edit of many rows."""
