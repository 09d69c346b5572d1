"""Finds a document's problems by its rules, keeps them current, and turns fixes into Changes."""
