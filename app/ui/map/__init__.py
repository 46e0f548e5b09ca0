"""The map page: drawing, tools and the hex card."""
