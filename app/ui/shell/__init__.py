"""The window, its menus and its table of pages."""
