"""`/platoon`'s tracker and result for a real table."""

from functools import partial
from typing import TypeAlias

import discord
from discord.app_commands import Choice, Range, choices, describe
from msgspec import structs

from cogs import slash
from cogs.aids import Faces
from cogs.options import game_options
from cogs.platoon.released_tracker import convert
from cogs.replies import Interaction
from cogs.table_games import TURN_HELP, seated, show_result, show_tracker
from referee.ledger import Ledger
from referee.names import clean_name, same_name
from referee.tabletop import seating
from referee.tabletop.seating import Party
from referee.trackers import Tracker, latest_tracker
from rules.catalog import games
from rules.core.errors import Ambiguous, Refusal
from rules.core.tabletop import Tabletop
from rules.platoon.scenario import PlatoonOptions, PlatoonScenario
from rules.platoon.table import TableBattle
from rules.platoon.tracker import TableTurn
from rules.platoon.words import Quality, other

_SideName: TypeAlias = Range[str, 1, 30]
_BATTLES = {
    map_name: name
    for name, game in reversed(games().items())
    if game.kind == TableBattle.game
    for map_name in PlatoonScenario.named(name).maps
}
"""The scenario that is played on each map."""
_BATTLE_CHOICES = [Choice(name=name, value=name) for name in sorted(_BATTLES)]
_FORCES = ("scenario", "side", "forces", "allies_quality", "axis_quality")


def _party(interaction: Interaction, opponent: discord.Member | None, options: dict[str, str]) -> Party:
    players, side = dict.fromkeys(seated(interaction, opponent)), options["side"]
    return Party(dict(zip((side, other(side)), players, strict=False)), options, scenario=_BATTLES[options["scenario"]])


async def _find_or_start(
    opponent: discord.Member | None, names: tuple[str | None, str | None], ledger: Ledger, party: Party, new: bool
) -> Tracker[Tabletop]:
    """Return the channel's tracker, with any opponent seated at it and its sides renamed, or else start one."""
    found = None if new else await seating.find(ledger, TableBattle)
    if found is None and not new and (released := await latest_tracker(ledger, TableTurn)):
        found = await convert(ledger, released)
    if found is None or (party.friendly and not found.data.is_friendly):
        try:
            found = await seating.start(ledger, TableBattle, party)
        except Refusal:
            # A commander who is busy elsewhere does not keep his player from the tracker.
            found = await seating.start(ledger, TableBattle, party._replace(friendly=True))
    if opponent or any(names):
        async with seating.at_table(ledger, found.id, None) as found:
            if opponent and opponent.id not in found.data.players:
                await seating.add_player(ledger, found.data, opponent.id)
            _name_sides(found.data, *names)
    return found


def _name_sides(table: Tabletop, first: str | None, second: str | None) -> None:
    """Name the sides and their commanders at every step, so that Back does not undo it."""
    for game in (game for moment in table.moments for game in moment.held.items if isinstance(game, TableBattle)):
        sides = game.clock.sides = clean_name(first or game.clock.sides[0]), clean_name(second or game.clock.sides[1])
        if same_name(*sides):
            raise Ambiguous(f"Both sides would be called “{sides[0]}”. Give them different names.")
        names = {seat.seat: seat.name for seat in table.seats}
        game.battle.seats = [structs.replace(seat, name=names.get(seat.id, seat.name)) for seat in game.battle.seats]


class Turns:
    @slash.command(description="Track a battle at a real table: each phase and its rolls, losses, pins and the winner")
    @describe(
        opponent="The other side’s player",
        first_side="What to call one side: Allies unless you say",
        second_side="What to call the other: Axis unless you say",
        **TURN_HELP,
    )
    @choices(scenario=_BATTLE_CHOICES)
    @game_options(PlatoonOptions, *_FORCES)
    async def turn(
        self,
        interaction: Interaction,
        opponent: discord.Member | None = None,
        new: bool = False,
        first_side: _SideName | None = None,
        second_side: _SideName | None = None,
        scenario: str = "crossroads",
        side: str = "allies",
        forces: str = "standard",
        allies_quality: str = Quality.REGULAR.value,
        axis_quality: str = Quality.REGULAR.value,
        own_dice: bool | None = None,
        dice: Faces | None = None,
        guest: discord.Member | None = None,
        friendly: bool = False,
    ) -> None:
        options = dict(zip(_FORCES, (scenario, side, forces, allies_quality, axis_quality), strict=True))
        party = _party(interaction, opponent, options)._replace(guests=[guest.id] if guest else [], friendly=friendly)
        find = partial(_find_or_start, opponent, (first_side, second_side))
        await show_tracker(interaction, TableBattle, party, new=new, own_dice=own_dice, dice=dice, find=find)

    @slash.command(description="Enter a real table’s battle, review it, and write it to the commanders’ records")
    @describe(opponent="The other side’s player", new="Start with an empty form, and not from this channel’s tracker")
    @choices(scenario=_BATTLE_CHOICES)
    @game_options(PlatoonOptions, "scenario", "side", "forces")
    async def result(
        self,
        interaction: Interaction,
        opponent: discord.Member | None = None,
        scenario: str = "crossroads",
        side: str = "allies",
        forces: str = "standard",
        new: bool = False,
    ) -> None:
        party = _party(interaction, opponent, {"scenario": scenario, "side": side, "forces": forces})
        await show_result(interaction, TableBattle, party, new=new)
