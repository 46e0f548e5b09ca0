"""The court's pages."""
