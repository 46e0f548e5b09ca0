"""Morale, rules M1 to M9: battles on a board, generals and Moral Law."""
