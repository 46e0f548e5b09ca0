"""The second window, which faces the players."""
