"""`sitemap-cli`, which does headless what the window does. It never imports Qt."""
