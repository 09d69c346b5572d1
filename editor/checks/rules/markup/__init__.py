"""Rules for the XML around an entry's values."""
