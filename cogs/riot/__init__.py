"""`/riot` plays the riot and the watch, or rolls for a real table's mob. `/officer` keeps an officer's record."""

from contextlib import suppress
from typing import TypeAlias

import discord
from discord.app_commands import Choice, Range, choices, describe
from discord.ext import commands

from cogs import replies, slash
from cogs.actions import action
from cogs.aids import Faces, roll_aid
from cogs.options import game_options
from cogs.replies import Interaction, context
from cogs.riot.table import RealTable
from cogs.sheets import Name, create_character, show_sheet
from cogs.starting import Player, game_played, start_game
from cogs.terms import set_terms, starts_game, terms_of
from referee.errors import Stale
from referee.games.terms import Terms, map_choices, map_meant
from referee.ledger import amending, reading
from referee.workshop.shelf import game_for
from rules.core.dice import Dice
from rules.core.errors import Illegal, Refusal
from rules.riot import career
from rules.riot.game import scenario_for, seat_of
from rules.riot.scenario import RiotOptions
from rules.riot.state import Riot
from rules.riot.temper import MOST_AGITATORS, Pressure, highest_rep, roll_move, roll_rep
from rules.riot.values import HIGHEST_MOB_REP, LARGEST_MOB
from views.card import Button, Card
from views.panel.asides import are_you_sure
from views.riot.aids import move_card, rep_card
from views.riot.wording import MOOD_NAMES

_KIND = career.OfficerCareer.kind
_RIOTS = {"gates": "Hold the gates (ours, for a group)", "riot": "The riot (as printed, an introduction)"}
_MobRep: TypeAlias = Range[int, 1, HIGHEST_MOB_REP]
_Casualties: TypeAlias = Range[int, 0, LARGEST_MOB]


async def _start_riot(interaction: Interaction, game: str, others: list[Player], options: dict[str, str | int]) -> None:
    players = [interaction.user, *filter(None, others)]
    seats = [(seat_of(number), player) for number, player in enumerate(players)]
    await start_game(interaction, game, {**options, "players": len(players)}, seats)


async def _usual_riot(interaction: Interaction, players: int) -> str:
    """Name the riot for this many players, unless the map that was asked for belongs only to the other."""
    usual = scenario_for(players)
    if asked := terms_of(interaction).map:
        games = [await game_for(*context(interaction), name) for name in sorted(_RIOTS, key=usual.__ne__)]
        for name, maps in (await map_choices(*context(interaction), games)).items():
            with suppress(Refusal):
                map_meant(asked, maps)
                return name
    return usual


def _checked_mob_rep(rep: int) -> int:
    if rep > highest_rep():
        raise Illegal(f"Mob Rep never passes {highest_rep()}, and you gave {rep}.")
    return rep


