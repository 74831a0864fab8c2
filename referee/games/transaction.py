"""Loads, changes and commits a game. Every change that runs a game's rules goes through here."""

import zlib
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable, Mapping
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, json
from sqlalchemy import bindparam, func, or_, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import contains_eager

from models.campaigns import CampaignRow
from models.games import GameRow, JournalRow, SeatRow
from models.seasons import FixtureRow
from referee import progress
from referee.callers import Caller
from referee.errors import Forbidden, Stale
from referee.games import settling
from referee.games.snapshots import GamePace, HeldSeat, Holder, Snapshot, Status
from referee.referee import Referee
from referee.rulebooks import load_rulebook
from referee.slices import give_way, in_slices, off_loop
from rules.catalog import game_of
from rules.core import planning, saves
from rules.core.careers import Sheet
from rules.core.decisions import Answer, Decision
from rules.core.dice import Dice, VerifiableDice, commitment
from rules.core.errors import Illegal
from rules.core.events import Event
from rules.core.game import Entrant, Setup
from rules.core.play import Play
from rules.core.players import Players
from rules.core.rulebook import Rulebook

T = TypeVar("T")

_MOST_ENTRIES_SHOWN = 30
_MOST_TRIES = 3
QUIET_ACTS = ("stance", "plan")
"""The acts that are no move, unless they set one off."""

# Built once: putting a query together takes longer than running it.
_IN_SERVER = (
    select(GameRow)
    .join(CampaignRow)
    .options(contains_eager(GameRow.campaign))
    .where(CampaignRow.guild_id == bindparam("guild"))
)
_BY_ID = _IN_SERVER.where(GameRow.id == bindparam("game"))
_LAST_IN_CHANNEL = (
    _IN_SERVER.where(GameRow.channel_id == bindparam("channel"))
    .order_by(GameRow.open_in.is_(None), GameRow.id.desc())
    .limit(1)
)
_ENTRIES_FROM = (JournalRow.game_id == bindparam("game"), JournalRow.number >= bindparam("first"))
HIS_LAST_ORDER = select(func.max(JournalRow.number)).where(
    *_ENTRIES_FROM, JournalRow.user_id == bindparam("user"), or_(JournalRow.act == "order", JournalRow.act == "auto")
)
_SEASON = select(FixtureRow.season_id).where(FixtureRow.game_id == bindparam("game"))
_EVENTS = (
    select(JournalRow.events, JournalRow.user_id).where(*_ENTRIES_FROM, ~JournalRow.undone).order_by(JournalRow.number)
)


class _Result(NamedTuple):
    """What came of running the rules, ready to be stored."""

    play: Play[Any]
    decision: Decision | None
    saved: str
    undoable: bool
    secret: bytes
    counter: int
    entry: dict[str, Any]
    """The columns of its journal entry that take time to work out."""
    returned: Any


class _RulesNeeded(Exception):
    """Leaves a transaction, so that the rules can be run outside it."""

    def __init__(self, game_id: int, basis: Hashable, run: Callable[[], _Result]) -> None:
        self.game_id = game_id
        self.basis = basis
        self.run = run


async def change_games(
    referee: Referee, guild_id: int, make: Callable[[AsyncSession], Awaitable[T]], *, writes_first: bool = False
) -> T:
    """Load, apply and commit a change to a server's games, and return what `make` returns.

    `make` is called twice. The first call is a read, which ends at the transaction's `change`. The rules then run
    with no lock held. The second call has the write lock: it makes all of its checks afresh, and this time
    `change` stores the result, provided that the game is still the one that the rules were given. If it is
    not, they are run again. So `make` must change nothing but its session.

    A `make` that `writes_first`, before it comes to the rules, is loaded in a write that is rolled back.
    Raises `Stale` if a game keeps changing.
    """
    results: dict[Hashable, _Result] = {}
    tries = Counter[int]()
    may_write = writes_first
    while True:
        try:
            async with referee.write(guild_id) if may_write else referee.read_in_turn() as session:
                session.info["results"] = results
                made = await make(session)
            if may_write:
                return made
        except _RulesNeeded as needed:
            tries[needed.game_id] += 1
            if tries[needed.game_id] > _MOST_TRIES:
                raise Stale("The game kept moving on, so nothing was changed. Try again.", needed.game_id) from None
            results[needed.basis] = await in_slices(needed.run)
        may_write = True


async def change_game(
    referee: Referee, caller: Caller, game_id: int | None, make: Callable[["GameTransaction"], Awaitable[None]]
) -> Snapshot:
    """Open one game for `make` to change, as `change_games` does, and return the game as it then stands."""

    async def open_and_make(session: AsyncSession) -> Snapshot:
        transaction = await GameTransaction.open(referee, session, caller, game_id)
        await make(transaction)
        return await transaction.snapshot()

    return await change_games(referee, caller.guild_id, open_and_make)


async def _find(session: AsyncSession, caller: Caller, game_id: int | None) -> GameRow | None:
    asked = {"guild": caller.guild_id, "channel": caller.channel_id, "game": game_id}
    return (await session.scalars(_LAST_IN_CHANNEL if game_id is None else _BY_ID, asked)).unique().one_or_none()


