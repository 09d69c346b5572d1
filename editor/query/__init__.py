"""Questions about rows that change nothing: the filter language, facets and sorting."""
