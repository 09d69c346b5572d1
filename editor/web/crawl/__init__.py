"""Finding a site's pages, by following its links or by reading its built folder."""
