"""`/scenario` lists and starts every scenario, whether or not it has a command of its own."""

import discord
from discord.app_commands import Range, autocomplete, describe
from discord.ext import commands

from cogs import replies, slash
from cogs.actions import action
from cogs.autocomplete import Offers, containing, suggesting
from cogs.replies import Interaction, context
from cogs.sheets import Name
from cogs.starting import start_game, start_with
from cogs.terms import starts_game
from referee.workshop import shelf
from views.scenarios import list_card


@suggesting
async def _suggest_scenarios(interaction: Interaction, typed: str) -> Offers:
    titles = await shelf.titles_for(*context(interaction))
    return containing(typed, ((f"{title} ({name})", name) for name, title in titles.items()))


class Scenarios(commands.GroupCog, name="scenario", description="Every scenario of every game"):
    @slash.command(description="Play any scenario, alone or with friends. The bot plays everyone else")
    @starts_game(lambda typed: [typed.name or ""])
    @describe(
        name="Which scenario",
        open="How many more seats anyone may take with a Join button",
        **{f"player{number}": "Someone to invite" for number in range(2, 7)},
    )
    @autocomplete(name=_suggest_scenarios)
    async def start(
        self,
        interaction: Interaction,
        name: Name,
        open: Range[int, 0, 7] = 0,
        player2: discord.Member | None = None,
        player3: discord.Member | None = None,
        player4: discord.Member | None = None,
        player5: discord.Member | None = None,
        player6: discord.Member | None = None,
    ) -> None:
        invited = filter(None, (player2, player3, player4, player5, player6))
        await start_with(interaction, await shelf.game_for(*context(interaction), name), invited, open)

    @slash.command(name="list", description="See what there is to play")
    async def show_list(self, interaction: Interaction) -> None:
        await self.turn_page(interaction, 0)

    @action("scenario.list")
    async def turn_page(self, interaction: Interaction, page: int) -> None:
        await replies.aside(interaction, list_card(page, await shelf.own_games(*context(interaction))))

    @action("scenario.start")
    async def start_alone(self, interaction: Interaction, name: str) -> None:
        await start_game(interaction, name)
