"""Tiled's maps, as XML (TMX) or JSON (TMJ)."""

OURS = "hexcrown."  # begins the properties that carry what Tiled has no place for
