"""The hex key: sites, the links between them, the GM's tables, and stocking a map from those."""
