"""`/play` reaches every game, the player's open games, his characters and the shops with nothing typed."""

from typing import Any

from discord.ext import commands

from cogs import replies, slash
from cogs.actions import action
from cogs.replies import Interaction, context
from cogs.sheets import create_character, show_sheet
from cogs.starting import start_game, start_with
from cogs.terms import set_terms, starts_game, terms_of
from referee.games.terms import map_choices, map_meant, usual_pace
from referee.games.waiting import open_games
from referee.ledger import reading
from referee.seasons.stored import is_under_way
from referee.workshop.shelf import game_for, own_games
from rules.catalog import games, players_careers
from rules.core.errors import Illegal
from rules.core.game import Game
from views import play as cards
from views.card import Card
from views.markup import small


def _known_career(kind: str) -> str:
    if kind not in players_careers():
        raise Illegal("This bot no longer has that kind of character. /play lists the ones that it has.")
    return kind


async def _every_game(interaction: Interaction) -> list[Game[Any]]:
    """List the campaign's own scenarios, and then ours."""
    return [*await own_games(*context(interaction)), *games().values()]


async def _show_home(interaction: Interaction) -> None:
    referee, caller = context(interaction)
    listings, terms, offered = await open_games(referee, caller), terms_of(interaction), await _every_game(interaction)
    if terms.map:
        choices = await map_choices(referee, caller, offered)
        chosen = map_meant(terms.map, {name: map for maps in choices.values() for name, map in maps.items()})
        terms, offered = (
            terms._replace(map=chosen.name),
            [game for game in offered if chosen.name in choices[game.name]],
        )
    is_in_season = await is_under_way(referee, caller)
    async with reading(referee, caller) as ledger:
        latest = [await ledger.latest(kind) for kind in players_careers()]
        characters = {one.kind: one for one in latest if one and not one.sheet.fate}
        card = cards.home_card(
            listings, characters, caller.user_id, caller.channel_id, offered, terms, is_in_season=is_in_season
        )
    await replies.aside(interaction, card)


async def _put_away(interaction: Interaction) -> None:
    await replies.aside(interaction, Card([small("The game is below.")]))


class PlayMenu(commands.Cog):
    @slash.command(name="play", description="Every game, your characters and the shops")
    @starts_game(lambda _: games())
    @action("play.home")
    async def show_home(self, interaction: Interaction) -> None:
        await _show_home(interaction)

    @action("play.game")
    async def show_game(self, interaction: Interaction, written: str, name: str) -> None:
        game, terms = await game_for(*context(interaction), name), cards.read_terms(written)
        pace = terms.pace or await usual_pace(*context(interaction))
        maps = (await map_choices(*context(interaction), [game]))[game.name]
        # A map that was asked for may belong to this game alone.
        for_a_group = game if terms.map else await game_for(*context(interaction), game.for_a_group())
        async with reading(*context(interaction)):
            card = cards.game_card(game, terms._replace(pace=pace), maps, for_a_group)
        await replies.aside(interaction, card)

    @action("play.map")
    async def pick_map(self, interaction: Interaction, written: str, name: str, map_name: str) -> None:
        terms = cards.read_terms(written)._replace(map="" if map_name == cards.ANY_MAP else map_name)
        await self.show_game(interaction, cards.write_terms(terms), name)

    @action("play.alone")
    async def start_alone(self, interaction: Interaction, written: str, name: str, seat: str) -> None:
        set_terms(interaction, cards.read_terms(written))
        game = await game_for(*context(interaction), name)
        async with reading(*context(interaction)):
            seats = [role.seat for role in game.roles({})]
        if seat not in seats:
            raise Illegal("That game no longer has that seat. Pick it again from /play.")
        await start_game(interaction, name, {}, [(seat, interaction.user)])
        await _put_away(interaction)

    @action("play.friends")
    async def start_with_friends(self, interaction: Interaction, written: str, name: str, players: int) -> None:
        set_terms(interaction, cards.read_terms(written))
        game = await game_for(*context(interaction), name)
        await start_with(interaction, game, [], min(players, cards.MOST_PLAYERS) - 1)
        await _put_away(interaction)

    @action("play.character")
    async def show_or_offer_character(self, interaction: Interaction, kind: str) -> None:
        async with reading(*context(interaction)) as ledger:
            last = await ledger.latest(_known_career(kind))
        if last is None or last.sheet.fate:
            await replies.aside(interaction, cards.no_character_card(kind, last))
        else:
            await self.show_character(interaction, kind)

    @action("play.sheet")
    async def show_character(self, interaction: Interaction, kind: str) -> None:
        await show_sheet(interaction, _known_career(kind), None)
        await _show_home(interaction)

    @action("play.create")
    async def make_character(self, interaction: Interaction, kind: str) -> None:
        await create_character(interaction, _known_career(kind), None)
        await _show_home(interaction)
