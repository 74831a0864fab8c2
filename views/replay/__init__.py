"""A finished game as an animated picture."""
