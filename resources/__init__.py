"""The icon and the example sitemap, installed as `editor.resources`."""
