"""The map's one renderer, and the other drawings that the window and the exports share."""
