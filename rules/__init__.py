"""The rules of play: pure functions over immutable records."""
