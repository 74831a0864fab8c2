"""The GM's workshop, and the words for what a scenario file adds to a game."""

from views.workshop import wording

__all__ = ["wording"]