class Riots(RealTable, commands.GroupCog, name="riot", description="Hold the quarantine line against a mob"):
    @slash.command(description="Lead six officers against a mob, alone or with friends")
    @starts_game(lambda typed: [typed.scenario] if typed.scenario in _RIOTS else _RIOTS)
    @describe(
        partner="A friend who takes the second cruiser",
        partner2="A friend who takes the third",
        open="How many more seats anyone may take with a Join button",
        scenario="Which riot. Left out, one player gets the printed riot, and a group holds the gates",
    )
    @choices(scenario=[Choice(name=title, value=name) for name, title in _RIOTS.items()])
    @game_options(RiotOptions, "size", mood=MOOD_NAMES)
    async def start(
        self,
        interaction: Interaction,
        partner: discord.Member | None = None,
        partner2: discord.Member | None = None,
        open: Range[int, 0, 5] = 0,
        size: int | None = None,
        mood: str | None = None,
        scenario: str | None = None,
    ) -> None:
        chosen = {name: value for name, value in (("size", size), ("mood", mood)) if value}
        others: list[Player] = [partner, partner2]
        others += ["open"] * open
        scenario = scenario or await _usual_riot(interaction, players=1 + sum(map(bool, others)))
        await _start_riot(interaction, scenario, others, chosen)

    @slash.command(description="Stand a night's watch on the quarantine line. It can turn into a riot")
    @starts_game("watch")
    @describe(partner="A friend to play your partner", open="Let anyone be your partner, with a Join button")
    async def watch(self, interaction: Interaction, partner: discord.Member | None = None, open: bool = False) -> None:
        await _start_riot(interaction, "watch", [partner, "open" if open else None], {})

    @action("riot.angrier")
    async def face_angrier_mob(self, interaction: Interaction, game_id: int) -> None:
        last = await game_played(interaction, game_id)
        if not (isinstance(last.state, Riot) and (mood := last.state.mood_earned)):
            raise Stale("That mob is no longer broken, so nothing was started.")
        others: list[Player] = [seat.user_id for seat in last.people if seat.user_id != interaction.user.id]
        set_terms(interaction, Terms(last.pace, last.friendly))
        # A watch is not stood again, so the angrier mob is met in the usual riot.
        scenario = "riot" if last.state.shift else last.state.scenario
        await _start_riot(interaction, scenario, others, {"earned": mood.value})

    @slash.command(description="For a real table: the mob's Rep test at the end of a turn")
    @describe(
        rep="The Mob Rep now",
        agitators="How many agitators it has",
        caused="How many it put Out of the Fight or killed this turn",
        suffered="How many of its own were put Out of the Fight or killed this turn",
        tear_gas="Whether it was gassed this turn",
        first_death="Whether this is the first turn in which the police killed",
        dice="The faces of the pool, if you rolled it yourself",
    )
    async def rep(
        self,
        interaction: Interaction,
        rep: _MobRep,
        agitators: Range[int, 0, MOST_AGITATORS] = 0,
        caused: _Casualties = 0,
        suffered: _Casualties = 0,
        tear_gas: bool = False,
        first_death: bool = False,
        dice: Faces | None = None,
    ) -> None:
        def work(rolling: Dice) -> Card:
            pressure = Pressure(_checked_mob_rep(rep), agitators, caused, suffered, tear_gas, first_death)
            return rep_card(roll_rep(pressure, rolling))

        await roll_aid(interaction, dice, work)

    @slash.command(description="For a real table: what an active mob does")
    @describe(rep="The Mob Rep")
    async def move(self, interaction: Interaction, rep: _MobRep, dice: Faces | None = None) -> None:
        await roll_aid(interaction, dice, lambda rolling: move_card(roll_move(_checked_mob_rep(rep), rolling)))


class Officers(commands.GroupCog, name="officer", description="Your police officer's record"):
    @slash.command(description="Swear in a police officer for the riot and the watch")
    @describe(name="Leave it out for a ready-made name")
    async def create(self, interaction: Interaction, name: Name | None = None) -> None:
        await create_character(interaction, _KIND, name)

    @slash.command(description="Show an officer's merit, arrests and use of force")
    async def sheet(self, interaction: Interaction, player: discord.Member | None = None) -> None:
        await show_sheet(interaction, _KIND, player)

    @slash.command(description="End your officer's career. His record stays in the campaign's history")
    async def retire(self, interaction: Interaction) -> None:
        async with reading(*context(interaction)) as ledger:
            character = await ledger.active(_KIND)
            await ledger.require_idle(character)
        yes = Button("Hand in his badge", "officer.retire", (character.id,))
        card = are_you_sure(
            f"Retire {character.sheet.name}?", "Your next game starts a new officer, with no merit.", yes
        )
        await replies.send(interaction, card, private=True)

    @action("officer.retire")
    async def confirm_retiring(self, interaction: Interaction, character_id: int) -> None:
        async with amending(*context(interaction)) as ledger:
            character = await ledger.latest(_KIND)
            if character is None or character.id != character_id or character.sheet.fate:
                raise Stale("That officer is not yours to retire any more, so nothing was changed.")
            await ledger.require_idle(character)
            character.deeds.append(career.retire(character.sheet))
        await replies.edit(interaction, Card([f"{character.sheet.name} hands in his badge."]))
