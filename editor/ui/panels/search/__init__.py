"""The search field above the table."""
