"""Bytes to Documents and back."""
