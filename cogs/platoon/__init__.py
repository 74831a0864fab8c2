"""/platoon: Rifles & Racket on the bot's board, and a tracker and single rolls for a real table."""

from cogs import slash
from cogs.platoon import battles, rolls, tracker

_group = slash.Group(name="platoon", description="Rifles & Racket: Second World War platoons")
for _command in (*battles.SUBCOMMANDS, tracker.turn, *rolls.SUBCOMMANDS):
    _group.add_command(_command)

COMMANDS = [_group]
