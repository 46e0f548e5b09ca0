"""Generating a world: the sliders, the preview and the dialog."""
