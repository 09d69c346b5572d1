"""Redirect rules as each server or host wants them."""
