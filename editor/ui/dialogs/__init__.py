"""The dialogs. They collect settings and show previews, and leave the editing to the commands."""
