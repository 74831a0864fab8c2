"""Reaction combat at a real table, where the players do the measuring and the board's own rules roll."""
