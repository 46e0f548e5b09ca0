"""The campaign as it was."""
