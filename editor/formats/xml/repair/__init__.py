"""Repair of damaged XML: small passes over the text, each of which reports what it changes."""
