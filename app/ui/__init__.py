"""The window. Widgets show what the rules derive and hand actions to the game; they do no arithmetic."""
