"""The court game, rules C1 to C22."""