class GameTransaction:
    """One game, open inside a database transaction."""

    def __init__(self, referee: Referee, session: AsyncSession, row: GameRow, rulebook: Rulebook) -> None:
        self.referee = referee
        self.session = session
        self.row = row
        self.rulebook = rulebook
        with rulebook.in_force():
            self.game = game_of(row.scenario)
        self._result: _Result | None = None
        self._actor: int | None = None

    @classmethod
    async def open(
        cls, referee: Referee, session: AsyncSession, caller: Caller, game_id: int | None
    ) -> "GameTransaction":
        """Open a game of the caller's server. With no id, open the last one in his channel."""
        row = await _find(session, caller, game_id)
        if row is None and game_id is None:
            raise Illegal("There is no game in this channel. Try /robbery start, or /game list to find yours.")
        if row is None:
            raise Illegal("This server has no such game. /game list shows the ones that it has.")
        return cls(referee, session, row, await load_rulebook(session, row.rulebook))

    @property
    def people(self) -> dict[str, int]:
        """Map each seat that a person holds to that person's id."""
        return {seat.seat: seat.user_id for seat in self.row.seats if seat.holder == Holder.PERSON and seat.user_id}

    def _seats(self) -> list[HeldSeat]:
        return [
            HeldSeat(
                row.seat, row.side, row.title, row.career, row.optional, holder=Holder(row.holder), user_id=row.user_id
            )
            for row in self.row.seats
        ]

    def setup(self, sheets: Mapping[str, Sheet] | None = None) -> Setup:
        """Describe the seats and the options to the rules. Someone who has left still counts as a person."""
        entrants = [Entrant(seat, seat.user_id is not None, (sheets or {}).get(seat.id)) for seat in self._seats()]
        return Setup(entrants, json.decode(self.row.options))

    @cached_property
    def players(self) -> Players[Any]:
        return self.game.players(self.setup())

    def seats_of(self, user_id: int) -> list[SeatRow]:
        seats = [seat for seat in self.row.seats if seat.holder == Holder.PERSON and seat.user_id == user_id]
        if not seats:
            raise Forbidden("You have no seat in this game. You can start your own in another channel or thread.")
        return seats

    def require_playing(self) -> None:
        reasons = {
            Status.LOBBY: "This game has not started: it is waiting for players.",
            Status.PAUSED: "A GM has paused this game. It goes on after /gm game resume.",
            Status.OVER: "This game has ended.",
            Status.ABANDONED: "This game was called off.",
        }
        if self.row.status != Status.PLAYING:
            raise Illegal(reasons[Status(self.row.status)])

    def state(self) -> Any:
        assert self.row.state is not None
        return self.game.load(self.row.state.encode(), self.row.version)

    def suggest(self, state: Any, decision: Decision) -> Answer:
        """Choose the bot's move. A long run of these gives way to other servers' clicks."""
        progress.report(f"The bot is playing turn {state.turn:,}")
        give_way()
        return self.players.suggest(state, decision)

    def state_before(self, entry: JournalRow) -> Any:
        """Return the state as it was before a journal entry, which must have been loaded with its `before`."""
        assert entry.before is not None
        return self.game.load(zlib.decompress(entry.before), entry.version)

    async def change(self, act: str, user_id: int | None, do: Callable[[Play[Any]], T], detail: str = "") -> T:
        """Do something to the game, let the bot's seats play on, record it all, and return what `do` returned.

        Call it inside `change_games`. `do` runs between two transactions, so it must change nothing but the play.
        """
        people = self.people

        def begin(dice: Dice) -> tuple[Play[Any], T]:
            play = Play(self.state(), dice, people)
            return play, do(play)

        return await self._apply(act, user_id, begin, detail, None)

    async def replace(
        self, act: str, user_id: int | None, begin: Callable[[Dice], Play[Any]], detail: str = "", uses: Hashable = None
    ) -> None:
        """Do as `change` does, with a state that does not follow from the present one.

        `uses` is whatever else `begin` goes by that might change before the commit.
        """
        await self._apply(act, user_id, lambda dice: (begin(dice), None), detail, uses)

    async def _apply(
        self, act: str, user_id: int | None, begin: Callable[[Dice], tuple[Play[Any], T]], detail: str, uses: Hashable
    ) -> T:
        row, self._actor = self.row, user_id
        # An erasure rewrites the state, and a lobby's seats change hands, without a new revision.
        basis = (row.id, row.revision, row.state, row.rulebook, tuple(self.people.items()), act, detail, uses)
        result = self._result = self.session.info["results"].get(basis)
        if result is None:
            # The rules read these rows, and a rollback would blank any that were still in the session.
            self.session.expunge_all()
            raise _RulesNeeded(row.id, basis, lambda: self._run_rules(begin, user_id))
        with self.rulebook.in_force():
            next_up = self.people[result.decision.seat] if result.decision else None
            shown_from = await self._first_unseen(user_id, next_up)
            self._record(act, user_id, detail, result)
            row.secret, row.counter = result.secret, result.counter
            # A standing order or a plan alone leaves the panel's news and the other players' buttons as they are.
            if act not in QUIET_ACTS or result.play.events or next_up != row.waiting_for:
                row.decision += 1
                row.shown_from = shown_from
                self._wait_for(next_up)
            if result.decision is None:
                self.end(Status.OVER)
                row.outcome = result.play.state.outcome.name
                await settling.settle(self.referee, self.session, row, result.play.state)
        returned: T = result.returned
        return returned

    def _run_rules(self, begin: Callable[[Dice], tuple[Play[Any], object]], actor: int | None) -> _Result:
        row, people = self.row, self.people
        dice = VerifiableDice(row.secret, row.counter)
        with self.rulebook.in_force():
            play, returned = begin(dice)
            decision = planning.play_on(self.game, play, people, self.suggest, give_way)
        others_decided = any(people.get(seat) != actor for seat in play.deciders)
        learned = play.dice.rolls or any(event.reveals for event in play.events)
        undoable = decision is not None and not others_decided and not learned
        saved, entry = saves.save(play.state).decode(), _entry(row.state, play)
        return _Result(play, decision, saved, undoable, row.secret, dice.counter, entry, returned)

    async def _first_unseen(self, actor: int | None, next_up: int | None) -> int:
        """Return the first journal entry for the panel to tell of. A new player is told all since his own last move."""
        number = self.row.revision + 1
        if next_up in (None, actor):
            return number
        earliest = number - _MOST_ENTRIES_SHOWN
        asked = {"game": self.row.id, "first": earliest + 1, "user": next_up}
        [(last,)] = await self.session.execute(HIS_LAST_ORDER, asked)
        return last + 1 if last else max(earliest, 0)

    def _record(self, act: str, user_id: int | None, detail: str, result: _Result) -> None:
        row = self.row
        row.revision += 1
        row.can_undo = result.undoable and act in ("order", "auto")
        is_quiet = act == "stance" or (act == "plan" and not result.play.events)
        entry = JournalRow(
            **result.entry,
            game_id=row.id,
            number=row.revision,
            user_id=user_id,
            act=act,
            detail=detail,
            version=row.version,
            undoable=row.can_undo or (result.undoable and is_quiet),
            at=self.referee.now(),
        )
        self.session.add(entry)
        row.state, row.version = result.saved, self.game.version

    def _wait_for(self, user_id: int | None) -> None:
        self.row.waiting_for = user_id
        self.row.waiting_since = self.referee.now() if user_id else None

    def end(self, status: Status) -> None:
        row = self.row
        row.status, row.open_in, row.ended_at, row.can_undo = status, None, self.referee.now(), False
        self._wait_for(None)

    def _reload(self) -> tuple[Any, Decision | None]:
        state = self.state()
        return state, None if self.row.open_in is None else self.game.decision(state)

    async def snapshot(self) -> Snapshot:
        row, result = self.row, self._result
        state, decision = (result.play.state, result.decision) if result else (None, None)
        if result is None and row.state:
            with self.rulebook.in_force():
                state, decision = await off_loop(self._reload)
        events: list[Event] = []
        last_move_at, last_mover = 0, self._actor
        if result and row.shown_from == row.revision:
            events = result.play.events
        else:
            entries = await self.session.execute(_EVENTS, {"game": row.id, "first": row.shown_from})
            for saved, user_id in entries:
                told = saves.load_all(saved, Event)
                last_move_at, last_mover = len(events) if told else last_move_at, user_id
                events += told
        return Snapshot(
            id=row.id,
            guild_id=row.campaign.guild_id,
            channel_id=row.channel_id,
            message_id=row.message_id,
            pinged_id=row.pinged_id,
            host_id=row.host_id,
            status=Status(row.status),
            game=self.game,
            players=self.players,
            options=json.decode(row.options),
            rulebook=self.rulebook,
            seats=self._seats(),
            state=state,
            decision=decision,
            number=row.decision,
            waiting_for=row.waiting_for,
            events=events,
            changes=await settling.changes(self.session, row) if row.status == Status.OVER else (),
            can_undo=row.can_undo,
            commitment=commitment(row.secret),
            secret=row.secret.hex() if row.open_in is None else None,
            seeded=row.seeded,
            last_move_at=last_move_at,
            last_mover=last_mover,
            pace=GamePace(row.pace),
            friendly=row.friendly,
            season_id=None if row.open_in else await self.session.scalar(_SEASON, {"game": row.id}),
            parent_id=row.parent_id,
            announced=row.announced,
        )


class _Turn(Struct):
    turn: int


def _entry(before: str | None, play: Play[Any]) -> dict[str, Any]:
    return {
        "turn": json.decode(before, type=_Turn).turn if before else 0,
        "before": zlib.compress(before.encode(), 1) if before else None,
        "events": saves.save_all(play.events).decode(),
        "rolls": saves.save(play.dice.rolls).decode(),
    }
