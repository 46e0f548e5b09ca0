"""Text Mapper's maps, and those of its Obsidian plug-in."""
