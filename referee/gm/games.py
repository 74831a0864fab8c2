"""Acts on a game: stopping and starting it, and who decides for a seat."""

from typing import Any, NamedTuple

from sqlalchemy import select

from models.campaigns import CampaignRow
from models.games import GameRow, SeatRow
from referee import mentions
from referee.callers import Caller
from referee.campaigns import access
from referee.games import lobby
from referee.games.snapshots import Holder, Snapshot, Status
from referee.games.transaction import GameTransaction
from referee.gm.acts import Act, GmTransaction, looking, the_game
from referee.names import find_name
from referee.referee import Referee
from referee.rulebooks import own_title
from rules.core.decisions import Answer
from rules.core.errors import Illegal
from rules.core.geometry import read_square
from rules.core.play import Play
from rules.core.rulings import Ruled

_MOST_LISTED = 25


class Listed(NamedTuple):
    id: int
    scenario: str
    status: Status
    channel_id: int
    own_title: str
    """The scenario's title, if it is a GM's own."""


async def recent_games(referee: Referee, caller: Caller) -> list[Listed]:
    """List the games of the GM's campaign, the unfinished first."""
    async with looking(referee, caller) as gm:
        rows = await gm.session.execute(
            select(GameRow.id, GameRow.scenario, GameRow.status, GameRow.channel_id, GameRow.rulebook)
            .filter_by(campaign_id=(await gm.campaign()).id)
            .order_by(GameRow.open_in.is_(None), GameRow.id.desc())
            .limit(_MOST_LISTED)
        )
        return [
            Listed(id, scenario, Status(status), channel_id, await own_title(gm.session, scenario, rulebook))
            for id, scenario, status, channel_id, rulebook in rows.all()
        ]


async def look(referee: Referee, caller: Caller) -> Snapshot:
    async with looking(referee, caller) as gm:
        return await (await gm.game(None)).snapshot()


def _require_unfinished(transaction: GameTransaction) -> None:
    if transaction.row.open_in is None:
        raise Illegal("That game has ended. /gm game rewind reopens it.")


def require_under_way(transaction: GameTransaction) -> None:
    """Refuse unless the game is being played or is paused."""
    _require_unfinished(transaction)
    if transaction.row.status == Status.LOBBY:
        transaction.require_playing()


def is_playing(transaction: GameTransaction, user_id: int) -> bool:
    """Tell whether he is in the game. A seat that he has left counts, since he could give it back to himself."""
    return transaction.row.open_in is not None and any(seat.user_id == user_id for seat in transaction.row.seats)


class Pause(Act):
    async def do(self, gm: GmTransaction) -> None:
        transaction = await gm.game(None)
        transaction.require_playing()
        transaction.row.status, transaction.row.due_at = Status.PAUSED, None
        gm.log(f"paused {the_game(transaction)}", "playing", "paused")
        await gm.changed(transaction)


class Resume(Act):
    async def do(self, gm: GmTransaction) -> None:
        transaction = await gm.game(None)
        require_under_way(transaction)
        if transaction.row.status != Status.PAUSED:
            raise Illegal("This game is not paused.")
        transaction.row.status, transaction.row.waiting_since = Status.PLAYING, gm.referee.now()
        gm.log(f"resumed {the_game(transaction)}", "paused", "playing")
        await gm.changed(transaction)


class End(Act):
    game_id: int | None
    play_out: bool

    async def do(self, gm: GmTransaction) -> None:
        transaction = await gm.game(self.game_id)
        (require_under_way if self.play_out else _require_unfinished)(transaction)
        was, result = transaction.row.status, "played out by the bot" if self.play_out else "no result"

        def end(play: Play[Any]) -> None:
            play.tell(Ruled("had the bot play the game out" if self.play_out else "ended the game"))
            if self.play_out:
                play.play_bots((), transaction.suggest)

        if was != Status.LOBBY:
            await transaction.change("gm", gm.caller.user_id, end, "end")
        if not self.play_out:
            transaction.end(Status.ABANDONED)
        gm.ask(
            "End this game?",
            f"That is {the_game(transaction)}.",
            "The bot plays every side to the end, and the result counts."
            if self.play_out
            else "It has no result, and no career changes.",
        )
        gm.log(f"ended {the_game(transaction)}", was, result)
        await gm.changed(transaction)


async def bring_here(gm: GmTransaction, transaction: GameTransaction) -> None:
    row, here = transaction.row, gm.caller.channel_id
    if await gm.session.scalar(select(GameRow.id).filter_by(open_in=here)):
        raise lobby.ChannelTaken("This channel has a game under way. Use the command in a free channel or thread.")
    if row.channel_id != here:
        gm.left.append(await transaction.snapshot())
        row.message_id = row.pinged_id = None
    row.channel_id = row.open_in = here


