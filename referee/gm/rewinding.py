"""Takes a game back to an earlier moment. The journal keeps every entry, and the dice's counter goes on."""

from typing import Any

from sqlalchemy import ColumnElement, and_, func, select, update
from sqlalchemy.orm import undefer

from models.campaigns import CharacterRow, MemberRow
from models.games import JournalRow
from referee.callers import Caller
from referee.campaigns import characters
from referee.campaigns.access import require_going
from referee.games import seals
from referee.games.snapshots import Holder, Snapshot, Status
from referee.games.transaction import GameTransaction
from referee.gm.acts import Act, GmTransaction, looking, the_game
from referee.gm.games import bring_here
from referee.gm.results import take_back_game
from referee.referee import Referee
from referee.rulebooks import own_title
from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.play import Play
from rules.core.rulings import Resealed, Rewound, Ruled


def _is_rewindable(game_id: int) -> ColumnElement[bool]:
    # What came before an undo or a rewind is a course of play that was thrown away.
    return and_(
        JournalRow.game_id == game_id,
        JournalRow.before.is_not(None),
        ~JournalRow.undone,
        JournalRow.act.not_in(["undo", "rewind", "stance", "import"]),
        ~((JournalRow.act == "plan") & JournalRow.undoable),
    )


async def _turns(gm: GmTransaction, game_id: int) -> list[int]:
    query = select(JournalRow.turn).where(_is_rewindable(game_id)).distinct().order_by(JournalRow.turn.desc())
    return list(await gm.session.scalars(query))


async def turns(referee: Referee, caller: Caller, game_id: int | None) -> list[int]:
    """List the turns that a game can go back to, the latest first."""
    async with looking(referee, caller) as gm:
        return await _turns(gm, (await gm.game(game_id)).row.id)


async def game_and_turns(referee: Referee, caller: Caller) -> tuple[Snapshot | None, list[int]]:
    """Return the last game in the caller's channel, if there is one, and the turns that it can go back to."""
    async with looking(referee, caller) as gm:
        try:
            transaction = await gm.game(None)
        except Illegal:
            await gm.campaign()
            return None, []
        return await transaction.snapshot(), await _turns(gm, transaction.row.id)


class Rewind(Act):
    """Takes a game back to the first decision of a turn or, with no turn, to before the last move."""

    game_id: int | None
    turn: int | None
    overwrite: bool = False
    """Whether characters who have changed since the game ended lose those changes."""

    async def do(self, gm: GmTransaction) -> None:
        transaction = await gm.game(self.game_id)
        row, entry = transaction.row, await self._target(gm, transaction)
        was = f"turn {transaction.state().turn}" if row.open_in else "ended"
        act, notes, commitment = f"rewound {the_game(transaction)}", [], None
        if row.open_in is None:
            notes = await self._reopen(gm, transaction)
            commitment = seals.reseal(gm.referee, row, seals.present_seal(row))
        later = and_(JournalRow.game_id == row.id, JournalRow.number >= entry.number, JournalRow.act != "rewind")
        undone = await gm.session.scalar(select(func.count()).where(later, _is_rewindable(row.id)))
        await gm.session.execute(update(JournalRow).where(later).values(undone=True))

        def go_back(dice: Dice) -> Play[Any]:
            play = Play(transaction.state_before(entry), dice)
            # The plans of that moment may have been changed since, and those of today are for another table.
            play.state.stances, play.state.plans = transaction.state().stances, {}
            play.tell(Ruled(f"rewound the game to turn {entry.turn}"))
            if commitment:
                play.tell(Resealed(commitment))
            return play

        await transaction.replace("rewind", gm.caller.user_id, go_back, str(entry.number))
        moves = "1 move" if undone == 1 else f"{undone} moves"
        gm.ask(
            f"Rewind to turn {entry.turn}?" if self.turn is not None else f"Go back one move, in turn {entry.turn}?",
            f"That takes back {moves}, and the dice will not fall the same way again.",
            "" if self.turn in (None, entry.turn) else f"No order was given in turn {self.turn}; this is the nearest.",
            *notes,
        )
        gm.log(act, was, f"turn {entry.turn}")
        await gm.changed(transaction)

    async def _target(self, gm: GmTransaction, transaction: GameTransaction) -> JournalRow:
        query = (
            select(JournalRow).options(undefer(JournalRow.before)).where(_is_rewindable(transaction.row.id)).limit(1)
        )
        last, first = query.order_by(JournalRow.number.desc()), query.order_by(JournalRow.number)
        if self.turn is None:
            tries = [last]
        else:
            # A turn in which nobody had a choice to make has no moment of its own.
            tries = [first.filter_by(turn=self.turn), last.where(JournalRow.turn < self.turn), first]
        for each in tries:
            if entry := await gm.session.scalar(each):
                if (self.turn or 0) > (reached := transaction.state().turn):
                    raise Illegal(f"That game has only reached turn {reached}.")
                return entry
        raise Illegal("This game has no earlier move to go back to.")

    async def _reopen(self, gm: GmTransaction, transaction: GameTransaction) -> list[str]:
        row = transaction.row
        require_going(row.campaign)
        for seat in row.seats:
            if seat.character_id is not None and not row.friendly:
                character = await gm.session.get_one(CharacterRow, seat.character_id)
                await characters.require_idle(gm.session, character)
                if character.fate and seat.sheet_before is None:
                    raise Illegal(f"{character.name}'s career has ended since. /gm character revive brings him back.")
        deed = Rewound(row.scenario, gm.why, await own_title(gm.session, row.scenario, row.rulebook))
        notes = await take_back_game(gm, row.campaign, row.id, deed, overwrite=self.overwrite)
        await bring_here(gm, transaction)
        await _seat_players(gm, transaction)
        row.status, row.outcome, row.ended_at = Status.PLAYING, None, None
        return [*notes, "The game reopens in this channel, under a new dice secret."]


async def _seat_players(gm: GmTransaction, transaction: GameTransaction) -> None:
    """Seat the players of a reopened game. If all had left they get their seats back, or the bot would end it again."""
    all_left = not transaction.people
    for seat in transaction.row.seats:
        member = await gm.session.get(MemberRow, (transaction.row.campaign_id, seat.user_id)) if seat.user_id else None
        if member is None or member.banned:
            seat.holder = Holder.BOT
        elif all_left and seat.user_id not in transaction.people.values():
            seat.holder = Holder.PERSON
    if not transaction.people:
        raise Illegal("None of that game's players is still in the campaign, so there is nobody to play it again.")
