"""Acts on a game: stopping and starting it, and who decides for a seat."""

from typing import Any, NamedTuple

from sqlalchemy import select

from models.campaigns import CampaignRow
from models.games import GameRow, SeatRow
from referee import campaigns, lobby, mentions
from referee.desk import Caller, Referee
from referee.gm.office import Act, Office, looking, the_game
from referee.names import find_name
from referee.sitting import Sitting
from referee.snapshots import Holder, Snapshot, Status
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


async def recent_games(referee: Referee, caller: Caller) -> list[Listed]:
    """List the games of the GM's campaign, the unfinished first."""
    async with looking(referee, caller) as office:
        rows = await office.session.execute(
            select(GameRow.id, GameRow.scenario, GameRow.status, GameRow.channel_id)
            .filter_by(campaign_id=(await office.campaign()).id)
            .order_by(GameRow.open_in.is_(None), GameRow.id.desc())
            .limit(_MOST_LISTED)
        )
    return [Listed(id, scenario, Status(status), channel_id) for id, scenario, status, channel_id in rows]


async def look(referee: Referee, caller: Caller) -> Snapshot:
    async with looking(referee, caller) as office:
        return await (await office.game(None)).snapshot()


def _require_unfinished(sitting: Sitting) -> None:
    if sitting.row.open_in is None:
        raise Illegal("That game has ended. /gm game rewind reopens it.")


def require_under_way(sitting: Sitting) -> None:
    """Refuse unless the game is being played or is paused."""
    _require_unfinished(sitting)
    if sitting.row.status == Status.LOBBY:
        sitting.require_playing()


def is_playing(sitting: Sitting, user_id: int) -> bool:
    """Tell whether he is in the game. A seat that he has left counts, since he could give it back to himself."""
    return sitting.row.open_in is not None and any(seat.user_id == user_id for seat in sitting.row.seats)


class Pause(Act):
    async def do(self, office: Office) -> None:
        sitting = await office.game(None)
        sitting.require_playing()
        sitting.row.status, sitting.row.due_at = Status.PAUSED, None
        office.log(f"paused {the_game(sitting)}", "playing", "paused")
        await office.changed(sitting)


class Resume(Act):
    async def do(self, office: Office) -> None:
        sitting = await office.game(None)
        require_under_way(sitting)
        if sitting.row.status != Status.PAUSED:
            raise Illegal("This game is not paused.")
        sitting.row.status, sitting.row.waiting_since = Status.PLAYING, office.referee.now()
        office.log(f"resumed {the_game(sitting)}", "paused", "playing")
        await office.changed(sitting)


class End(Act):
    game_id: int | None
    play_out: bool

    async def do(self, office: Office) -> None:
        sitting = await office.game(self.game_id)
        (require_under_way if self.play_out else _require_unfinished)(sitting)
        was, result = sitting.row.status, "played out by the bot" if self.play_out else "no result"

        def end(play: Play[Any]) -> None:
            play.tell(Ruled("had the bot play the game out" if self.play_out else "ended the game"))
            if self.play_out:
                play.play_bots((), sitting.suggest)

        if was != Status.LOBBY:
            await sitting.change("gm", office.caller.user_id, end, "end")
        if not self.play_out:
            sitting.end(Status.ABANDONED)
        office.ask(
            "End this game?",
            f"That is {the_game(sitting)}.",
            "The bot plays every side to the end, and the result counts."
            if self.play_out
            else "It has no result, and no career changes.",
        )
        office.log(f"ended {the_game(sitting)}", was, result)
        await office.changed(sitting)


async def bring_here(office: Office, sitting: Sitting) -> None:
    row, here = sitting.row, office.caller.channel_id
    if await office.session.scalar(select(GameRow.id).filter_by(open_in=here)):
        raise lobby.ChannelTaken("This channel has a game under way. Use the command in a free channel or thread.")
    if row.channel_id != here:
        office.left.append(await sitting.snapshot())
        row.message_id = row.pinged_id = None
    row.channel_id = row.open_in = here


