"""Draws a round's front page, in the style of its game's period."""
