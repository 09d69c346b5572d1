"""Rules that need answers from the live site."""
