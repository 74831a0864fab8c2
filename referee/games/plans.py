"""What a player can do when the game is not waiting for him: go ahead of an ally, or leave orders in advance."""

from collections.abc import Callable
from typing import Any, NamedTuple

from referee.callers import Caller
from referee.games.snapshots import Snapshot
from referee.games.transaction import GameTransaction, change_game
from referee.referee import Referee
from rules.core.decisions import Answer
from rules.core.drafts import Draft, Outdated
from rules.core.errors import Illegal
from rules.core.foresight import Foresight, Wording
from rules.core.play import Play


class Changed(NamedTuple):
    snapshot: Snapshot
    has_moved_on: bool
    """Whether anything happened that the other players can see."""


def _seat(transaction: GameTransaction, caller: Caller, seat: str | None) -> str:
    seats = [row.seat for row in transaction.seats_of(caller.user_id)]
    transaction.require_playing()
    if seat not in (None, *seats):
        raise Illegal("That seat is not yours any more. Use /game plan again.")
    return seat or seats[0]


async def look(referee: Referee, caller: Caller, game_id: int | None, seat: str | None = None) -> tuple[Snapshot, str]:
    """Return the game and the caller's seat, and refuse unless he is playing in it."""
    async with referee.read() as session:
        transaction = await GameTransaction.open(referee, session, caller, game_id)
        seat = _seat(transaction, caller, seat)
        return await transaction.snapshot(), seat


async def change_plan(
    referee: Referee,
    caller: Caller,
    game_id: int,
    seat: str,
    word: Wording,
    change: Callable[[Draft], None],
) -> Changed:
    """Change the caller's plan, and carry out whatever of it is due. The journal does not say what he changed."""
    number = 0

    async def make(transaction: GameTransaction) -> None:
        nonlocal number
        _seat(transaction, caller, seat)
        number = transaction.row.decision

        def plan(play: Play[Any]) -> None:
            change(Draft(transaction.game, play.state, seat, transaction.players, word))

        await transaction.change("plan", caller.user_id, plan)

    snapshot = await change_game(referee, caller, game_id, make)
    return Changed(snapshot, snapshot.number != number)


async def step_in(referee: Referee, caller: Caller, game_id: int, seat: str, mark: int, answer: Answer) -> Changed:
    """Give an order at once, ahead of the player whom the game waits for.

    Another's order may have come first. This one stands if it is still the same question, at the same odds.
    """

    async def make(transaction: GameTransaction) -> None:
        _seat(transaction, caller, seat)

        def give(play: Play[Any]) -> None:
            foresight = Foresight(transaction.game, play.state, seat)
            if (question := foresight.now) is None or question.mark(foresight.sighting) != mark:
                raise Outdated
            question.decision.option(answer.key)
            play.step_in(question.choice)
            play.answer(answer)

        detail = f"{answer.key} {answer.at.square if answer.at else ''}".strip()
        await transaction.change("order", caller.user_id, give, detail)

    return Changed(await change_game(referee, caller, game_id, make), has_moved_on=True)
