"""The report on a sitemap and its site, as HTML, PDF, CSV or a workbook."""
