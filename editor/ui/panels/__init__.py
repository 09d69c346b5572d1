"""The panels and bars that stand around the table."""
