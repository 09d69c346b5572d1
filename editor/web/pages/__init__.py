"""Reading one page, from the web or from a built folder, for the live check and the crawler alike."""
