"""The edits that users ask for. Each turns its settings into a Change; recipes store and replay them."""
