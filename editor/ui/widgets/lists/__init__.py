"""Lists and charts that show any number of items."""
