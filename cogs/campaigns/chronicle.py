"""The command that writes a campaign's chronicle."""

from functools import partial

from discord.app_commands import autocomplete, describe

from cogs import replies, slash
from cogs.campaigns.joining import suggest_campaigns
from cogs.front_pages import photograph_for
from cogs.progress import showing_progress
from cogs.replies import Interaction, context
from cogs.sheets import Name
from referee import progress
from referee.callers import Caller
from referee.chronicle import read_annals
from referee.games import moves
from referee.referee import Referee
from referee.seasons import stored
from referee.seasons.stored import SeasonSnapshot
from referee.slices import in_slices
from views.card import Card
from views.chronicle.book import Book
from views.season.news import closed_rounds


class Chronicle:
    @slash.command(description="The campaign's story as one file to keep: front pages, maps, careers and standings")
    @describe(campaign="Another of this server's campaigns, even an archived one")
    @autocomplete(campaign=suggest_campaigns)
    async def chronicle(self, interaction: Interaction, campaign: Name | None = None) -> None:
        referee, caller = context(interaction)
        async with showing_progress(interaction), referee.long_work(caller.guild_id):
            card = await _write(referee, caller, campaign)
        await replies.send(interaction, card, private=True)


async def _write(referee: Referee, caller: Caller, name: str | None) -> Card:
    annals = await read_annals(referee, caller, name)
    book = Book(annals, referee.now())
    for season_id in annals.seasons:
        await _add_season(referee, book, await stored.look(referee, caller, season_id))
    for game_id, ended in progress.counting("Drawing game", annals.games):
        game = await moves.look(referee, caller, game_id)
        # A GM may have reopened it since it was listed.
        if game.has_ended and game.state is not None:
            with game.rulebook.in_force():
                await in_slices(partial(book.add_game, game, ended))
    with annals.rulebook.in_force():
        await in_slices(book.add_careers)
    return await in_slices(book.card)


async def _add_season(referee: Referee, book: Book, shown: SeasonSnapshot) -> None:
    with shown.rulebook.in_force():
        for number in range(closed_rounds(shown), 0, -1):
            progress.report(f"Printing round {number} of season {shown.season.number}")
            # The replay's own reports, of its turns, would say less.
            with progress.watching():
                photograph = await photograph_for(referee, shown, number) if book.has_room_for_pictures else None
            await in_slices(partial(book.add_round, shown, number, photograph))
        await in_slices(partial(book.add_season, shown))
