"""The values of an entry's fields: URLs, dates, frequencies and priorities."""
