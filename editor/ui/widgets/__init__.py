"""Small widgets that know nothing of the open document: editors, lists, layouts and messages."""
