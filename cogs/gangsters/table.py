"""`/robbery`'s and `/capture`'s trackers, results and lesser rolls for a real table."""

from typing import Literal, TypeAlias

import discord
from discord.app_commands import Choice, Range, choices, describe

from cogs import slash
from cogs.aids import Faces, roll_linked
from cogs.replies import Interaction
from cogs.table_games import TURN_HELP, seated, show_result, show_tracker
from referee.tabletop.seating import Party
from rules.gangsters.capture.state import GANGSTER_SEAT, GMAN_SEAT
from rules.gangsters.robbery.state import POLICE
from rules.gangsters.table.raid import TableRaid
from rules.gangsters.table.robbery import TableRobbery, pick_way
from views.gangsters.table_rolls import DRIVING, Crash, Drive, HitVehicle, Police, Ram, RunDown

_Rep: TypeAlias = Range[int, 1, 7]
_Vehicle: TypeAlias = Literal["sedan", "truck"]
_Side: TypeAlias = Literal["gangster", "gman"]
_Member: TypeAlias = discord.Member | None
_GANG_HELP = {
    "partner": "For a new game: a friend whose gangster joins your gang",
    "partner2": "Another",
    "partner3": "And another",
    "police": "For a new game: who runs the police, as his G-Man",
}
_RAID_HELP = {"side": "For a new game: whom you play", "opponent": "For a new game: who plays the other side"}
_EMPTY_FORM = "Start with an empty form, and not from this channel's tracker"


def _gang(interaction: Interaction, police: _Member, *partners: _Member) -> Party:
    gang = seated(interaction, *partners)
    if police is None:
        return Party({f"gang{number}": id for number, id in enumerate(gang, 1)}, {"stars": len(gang)})
    lawman = seated(interaction, police)[1]
    robbers = gang[1:] if lawman == interaction.user.id else gang
    players = {f"gang{number}": id for number, id in enumerate(robbers, 1)}
    return Party(players | {POLICE: lawman}, {"stars": max(1, len(robbers)), "gman": True})


def _raiders(interaction: Interaction, side: str, opponent: _Member) -> Party:
    seats = (GMAN_SEAT, GANGSTER_SEAT) if side == "gman" else (GANGSTER_SEAT, GMAN_SEAT)
    return Party(dict(zip(seats, seated(interaction, opponent), strict=False)), {"side": side})


class RobberyAtTable:
    @slash.command(
        description="For a real table: roll the set-up, then track the turn, the counts, the loot and wounds"
    )
    @describe(**_GANG_HELP, **TURN_HELP)
    async def turn(
        self,
        interaction: Interaction,
        partner: _Member = None,
        partner2: _Member = None,
        partner3: _Member = None,
        police: _Member = None,
        new: bool = False,
        own_dice: bool | None = None,
        dice: Faces | None = None,
        guest: _Member = None,
        friendly: bool = False,
    ) -> None:
        party = _gang(interaction, police, partner, partner2, partner3)
        party = party._replace(guests=[guest.id] if guest else [], friendly=friendly)
        await show_tracker(interaction, TableRobbery, party, new=new, own_dice=own_dice, dice=dice)

    @slash.command(description="Enter a real table's robbery, review it, and write it to the careers")
    @describe(**_GANG_HELP, new=_EMPTY_FORM)
    async def result(
        self,
        interaction: Interaction,
        partner: _Member = None,
        partner2: _Member = None,
        partner3: _Member = None,
        police: _Member = None,
        new: bool = False,
    ) -> None:
        await show_result(interaction, TableRobbery, _gang(interaction, police, partner, partner2, partner3), new=new)

    @slash.command(description="For a real table: how many police arrive, where, and who they are")
    @describe(first="Whether these are the first to come", dice="How many; two for the distance; two for each officer")
    async def police(self, interaction: Interaction, first: bool = True, dice: Faces | None = None) -> None:
        await roll_linked(interaction, dice, Police(first, pick_way(interaction.client.referee.dice())))

    @slash.command(description="For a real table: one vehicle rams another")
    @describe(rammer="What rams", target="What is rammed", dice="The rammer’s Bash dice, the target’s, then two")
    async def ram(
        self,
        interaction: Interaction,
        rammer: _Vehicle = "sedan",
        target: _Vehicle = "sedan",
        dice: Faces | None = None,
    ) -> None:
        await roll_linked(interaction, dice, Ram(rammer == "truck", target == "truck"))

    @slash.command(description="For a real table: what a crash does to a man aboard")
    @describe(rep="His Rep", running_board="He was on a running board when it rolled over")
    async def crash(
        self, interaction: Interaction, rep: _Rep, running_board: bool = False, dice: Faces | None = None
    ) -> None:
        await roll_linked(interaction, dice, Crash(rep, running_board))

    @slash.command(description="For a real table: floor it, drive under fire, or take Lose Control")
    @describe(what="The roll to make. A bootlegger turn takes Lose Control", rep="The driver’s Rep")
    @choices(what=[Choice(name=name, value=key) for key, name in DRIVING.items()])
    async def drive(self, interaction: Interaction, what: str, rep: _Rep, dice: Faces | None = None) -> None:
        await roll_linked(interaction, dice, Drive(what, rep))

    @slash.command(name="run-down", description="For a real table: drive at someone on foot")
    @describe(rep="The driver’s Rep", victim_rep="The pedestrian’s Rep")
    async def run_down(self, interaction: Interaction, rep: _Rep, victim_rep: _Rep, dice: Faces | None = None) -> None:
        await roll_linked(interaction, dice, RunDown(rep, victim_rep))

    @slash.command(name="vehicle-hit", description="For a real table: what a hit on a vehicle does")
    @describe(impact="The weapon’s Impact", rep="The driver’s Rep", bar="Whether the weapon is a BAR")
    async def vehicle_hit(
        self,
        interaction: Interaction,
        impact: Range[int, 0, 6],
        rep: _Rep,
        bar: bool = False,
        dice: Faces | None = None,
    ) -> None:
        await roll_linked(interaction, dice, HitVehicle(impact, rep, bar))


class RaidAtTable:
    @slash.command(description="For a real table: roll the set-up, then track the turn, the G-Men and wounds")
    @describe(**_RAID_HELP, **TURN_HELP)
    async def turn(
        self,
        interaction: Interaction,
        side: _Side = "gangster",
        opponent: _Member = None,
        new: bool = False,
        own_dice: bool | None = None,
        dice: Faces | None = None,
        guest: _Member = None,
        friendly: bool = False,
    ) -> None:
        party = _raiders(interaction, side, opponent)._replace(guests=[guest.id] if guest else [], friendly=friendly)
        await show_tracker(interaction, TableRaid, party, new=new, own_dice=own_dice, dice=dice)

    @slash.command(description="Enter a real table's raid, review it, and write it to the careers")
    @describe(**_RAID_HELP, new=_EMPTY_FORM)
    async def result(
        self, interaction: Interaction, side: _Side = "gangster", opponent: _Member = None, new: bool = False
    ) -> None:
        await show_result(interaction, TableRaid, _raiders(interaction, side, opponent), new=new)
