"""What a player can do in a game. Each is committed before anything is shown."""

from typing import Any

from msgspec import structs
from sqlalchemy import select
from sqlalchemy.orm import undefer

from models.games import JournalRow
from referee.callers import Caller
from referee.errors import Forbidden, Stale
from referee.games import absence, lobby
from referee.games.snapshots import GamePace, Holder, Snapshot, Status
from referee.games.transaction import QUIET_ACTS, GameTransaction, change_game
from referee.referee import Referee
from rules.core import planning
from rules.core.decisions import Answer, Option, SquareOrder
from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.events import Weight
from rules.core.play import Play
from rules.core.records import SeatLeft, Undone

_MOST_AUTO_MOVES = 12


class NotYourTurn(Forbidden):
    def __init__(self, waiting_for: int | None, pace: GamePace = GamePace.LIVE) -> None:
        super().__init__("It is not your turn. You will be pinged when it is.")
        self.waiting_for = waiting_for
        self.pace = pace


class _Incomplete(Illegal):
    pass


class Unfinished(Illegal):
    """The order still needs its square, or the player's word that he means it."""

    def __init__(self, snapshot: Snapshot, option: Option) -> None:
        super().__init__("That order needs a square, or to be confirmed.")
        self.snapshot = snapshot
        self.option = option


async def look(referee: Referee, caller: Caller, game_id: int | None = None) -> Snapshot:
    async with referee.read() as session:
        return await (await GameTransaction.open(referee, session, caller, game_id)).snapshot()


async def look_as_decider(referee: Referee, caller: Caller, game_id: int | None, number: int | None) -> Snapshot:
    """Return the game, and refuse unless it is the caller's turn."""
    async with referee.read() as session:
        transaction = await GameTransaction.open(referee, session, caller, game_id)
        _require_turn(transaction, caller, number)
        return await transaction.snapshot()


def _require_current(transaction: GameTransaction, number: int | None) -> None:
    if number not in (None, transaction.row.decision):
        raise Stale("That button was for an earlier moment, so nothing was changed.", transaction.row.id)
    transaction.require_playing()


def _require_turn(transaction: GameTransaction, caller: Caller, number: int | None) -> None:
    transaction.seats_of(caller.user_id)
    _require_current(transaction, number)
    if transaction.row.waiting_for != caller.user_id:
        raise NotYourTurn(transaction.row.waiting_for, GamePace(transaction.row.pace))


async def give_order(
    referee: Referee, caller: Caller, game_id: int, number: int, answer: Answer | None, *, is_sure: bool = False
) -> Snapshot:
    """Give the caller's order. With no answer, make the suggested move."""

    async def make(transaction: GameTransaction) -> None:
        _require_turn(transaction, caller, number)

        def give(play: Play[Any]) -> None:
            decision = play.advance()
            assert decision is not None
            if answer:
                option = decision.option(answer.key)
                if (option.danger and not is_sure) or (isinstance(option.order, SquareOrder) and answer.at is None):
                    raise _Incomplete(option)
            play.answer(answer or transaction.suggest(play.state, decision))

        detail = "" if answer is None else f"{answer.key} {answer.at.square if answer.at else ''}".strip()
        await transaction.change("order", caller.user_id, give, detail)

    try:
        return await change_game(referee, caller, game_id, make)
    except _Incomplete as incomplete:
        raise Unfinished(await look_as_decider(referee, caller, game_id, number), incomplete.args[0]) from None


async def auto_play(referee: Referee, caller: Caller, game_id: int, number: int) -> Snapshot:
    """Make the suggested moves until there is news, or it is another person's turn."""

    async def make(transaction: GameTransaction) -> None:
        _require_turn(transaction, caller, number)
        people, suggest = transaction.people, transaction.suggest

        def play_on(play: Play[Any]) -> None:
            decision = play.advance()
            for _ in range(_MOST_AUTO_MOVES):
                if decision is None or people[decision.seat] != caller.user_id:
                    return
                side = play.state.side_of(decision.seat)
                if any(event.weight is Weight.NEWS and event.is_known_to(side) for event in play.events):
                    return
                play.answer(suggest(play.state, decision))
                decision = planning.play_on(transaction.game, play, people, suggest)

        await transaction.change("auto", caller.user_id, play_on)

    return await change_game(referee, caller, game_id, make)


