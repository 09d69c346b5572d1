"""The folder that a site was built in, read as a static server would serve it."""
