"""Makes a season's front pages, each with a picture from the replay of one of its fixtures."""

from functools import partial

from referee.callers import Caller
from referee.errors import Unavailable
from referee.games import replays
from referee.referee import Referee
from referee.seasons.stored import SeasonSnapshot
from referee.slices import in_slices
from rules.core.errors import Refusal
from views.card import Card
from views.season import news
from views.season.cards import presenter_of
from views.season.newspaper.photographs import Photograph, Photographer


async def photograph_for(referee: Referee, shown: SeasonSnapshot, number: int) -> Photograph | None:
    """Draw a round's best moment, unless its game is gone or has been reopened. The season's rules must be in force."""
    fixture = await in_slices(partial(news.pictured_fixture, shown, number))
    if fixture is None or fixture.id not in shown.games:
        return None
    try:
        game = await replays.finished_game(referee, Caller(shown.guild_id, 0, 0), shown.games[fixture.id])
        photographer = Photographer(game, fixture, presenter_of(shown).occasion(fixture))
        await replays.replay(referee, game, photographer.add)
    except Unavailable:
        raise
    except Refusal:
        return None
    with game.rulebook.in_force():
        return await in_slices(photographer.photograph)


async def front_page_card(referee: Referee, shown: SeasonSnapshot, number: int | None) -> Card:
    """Show the front page of a closed round, by default the latest."""
    with shown.rulebook.in_force():
        number = news.round_meant(shown, number)
        photograph = await photograph_for(referee, shown, number)
        return await in_slices(partial(news.news_card, shown, number, photograph))
