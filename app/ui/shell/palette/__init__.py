"""The command palette: one field that finds any command, place or person."""
