"""A party that travels and explores the map, day by day."""
