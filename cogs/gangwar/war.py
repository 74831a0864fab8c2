"""`/gangwar` starts a war on the bot's board."""

from itertools import combinations
from typing import TypeAlias

import discord
from discord.app_commands import Choice, Range, choices, describe
from discord.ext import commands

from cogs import replies, slash
from cogs.actions import action
from cogs.options import game_options
from cogs.replies import Interaction, context
from cogs.starting import Player, start_game
from cogs.terms import starts_game
from referee.games import moves
from rules.core.errors import Illegal
from rules.gangwar.armoury import name_of
from rules.gangwar.game import GangWar
from rules.gangwar.scenario import SEATS, WarOptions
from rules.gangwar.state import War
from rules.gangwar.values import ARMOURY
from views.gangwar.results import account_card
from views.gangwar.scenarios import war_games
from views.render import MOST_ITEMS

Rival: TypeAlias = discord.Member | None
SCENARIO_CHOICES = [Choice(name=f"{game.scenario.title} ({name})", value=name) for name, game in war_games().items()][
    :MOST_ITEMS
]
_USUAL = next(iter(war_games().values())).scenario
_HIRED_GUNS = [Choice(name=name_of(gun).title(), value=gun) for gun in ARMOURY().hired_guns]
_PAIRS = [
    Choice(name=f"{'You' if one == 1 else f'Gang {one}'} and gang {other}", value=f"{one}+{other}")
    for one, other in combinations(range(1, len(SEATS) + 1), 2)
]


def game_named(typed: str) -> GangWar:
    if typed not in war_games():
        raise Illegal(f"Pick a scenario: {', '.join(war_games())}.")
    return war_games()[typed]


class GangWars(commands.GroupCog, name="gangwar", description="Wars of two to six gangs in a far-future slum"):
    @slash.command(description="Fight a scenario on the bot's board, with your gang or a ready-made one")
    @starts_game(lambda typed: [typed.scenario or _USUAL.name])
    @describe(
        scenario=f"{_USUAL.title}, unless you pick another",
        open="Seats that anyone may join",
        **{f"player{number}": "Someone to invite" for number in range(2, len(SEATS) + 1)},
    )
    @choices(scenario=SCENARIO_CHOICES, hired_gun=_HIRED_GUNS, defenders=_PAIRS)
    @game_options(WarOptions, "gangs", "split", "hired_gun", "defenders")
    async def start(
        self,
        interaction: Interaction,
        scenario: str = _USUAL.name,
        gangs: int | None = None,
        open: Range[int, 0, 5] = 0,
        player2: Rival = None,
        player3: Rival = None,
        player4: Rival = None,
        player5: Rival = None,
        player6: Rival = None,
        split: bool | None = None,
        hired_gun: str | None = None,
        defenders: str | None = None,
    ) -> None:
        game = game_named(scenario)
        players: list[Player] = [interaction.user, *filter(None, (player2, player3, player4, player5, player6))]
        players += ["open" for _ in range(open)]
        if len(players) > (room := gangs or len(SEATS)):
            raise Illegal(f"That is {len(players)} players, counting you and the open seats, for {room} gangs.")
        options: dict[str, str | int | bool] = {"gangs": gangs or max(len(players), game.options({}).gangs)}
        given = {"split": split, "hired_gun": hired_gun, "defenders": defenders}
        options |= {name: value for name, value in given.items() if value is not None}
        await start_game(interaction, game.name, options, zip(SEATS, players, strict=False))

    @action("gangwar.account")
    async def show_account(self, interaction: Interaction, game_id: int, seat: str = "") -> None:
        game = await moves.look(*context(interaction), game_id)
        if not isinstance(war := game.state, War) or not war.reckonings:
            raise Illegal("That game has no result now.")
        own = next((held.id for held in game.seats if held.user_id == interaction.user.id), war.bands[0].id)
        await replies.aside(interaction, account_card(war.reckonings, seat or own, "gangwar.account", game_id))
