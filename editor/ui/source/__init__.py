"""The file in view: its XML as it will be saved, and what Save will change."""
