"""The dialogs for crawling, publishing and Search Console."""
