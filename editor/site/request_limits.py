"""How many requests go to one host at once."""

USUAL_CONNECTIONS = 4
MOST_CONNECTIONS = 32
