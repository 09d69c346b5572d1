"""The main window, which puts the menus, the table, the panels and the commands together."""
