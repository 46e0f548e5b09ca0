"""The kingdom game, rules K1 to K27."""
