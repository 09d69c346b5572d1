"""Everything that touches the network. None of it runs unless the user asks."""
