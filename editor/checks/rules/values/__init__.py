"""Rules for a page's date, frequency and priority."""
