"""The rule book and the editor of house rules."""
