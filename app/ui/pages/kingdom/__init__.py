"""The kingdom's pages and its turn."""
