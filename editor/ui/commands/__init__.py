"""What the menus do. Each module offers its actions as data."""
