"""Rules, the problems that they find, and their fixes."""