class Move(Act):
    game_id: int

    async def do(self, office: Office) -> None:
        sitting = await office.game(self.game_id)
        _require_unfinished(sitting)
        row, was = sitting.row, mentions.channel(sitting.row.channel_id)
        await bring_here(office, sitting)
        row.decision += 1
        row.waiting_since = office.referee.now() if row.waiting_for else None
        office.log(f"moved the {row.scenario} game", was, mentions.channel(row.channel_id))
        await office.changed(sitting)


class ActFor(Act):
    """Gives an order for the player whom the game waits for. With no key, it makes the suggested move."""

    key: str | None = None
    square: str | None = None
    label: str = ""

    async def do(self, office: Office) -> None:
        sitting = await office.game(None)
        sitting.require_playing()
        who = mentions.user(sitting.row.waiting_for)

        def give(play: Play[Any]) -> tuple[str, bool]:
            """Give the order, and return its words for the log and whether it gives something up."""
            decision = play.advance()
            assert decision is not None
            play.tell(Ruled(f"decided for {play.state.seat(decision.seat).name}"))
            if self.key is None:
                play.answer(sitting.suggest(play.state, decision))
                return "the suggested move", False
            is_danger = bool(decision.option(self.key).danger)
            at = read_square(self.square, sitting.game.board(play.state).size) if self.square else None
            shown = "a hidden order" if decision.private else f"{self.label} {at.square if at else ''}".strip()
            play.answer(Answer(self.key, at))
            return shown, is_danger

        shown, is_danger = await sitting.change("gm", office.caller.user_id, give, self.key or "")
        if is_danger:
            office.ask(f"{self.label}?", f"You would be giving something up for {who}.")
        office.log(f"acted for {who} in {the_game(sitting)}", "his move", shown)
        await office.changed(sitting)


class GiveSeat(Act):
    """Gives a seat to a person or, with None, to the bot. The game still counts for the character who began it."""

    seat: str
    user_id: int | None

    async def do(self, office: Office) -> None:
        sitting = await office.game(None)
        _require_unfinished(sitting)
        seat = _find_seat(sitting, self.seat)
        was = _holder(seat)
        if self.user_id is None and seat.holder == Holder.BOT:
            raise Illegal("The bot has that seat already. Name a player to give it to.")
        if self.user_id is not None:
            await _admit(office, sitting, sitting.row.campaign, self.user_id)
        if sitting.row.status == Status.LOBBY:
            lobby.vacate(seat)
            seat.holder, seat.user_id = Holder.INVITED if self.user_id else Holder.BOT, self.user_id
        else:
            seat.holder, seat.user_id = Holder.PERSON if self.user_id else Holder.BOT, self.user_id or seat.user_id
            told = Ruled(f"gave the seat of {seat.title} to {'another player' if self.user_id else 'the bot'}")
            if not sitting.people:
                office.ask("Give the last seat to the bot?", "It plays the game to its end, and the result counts.")
            await sitting.change("gm", office.caller.user_id, lambda play: play.tell(told), "seat")
        office.log(f"gave away the seat of {seat.title} in {the_game(sitting)}", was, _holder(seat))
        await office.changed(sitting)


async def _admit(office: Office, sitting: Sitting, campaign: CampaignRow, user_id: int) -> None:
    if any(seat.user_id == user_id and seat.holder != Holder.BOT for seat in sitting.row.seats):
        raise Illegal("That player already has a seat in this game.")
    await office.unbanned_member(campaign, user_id)
    await campaigns.enrol(office.session, campaign, user_id)


def _find_seat(sitting: Sitting, typed: str) -> SeatRow:
    """Find a seat by its id, its title, or a mention of whoever holds it."""
    for seat in sitting.row.seats:
        if typed.strip().replace("<@!", "<@") in (seat.seat, f"<@{seat.user_id}>"):
            return seat
    titles = {seat.title: seat for seat in sitting.row.seats}
    return titles[find_name(typed, titles, "seat")]


def _holder(seat: SeatRow) -> str:
    return "the bot" if seat.holder == Holder.BOT else mentions.user(seat.user_id)
