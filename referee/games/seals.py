"""A game whose secret is out, or lost, goes on under a new one. Its dice's counter never goes back."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from models.games import GameRow, JournalRow
from referee.referee import Referee
from referee.slices import in_thread
from rules.core import saves
from rules.core.dice import Roll, commitment


class Seal(Struct, frozen=True):
    """A secret that a game no longer draws on."""

    commitment: str
    secret: str | None
    """None if the game came from an export that left it out."""
    counter: int
    """Where the dice's counter stood when it was put away."""
    entry: int
    """The last journal entry that was rolled under it."""


class Run(NamedTuple):
    """The rolls that one secret gave, from counter `start` up to `end`."""

    commitment: str
    secret: str | None
    start: int
    end: int
    rolls: list[Roll]


def earlier_seals(game: GameRow) -> list[Seal]:
    return saves.load(game.earlier_seals, list[Seal])


def present_seal(game: GameRow) -> Seal:
    return Seal(commitment(game.secret), game.secret.hex(), game.counter, game.revision)


def reseal(referee: Referee, game: GameRow, old: Seal) -> str:
    """Give the game dice that nobody can foresee, and return their commitment."""
    seals = [*earlier_seals(game), old]
    game.earlier_seals = saves.save(seals).decode()
    game.secret = referee.new_secret("game", game.id, len(seals))
    game.seeded = game.seeded or referee.dice_seed is not None
    return commitment(game.secret)


async def runs(session: AsyncSession, game: GameRow) -> list[Run]:
    """List a game's rolls, secret by secret. The last is the present secret: show it only once the game has ended."""
    query = select(JournalRow.number, JournalRow.rolls).filter_by(game_id=game.id).order_by(JournalRow.number)
    entries = (await session.execute(query)).all()
    return await in_thread(lambda: _runs(game, entries))


def _runs(game: GameRow, entries: Sequence[Any]) -> list[Run]:
    found, start, after = [], 0, 0
    for seal in [*earlier_seals(game), present_seal(game)]:
        saved = [rolls for number, rolls in entries if after < number <= seal.entry]
        rolls = [roll for some in saved for roll in saves.load(some, list[Roll])]
        found.append(Run(seal.commitment, seal.secret, start, seal.counter, rolls))
        start, after = seal.counter, seal.entry
    return found
