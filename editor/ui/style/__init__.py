"""How the window looks: colours, spacing, icons, and plain widgets in that style."""
