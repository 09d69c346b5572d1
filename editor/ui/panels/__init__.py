"""What stands around the table."""
