"""The sitemap that is being worked on, as both the window and the command line hold it."""
