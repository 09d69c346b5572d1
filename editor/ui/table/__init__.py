"""The table: its model, its view and its cell editors."""
