"""The hex map: its grid, layers, edits and graphs."""
