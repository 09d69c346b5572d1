"""XML sitemaps: judged by lxml, repaired as text, read into entries that remember their spelling."""
