"""`/riot`'s tracker, result and lesser rolls for a real table."""

import discord
from discord.app_commands import Choice, Range, choices, describe

from cogs import slash
from cogs.aids import Faces, roll_linked
from cogs.replies import Interaction
from cogs.table_games import TURN_HELP, seated, show_result, show_tracker
from referee.tabletop.seating import Party
from rules.core.errors import Illegal
from rules.riot.game import seat_of
from rules.riot.table import TableRiot
from rules.riot.temper import MOST_AGITATORS
from rules.riot.values import LARGEST_MOB, Mood
from views.riot import aids
from views.riot.wording import MOOD_NAMES

_PARTNERS = {"partner": "For a new game: a friend who takes the second cruiser", "partner2": "And the third"}
_MOODS = [Choice(name=name, value=mood.value) for mood, name in MOOD_NAMES.items()]


def _party(interaction: Interaction, *partners: discord.Member | None) -> Party:
    players = seated(interaction, *partners)
    return Party({seat_of(number): player for number, player in enumerate(players)}, {"players": len(players)})


class RealTable:
    @slash.command(description="For a real table: roll the set-up, then track the turn, the Mob Rep, gas and wounds")
    @describe(**_PARTNERS, **TURN_HELP)
    async def turn(
        self,
        interaction: Interaction,
        partner: discord.Member | None = None,
        partner2: discord.Member | None = None,
        new: bool = False,
        own_dice: bool | None = None,
        dice: Faces | None = None,
        guest: discord.Member | None = None,
        friendly: bool = False,
    ) -> None:
        party = _party(interaction, partner, partner2)._replace(guests=[guest.id] if guest else [], friendly=friendly)
        await show_tracker(interaction, TableRiot, party, new=new, own_dice=own_dice, dice=dice)

    @slash.command(description="Enter a real table's riot, review it, and write it to the officers' records")
    @describe(**_PARTNERS, new="Start with an empty form, and not from this channel's tracker")
    async def result(
        self,
        interaction: Interaction,
        partner: discord.Member | None = None,
        partner2: discord.Member | None = None,
        new: bool = False,
    ) -> None:
        await show_result(interaction, TableRiot, _party(interaction, partner, partner2), new=new)

    @slash.command(
        description="For a real table: the agitators and sniper of a new mood, or agitators among the fallen"
    )
    @describe(
        mood="The mood that the mob has reached for the first time",
        fallen="Or: how many members have just been put Out of the Fight or killed",
        agitators="With fallen: how many agitators the mob has",
    )
    @choices(mood=_MOODS)
    async def agitators(
        self,
        interaction: Interaction,
        mood: str | None = None,
        fallen: Range[int, 1, LARGEST_MOB] | None = None,
        agitators: Range[int, 1, MOST_AGITATORS] | None = None,
        dice: Faces | None = None,
    ) -> None:
        if mood and not (fallen or agitators):
            await roll_linked(interaction, dice, aids.NewMood(Mood(mood)))
        elif fallen and agitators and not mood:
            await roll_linked(interaction, dice, aids.FallenAgitators(fallen, agitators))
        else:
            raise Illegal("Give either the mob's new mood, or both how many have fallen and how many agitators it has.")

    @slash.command(description="For a real table: the sniper's one shot")
    @describe(rep="His target's Rep, for the damage", armour="Whether the target wears body armour")
    async def sniper(
        self, interaction: Interaction, rep: Range[int, 1, 7] = 4, armour: bool = False, dice: Faces | None = None
    ) -> None:
        await roll_linked(interaction, dice, aids.Sniper(rep, armour))

    @slash.command(description="For a real table: the zombies that a turn's gunfire draws")
    @describe(
        shots="How many shots were fired. A firing is as many as the weapon has Targets",
        present="How many zombies are on the table",
        dice="One die a shot, then a d12 for each zombie's direction",
    )
    async def zombies(
        self,
        interaction: Interaction,
        shots: Range[int, 1, 100],
        present: Range[int, 0, 99] = 0,
        dice: Faces | None = None,
    ) -> None:
        await roll_linked(interaction, dice, aids.DrawnZombies(shots, present))
