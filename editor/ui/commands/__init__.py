"""What the menu items do, with one class for each group of them."""
