"""HTTP: the client, its connections, and good manners toward a host."""
