"""HTTP: the client, its connections, and throttling for each host."""
