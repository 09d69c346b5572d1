"""Indexes over all entries, such as which of them list the same page. The Checker keeps them up to date."""
