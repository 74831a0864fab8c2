"""`/gangster` and `/gman` start, show and end a career, and make its rolls for a real table."""

from functools import partial
from typing import TypeAlias

import discord
from discord.app_commands import Range, autocomplete, describe
from discord.ext import commands

from cogs import replies, slash
from cogs.aids import Faces, roll_aid
from cogs.autocomplete import Offers, names_containing, suggesting
from cogs.gangsters import steps
from cogs.gangsters.underworld import show_shop
from cogs.replies import Interaction, context
from cogs.sheets import Name, create_character, show_sheet
from referee.campaigns.records import character_names
from referee.ledger import amending, reading
from referee.names import clean_name, same_name
from rules.core import saves
from rules.gangsters import career
from rules.gangsters.career import Gangster
from rules.gangsters.gman import GMan
from rules.gangsters.gman import retire as retire_gman
from rules.gangsters.job import Crimes
from views.gangsters.afterwards import Act
from views.gangsters.career_aids import heat_card, trial_card, wanted_card
from views.gangsters.next_step import ANEW, act_button
from views.panel.asides import are_you_sure

_Counts: TypeAlias = Range[int, 0, 99]
_NAME = "Leave it out for a ready-made name"
_WHO = "Or a character by name, even one whose career is over"


@suggesting
async def _suggest_gangsters(interaction: Interaction, typed: str) -> Offers:
    return names_containing(typed, await character_names(*context(interaction), "gangster"))


@suggesting
async def _suggest_gmen(interaction: Interaction, typed: str) -> Offers:
    return names_containing(typed, await character_names(*context(interaction), "gman"))


async def _ask_to_retire(interaction: Interaction, kind: str) -> None:
    async with reading(*context(interaction)) as ledger:
        character = await ledger.active(kind)
        await ledger.require_idle(character)
    # Tried on a copy, so that he is not asked to confirm what would be refused.
    sheet = saves.copy(character.sheet)
    if isinstance(sheet, Gangster):
        career.retire(sheet)
    elif isinstance(sheet, GMan):
        retire_gman(sheet)
    yes = act_button(character, "Retire", Act.RETIRE, ANEW)
    consequence = f"The career ends for good, and stays on the leaderboard. /{kind} create starts another."
    await replies.send(interaction, are_you_sure(f"Retire {sheet.name}?", consequence, yes), private=True)


