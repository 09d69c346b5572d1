"""Edits as functions from a Document to a Change."""
