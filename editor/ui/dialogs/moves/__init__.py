"""The dialogs of a site move."""
