"""A site move: old pages paired with new ones, the user's decisions, and the redirects that follow."""
