"""Small parts that know nothing of the open document: icons, colours, editors, lists and messages."""
