"""The manual, the log and the command palette."""