async def set_stance(referee: Referee, caller: Caller, game_id: int, name: str, choice: str) -> Snapshot:
    async def make(transaction: GameTransaction) -> None:
        seats = [seat.seat for seat in transaction.seats_of(caller.user_id)]
        transaction.require_playing()

        def stand(play: Play[Any]) -> None:
            offered = {seat: dict(transaction.game.stances(play.state, seat)).get(name, ()) for seat in seats}
            if not any(choice in choices for choices in offered.values()):
                raise Illegal("You cannot give that standing order in this game. /game stance shows the ones you can.")
            for seat in seats:
                if choice in offered[seat]:
                    play.state.stances.setdefault(seat, {})[name] = choice

        await transaction.change("stance", caller.user_id, stand, f"{name} {choice}")

    return await change_game(referee, caller, game_id, make)


async def undo(referee: Referee, caller: Caller, game_id: int | None, number: int | None = None) -> Snapshot:
    async def make(transaction: GameTransaction) -> None:
        seats = [seat.seat for seat in transaction.seats_of(caller.user_id)]
        _require_current(transaction, number)
        # Standing orders and plans are set apart from moves: they stay as they are, and stop nobody from undoing.
        last = await transaction.session.scalars(
            select(JournalRow)
            .options(undefer(JournalRow.before))
            .where(JournalRow.game_id == transaction.row.id, JournalRow.act != "undo", ~JournalRow.undone)
            .where(~(JournalRow.act.in_(QUIET_ACTS) & JournalRow.undoable))
            .order_by(JournalRow.number.desc())
            .limit(1)
        )
        entry = last.one()
        if entry.act == "start":
            raise Illegal("There is no order to take back.")
        if entry.user_id != caller.user_id:
            raise Illegal("Someone else has decided since your last order, so it stands. A GM can rewind.")
        if not entry.undoable:
            raise Illegal(
                "That order stands, because since then a die was rolled, a secret was shown or another side decided. "
                "A GM can rewind."
            )
        entry.undone = True

        def go_back(dice: Dice) -> Play[Any]:
            play = Play(transaction.state_before(entry), dice)
            play.state.stances, plans = (now := transaction.state()).stances, now.plans
            # His own orders in advance followed from the move, and one of them could make it again at once.
            play.state.plans = plans | {one: structs.replace(plans[one], orders=[]) for one in seats if one in plans}
            play.tell(Undone(play.state.seat(seats[0]).name))
            return play

        await transaction.replace("undo", caller.user_id, go_back)

    return await change_game(referee, caller, game_id, make)


async def leave(referee: Referee, caller: Caller, game_id: int) -> Snapshot:
    """Give the caller's seat to the bot. The game still counts for his character, so leaving dodges nothing."""

    async def make(transaction: GameTransaction) -> None:
        if transaction.row.status != Status.LOBBY:
            transaction.seats_of(caller.user_id)
            transaction.require_playing()
        if not await unseat(transaction, caller.user_id, "leave", caller.user_id):
            raise Forbidden("You have no seat in this game, so there is nothing to leave.")

    return await change_game(referee, caller, game_id, make)


async def unseat(transaction: GameTransaction, user_id: int, act: str, by: int | None) -> bool:
    """Open a player's seat in a lobby, or give it to the bot in a game under way. Return False if he had none."""
    if transaction.row.status == Status.LOBBY:
        if any(seat.owner_id == user_id for seat in transaction.row.seats):
            # The game is about his character, so nobody else can take his place.
            transaction.end(Status.ABANDONED)
            return True
    elif await absence.take_back_seats(transaction, user_id):
        await transaction.change("stand-in", by, lambda play: None)
        return True
    seats = [seat for seat in transaction.row.seats if seat.user_id == user_id and seat.holder != Holder.BOT]
    if seats and transaction.row.status == Status.LOBBY:
        for seat in seats:
            lobby.vacate(seat)
        if not transaction.people:
            transaction.end(Status.ABANDONED)
    elif seats:
        for seat in seats:
            seat.holder = Holder.BOT
        ids = [seat.seat for seat in seats]
        await transaction.change(
            act, by, lambda play: play.events.extend(SeatLeft(play.state.seat(id).name) for id in ids)
        )
    return bool(seats)