class Move(Act):
    game_id: int

    async def do(self, gm: GmTransaction) -> None:
        transaction = await gm.game(self.game_id)
        _require_unfinished(transaction)
        row, was = transaction.row, mentions.channel(transaction.row.channel_id)
        await bring_here(gm, transaction)
        row.decision += 1
        row.waiting_since = gm.referee.now() if row.waiting_for or row.status == Status.LOBBY else None
        gm.log(f"moved the {row.scenario} game", was, mentions.channel(row.channel_id))
        await gm.changed(transaction)


class ActFor(Act):
    """Gives an order for the player whom the game waits for. With no key, it makes the suggested move."""

    key: str | None = None
    square: str | None = None
    label: str = ""

    async def do(self, gm: GmTransaction) -> None:
        transaction = await gm.game(None)
        transaction.require_playing()
        who = mentions.user(transaction.row.waiting_for)

        def give(play: Play[Any]) -> tuple[str, bool]:
            """Give the order, and return its words for the log and whether it gives something up."""
            decision = play.advance()
            assert decision is not None
            play.tell(Ruled(f"decided for {play.state.seat(decision.seat).name}"))
            if self.key is None:
                play.answer(transaction.suggest(play.state, decision))
                return "the suggested move", False
            is_danger = bool(decision.option(self.key).danger)
            at = read_square(self.square, transaction.game.board(play.state).size) if self.square else None
            shown = "a hidden order" if decision.private else f"{self.label} {at.square if at else ''}".strip()
            play.answer(Answer(self.key, at))
            return shown, is_danger

        shown, is_danger = await transaction.change("gm", gm.caller.user_id, give, self.key or "")
        if is_danger:
            gm.ask(f"{self.label}?", f"You would be giving something up for {who}.")
        gm.log(f"acted for {who} in {the_game(transaction)}", "his move", shown)
        await gm.changed(transaction)


class GiveSeat(Act):
    """Gives a seat to a person or, with None, to the bot. The game still counts for the character who began it."""

    seat: str
    user_id: int | None

    async def do(self, gm: GmTransaction) -> None:
        transaction = await gm.game(None)
        _require_unfinished(transaction)
        seat = _find_seat(transaction, self.seat)
        was = _holder(seat)
        seat.user_id, seat.owner_id = seat.owner_id or seat.user_id, None
        if self.user_id is None and seat.holder == Holder.BOT:
            raise Illegal("The bot has that seat already. Name a player to give it to.")
        if self.user_id is not None:
            await _admit(gm, transaction, transaction.row.campaign, self.user_id)
        if transaction.row.status == Status.LOBBY:
            lobby.vacate(seat)
            seat.holder, seat.user_id = Holder.INVITED if self.user_id else Holder.BOT, self.user_id
            transaction.row.waiting_since = gm.referee.now()
        else:
            seat.holder, seat.user_id = Holder.PERSON if self.user_id else Holder.BOT, self.user_id or seat.user_id
            gm.pings = [self.user_id] if self.user_id else []
            told = Ruled(f"gave the seat of {seat.title} to {'another player' if self.user_id else 'the bot'}")
            if not transaction.people:
                gm.ask("Give the last seat to the bot?", "It plays the game to its end, and the result counts.")
            await transaction.change("gm", gm.caller.user_id, lambda play: play.tell(told), "seat")
        gm.log(f"gave away the seat of {seat.title} in {the_game(transaction)}", was, _holder(seat))
        await gm.changed(transaction)


async def _admit(gm: GmTransaction, transaction: GameTransaction, campaign: CampaignRow, user_id: int) -> None:
    if any(seat.user_id == user_id and seat.holder != Holder.BOT for seat in transaction.row.seats):
        raise Illegal("That player already has a seat in this game.")
    await gm.unbanned_member(campaign, user_id)
    await access.enrol(gm.session, campaign, user_id)


def _find_seat(transaction: GameTransaction, typed: str) -> SeatRow:
    """Find a seat by its id, its title, or a mention of whoever holds it."""
    for seat in transaction.row.seats:
        if typed.strip().replace("<@!", "<@") in (seat.seat, f"<@{seat.user_id}>"):
            return seat
    titles = {seat.title: seat for seat in transaction.row.seats}
    return titles[find_name(typed, titles, "seat")]


def _holder(seat: SeatRow) -> str:
    return "the bot" if seat.holder == Holder.BOT else mentions.user(seat.user_id)
