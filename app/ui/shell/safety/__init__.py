"""Backups, restoring, and errors that nobody expected."""