class Gangsters(commands.GroupCog, name="gangster", description="Your gangster's career, from the first bank on"):
    @slash.command(name="create", description="Make a gangster, with a crew")
    @describe(name=_NAME)
    async def create_gangster(self, interaction: Interaction, name: Name | None = None) -> None:
        async with amending(*context(interaction)) as ledger:
            # Taking a prisoner's name again must not wipe his conviction.
            prisoners = [
                one
                for one in await ledger.everyone("gangster", ended_too=True)
                if one.user_id == interaction.user.id
                and isinstance(one.sheet, Gangster)
                and career.can_serve_time(one.sheet)
            ]
            if name and (same := [one for one in prisoners if same_name(one.sheet.name, clean_name(name))]):
                await steps.serve_time(ledger, same[-1])
            else:
                await ledger.create("gangster", name)
        await show_sheet(interaction, "gangster", None)

    @slash.command(description="Spend your gangster's cash on a lawyer, a bribe, a tip, a car and more")
    async def underworld(self, interaction: Interaction) -> None:
        await show_shop(interaction)

    @slash.command(name="sheet", description="A gangster's wanted poster, crew and record, and what comes next")
    @describe(name=_WHO)
    @autocomplete(name=_suggest_gangsters)
    async def gangster_sheet(
        self, interaction: Interaction, player: discord.User | None = None, name: Name | None = None
    ) -> None:
        await show_sheet(interaction, "gangster", player, name=name)

    @slash.command(description="Fill your crew, up to the higher of your Rep and your notoriety")
    async def recruit(self, interaction: Interaction) -> None:
        await steps.take_step(interaction, Act.RECRUIT, lambda ledger: ledger.active("gangster"))

    @slash.command(name="dismiss", description="Send one man away for good, to make room for a new recruit")
    async def dismiss_gangster(self, interaction: Interaction) -> None:
        await steps.offer_dismissal(interaction, lambda ledger: ledger.active("gangster"))

    @slash.command(name="retire", description="Quit while you are ahead. The record stays on the leaderboard")
    async def retire_gangster(self, interaction: Interaction) -> None:
        await _ask_to_retire(interaction, "gangster")

    @slash.command(description="For a real table: roll the Long Arm of the Law")
    @describe(
        notoriety="Leave it out to roll for your own gangster, and write it on his sheet",
        dice="Your two dice. Leave it out and the bot rolls",
    )
    async def heat(
        self, interaction: Interaction, notoriety: Range[int, 0, 9999] | None = None, dice: Faces | None = None
    ) -> None:
        if notoriety is None:
            await steps.take_step(interaction, Act.LONG_ARM, lambda ledger: ledger.active("gangster"), faces=dice)
        else:
            await roll_aid(interaction, dice, partial(heat_card, notoriety))

    @slash.command(description="For a real table: try these crimes. With no options, your gangster's trial")
    @describe(
        assaults="How many people he put Out of the Fight",
        robberies="How many banks he held up",
        murders="How many people he and his men killed",
        repeat_offender="Whether an earlier trial convicted him",
        dice="One for the months; then two for each count, in that order, each followed by its sentence's",
    )
    async def trial(
        self,
        interaction: Interaction,
        assaults: _Counts | None = None,
        robberies: _Counts | None = None,
        murders: _Counts | None = None,
        repeat_offender: bool | None = None,
        dice: Faces | None = None,
    ) -> None:
        if {assaults, robberies, murders, repeat_offender} == {None}:
            async with reading(*context(interaction)) as ledger:
                own = await ledger.latest("gangster")
            if own and isinstance(own.sheet, Gangster) and own.sheet.awaits_verdict:
                act = Act.OPEN_TRIAL if dice is None else Act.ALL_COUNTS
                await steps.take_step(interaction, act, lambda ledger: ledger.active("gangster"), faces=dice)
                return
        charges = Crimes(assaults or 0, robberies or 0, murders or 0)
        await roll_aid(interaction, dice, partial(trial_card, charges, bool(repeat_offender)))


class GMen(commands.GroupCog, name="gman", description="Your G-Man's career, from case to case"):
    @slash.command(name="create", description="Make a G-Man, with a squad of agents")
    @describe(name=_NAME)
    async def create_gman(self, interaction: Interaction, name: Name | None = None) -> None:
        await create_character(interaction, "gman", name)

    @slash.command(name="sheet", description="A G-Man's badge, squad and score, and what comes next")
    @describe(name=_WHO)
    @autocomplete(name=_suggest_gmen)
    async def gman_sheet(
        self, interaction: Interaction, player: discord.User | None = None, name: Name | None = None
    ) -> None:
        await show_sheet(interaction, "gman", player, name=name)

    @slash.command(name="dismiss", description="Send one agent away for good, to make room for a new one")
    async def dismiss_agent(self, interaction: Interaction) -> None:
        await steps.offer_dismissal(interaction, lambda ledger: ledger.active("gman"))

    @slash.command(name="retire", description="Hand in your badge. The record stays on the leaderboard")
    async def retire_gman(self, interaction: Interaction) -> None:
        await _ask_to_retire(interaction, "gman")

    @slash.command(description="For a real table: roll Most Wanted, to find a G-Man's quarry")
    @describe(rep="The G-Man’s Rep", dice="Two dice; then one for notoriety, unless neither passed")
    async def wanted(self, interaction: Interaction, rep: Range[int, 1, 7], dice: Faces | None = None) -> None:
        await roll_aid(interaction, dice, partial(wanted_card, rep))
