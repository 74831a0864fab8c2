"""The groups to which a module can add a plain function as a command."""

from cogs.released import Commands, campaign, game, gm

__all__ = ["Commands", "campaign", "game", "gm"]
