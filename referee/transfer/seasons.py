"""A campaign's seasons in its file. Their secrets, channels and clocks stay behind."""

from collections.abc import Mapping, Sequence

from msgspec import Raw
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from models.games import GameRow
from models.seasons import ContenderRow, FixtureRow, SeasonRow
from referee.probe import Probe
from referee.referee import Referee
from referee.seasons.stored import season_of
from referee.slices import giving_way
from referee.transfer.faults import NEWER, checking, require
from referee.transfer.format import Campaign, SavedSeason
from rules.catalog import seasons
from rules.core import saves
from rules.season.state import VERSION, Season
from rules.season.values import FEWEST_ROUNDS, MOST_CONTENDERS, MOST_ROUNDS

_MOST_SEASONS = 500
_MOST_RIVALS = 16


async def write_seasons(
    session: AsyncSession, campaign_id: int, user_id: int, is_gm: bool
) -> tuple[list[SavedSeason], bool]:
    """Write a campaign's seasons, and tell whether they hold other players' secret choices, which only a GM gets.

    Each fixture still has its game's database id.
    """
    written, has_secrets = [], False
    for row in await session.scalars(select(SeasonRow).filter_by(campaign_id=campaign_id).order_by(SeasonRow.id)):
        season = season_of(row)
        round, his = season.round, [one.number for one in row.contenders if one.user_id == user_id]
        if not season.is_over and round.fixtures is None and set(round.picks) - set(his):
            has_secrets = is_gm
            if not is_gm:
                round.picks = {id: picks for id, picks in round.picks.items() if id in his}
                round.ready = [id for id in round.ready if id in his]
        written.append(
            SavedSeason(
                version=VERSION,
                days=row.days,
                players={one.number: str(one.user_id) for one in row.contenders},
                games={one.number: one.game_id for one in row.fixtures},
                recorded=[one.number for one in row.fixtures if one.recorded is not None],
                season=Raw(saves.save(season)),
            )
        )
    return written, has_secrets


def read_seasons(campaign: Campaign, probe: Probe) -> list[Season]:
    with checking("its seasons"):
        require(len(campaign.seasons) <= _MOST_SEASONS, f"The limit is {_MOST_SEASONS} seasons.")
    found, games = [], {game.game for game in campaign.games}
    for number, record in enumerate(giving_way(campaign.seasons), 1):
        with checking(f"season {number}"):
            require(record.version <= VERSION, NEWER)
            found.append(season := saves.load(bytes(record.season), Season))
            _check(season, record, games)
            require(season.is_over or number == len(campaign.seasons), "Only the last season can be under way.")
            probe.season(season)
    return found


def _check(season: Season, record: SavedSeason, games: set[int]) -> None:
    require(season.game in seasons(), f"This release has no season of “{season.game[:40]}”. {NEWER}")
    require(FEWEST_ROUNDS <= season.length <= MOST_ROUNDS, f"A season has {FEWEST_ROUNDS} to {MOST_ROUNDS} rounds.")
    require(0 < len(season.rounds) <= season.length, "It has no rounds, or more than its length.")
    require(len(season.contenders) <= MOST_CONTENDERS + _MOST_RIVALS, "It has too many contenders.")
    for things, numbers in (
        ("rounds", [one.number for one in season.rounds]),
        ("contenders", [one.id for one in season.contenders]),
        ("fixtures", [one.id for one in season.fixtures]),
    ):
        require(numbers == list(range(1, len(numbers) + 1)), f"Its {things} are not numbered in order from 1.")
    careers = seasons()[season.game].careers
    require(all(one.career in careers for one in season.contenders), "A contender's career is of another game.")
    people = {one.id for one in season.contenders if one.is_person}
    require(set(record.players) <= people, "A player has no place in it.")
    require(len(set(record.players.values())) == len(record.players), "A player is in it twice.")
    require(set(record.games) <= {one.id for one in season.fixtures}, "A game is for a fixture that it does not have.")
    require(set(record.games.values()) <= games, "A fixture's game is not in the file.")
    for round in season.rounds:
        saves.load(round.world, seasons()[season.game].world_type)
        seated = {id for fixture in round.fixtures or () for id in fixture.contenders}
        require(seated <= set(round.names) <= {one.id for one in season.contenders}, "A round names a stranger.")


async def store_season(
    referee: Referee,
    session: AsyncSession,
    campaign_id: int,
    record: SavedSeason,
    season: Season,
    games: Mapping[int, int],
) -> int:
    """Store a season with no channel, so that its clock stands until a GM gives it one, and return its id."""
    ids: Sequence[int] = [games[game] for game in record.games.values()]
    found = await session.execute(select(GameRow.id, GameRow.revision).where(GameRow.id.in_(ids)))
    revisions = {game.id: game.revision for game in found}
    row = SeasonRow(
        campaign_id=campaign_id,
        channel_id=0,
        saved=saves.save(season).decode(),
        version=VERSION,
        secret=referee.new_secret("season", campaign_id, season.number),
        days=record.days,
        choices_due=referee.now(),
        closes_at=referee.now(),
    )
    for number, user in record.players.items():
        contender = season.contender(number)
        career = "" if season.is_over or contender.sits_out else contender.career
        row.contenders.append(ContenderRow(number=number, user_id=int(user), career=career))
    for number, game in record.games.items():
        recorded = revisions[games[game]] if number in record.recorded else None
        row.fixtures.append(FixtureRow(number=number, game_id=games[game], recorded=recorded))
    session.add(row)
    await session.flush()
    return row.id
