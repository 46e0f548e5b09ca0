"""The tables that menus, shortcuts and the palette are made from."""
