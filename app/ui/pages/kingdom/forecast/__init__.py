"""The forecast and the warnings."""
