"""Finished games, for the steps of a campaign that follow from one."""

from typing import NamedTuple

from sqlalchemy import Select, select

from models.games import GameRow, SeatRow
from referee.campaigns.characters import Character
from referee.errors import Stale
from referee.games.snapshots import Status
from referee.ledger import Ledger
from referee.rulebooks import load_rulebook
from rules.catalog import game_of

_MOST_LOOKED_AT = 20


class PastGame(NamedTuple):
    id: int
    players: int
    characters: dict[str, Character]
    """The keys are the seats' ids."""


async def past_game(ledger: Ledger, game_id: int) -> PastGame:
    row = await ledger.session.get(GameRow, game_id)
    if row is None:
        raise Stale("That game has been deleted, so nothing was changed.")
    if row.campaign_id != ledger.campaign.id:
        raise Stale("That game is from an archived campaign, or another one. See /campaign join.")
    if row.status != Status.OVER:
        raise Stale("A GM has reopened that game, so nothing was changed.")
    characters = {seat.seat: await ledger.by_id(seat.character_id) for seat in row.seats if seat.character_id}
    return PastGame(row.id, sum(seat.user_id is not None for seat in row.seats), characters)


def last_finished(character_id: int) -> Select[int]:
    return (
        select(GameRow.id)
        .join(SeatRow)
        .where(SeatRow.character_id == character_id, GameRow.status == Status.OVER, ~GameRow.friendly)
        .order_by(GameRow.ended_at.desc(), GameRow.id.desc())
        .limit(1)
    )


async def last_game(ledger: Ledger, character: Character, kind: str | None = None) -> PastGame | None:
    """Find the last game that a character finished. With a `kind`, only that game's scenarios count."""
    query = last_finished(character.id)
    if kind:
        query = query.limit(_MOST_LOOKED_AT)
    for game_id, name, fingerprint in await ledger.session.execute(
        query.add_columns(GameRow.scenario, GameRow.rulebook)
    ):
        # Only the game's own rulebook knows the scenario, if that is a campaign's.
        with (await load_rulebook(ledger.session, fingerprint)).in_force():
            is_wanted = kind is None or game_of(name).kind == kind
        if is_wanted:
            return await past_game(ledger, game_id)
    return None
