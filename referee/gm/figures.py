"""Lets a GM move, add, remove and heal figures, and look at the whole board."""

from typing import Any, Literal

from referee.callers import Caller
from referee.games.snapshots import Snapshot
from referee.gm.acts import Act, Done, GmTransaction, looking, the_game
from referee.gm.games import is_playing, require_under_way
from referee.names import clean_name, find_name
from referee.referee import Referee
from referee.slices import off_loop
from rules.core.errors import Ambiguous, Illegal, Unreadable
from rules.core.game import Game, Piece
from rules.core.geometry import SQUARE, read_square
from rules.core.play import Play
from rules.core.rulings import Ruled
from rules.core.setbacks import Obstacle, tell_if_diverted

_LONGEST_NAME = 40
_PAST = {"move": "moved", "add": "added", "remove": "removed", "heal": "healed"}


def _known_pieces(snapshot: Snapshot, user_id: int) -> list[Piece]:
    """List the figures to offer a GM. One who is playing is offered only those that he knows of as a player."""
    seat = next((held.id for held in snapshot.seats if held.user_id == user_id), None)
    return in_order(snapshot, snapshot.game.pieces(snapshot.state if seat is None else snapshot.view(seat)))


def in_order(snapshot: Snapshot, found: list[Piece]) -> list[Piece]:
    """Sort the players' own figures first, then the bot's, then bystanders, since a list shows only 25."""
    played, seated = {seat.side for seat in snapshot.people}, {seat.side for seat in snapshot.seats}
    return sorted(found, key=lambda piece: (piece.at is None, piece.side not in played, piece.side not in seated))


async def pieces(referee: Referee, caller: Caller) -> list[Piece]:
    async with looking(referee, caller) as gm:
        transaction = await gm.game(None)
        require_under_way(transaction)
        snapshot = await transaction.snapshot()
    with snapshot.rulebook.in_force():
        return await off_loop(lambda: _known_pieces(snapshot, caller.user_id))


def _find(typed: str, known: list[Piece], every: list[Piece]) -> Piece:
    """Find any figure by the number that the hidden board gives it, or a known one by name."""
    by_id = {str(piece.id): piece for piece in every}
    if (number := typed.strip().removeprefix("#")).isdecimal():
        if number not in by_id:
            raise Unreadable(f"There is no figure #{number}. Pick one from the list.")
        return by_id[number]
    name = find_name(typed, (piece.name for piece in known), "figure")
    same = [piece for piece in known if piece.name == name]
    if len(same) > 1:
        raise Ambiguous(f"Several figures are called {name}. Pick one from the list.")
    return by_id[str(same[0].id)]


class Handle(Act):
    verb: Literal["move", "add", "remove", "heal"]
    figure: str
    """The figure to act on. For `add`, it is the one to copy."""
    square: str = ""
    name: str = ""

    async def do(self, gm: GmTransaction) -> None:
        transaction = await gm.game(None)
        require_under_way(transaction)
        snapshot, game = await transaction.snapshot(), transaction.game

        def is_public(state: Any, piece: Piece) -> bool:
            return piece in game.pieces(game.view(state, snapshot.public_seat))

        def roster(state: Any) -> list[str]:
            return gm.probe.roster(game, game.view(state, snapshot.public_seat)) if gm.probe else []

        def handle(play: Play[Any]) -> tuple[str, str, str]:
            every = game.pieces(play.state)
            old = _find(self.figure, _known_pieces(snapshot, gm.caller.user_id), every)
            was_public = is_public(play.state, old)
            if self.verb == "remove" and old.at is None:
                raise Illegal("That figure is off the table already.")
            self._apply(game, play, old)
            if self.verb == "heal" and play.state == snapshot.state:
                raise Illegal("That figure is unhurt already.")
            now = {piece.id: piece for piece in game.pieces(play.state)}
            added = now.keys() - {piece.id for piece in every}
            new = now.get(max(added) if self.verb == "add" and added else old.id, old._replace(at=None))
            is_shown = is_public(play.state, new) and self.verb != "remove"
            name = new.name if is_shown or (was_public and self.verb != "add") else "a hidden figure"
            before, after = _place(old, was_public), _place(new, is_shown)
            before, after = {
                "move": (before, after),
                "add": ("off the table", after),
                "remove": (before, "off the table"),
                "heal": _healing(roster(snapshot.state), roster(play.state)),
            }[self.verb]
            play.tell(Ruled(f"{_PAST[self.verb]} {name}"))
            if self.verb in ("move", "add") and is_shown and new.at:
                wanted = read_square(self.square, game.board(play.state).size)
                near = [one for one in now.values() if one != new and one.at and one.at.distance(wanted) < SQUARE]
                # To say "taken" of a hidden figure's square would give him away.
                why: Obstacle = "taken" if any(is_public(play.state, piece) for piece in near) else "no room"
                tell_if_diverted(play, new.side, name, wanted, new.at, why)
                if new.at.square != wanted.square:
                    after += f" ({wanted.square} {'is taken' if why == 'taken' else 'has no room'})"
            return name, before, after

        name, before, after = await transaction.change("gm", gm.caller.user_id, handle, self.verb)
        if self.verb == "remove":
            gm.ask(f"Remove {name}?", "He leaves the table, and the game ends if that decides it.")
        gm.log(f"{_PAST[self.verb]} {name} in {the_game(transaction)}", before, after)
        await gm.changed(transaction)

    def _apply(self, game: Game[Any], play: Play[Any], piece: Piece) -> None:
        if self.verb in ("remove", "heal"):
            (game.remove_piece if self.verb == "remove" else game.heal_piece)(play, piece.id)
            return
        at = read_square(self.square, game.board(play.state).size)
        if self.verb == "move":
            game.move_piece(play, piece.id, at)
        elif len(name := clean_name(self.name)) > _LONGEST_NAME:
            raise Unreadable(f"A figure's name has at most {_LONGEST_NAME} characters.")
        else:
            game.add_piece(play, piece.id, name, at)


def _healing(before: list[str], after: list[str]) -> tuple[str, str]:
    """Return a healed figure's line in the roster, as it was before and as it is after."""
    gone, new = [line for line in before if line not in after], [line for line in after if line not in before]
    return (gone[0], new[0]) if gone and new else ("as he was", "unhurt")


def _place(piece: Piece, is_public: bool) -> str:
    return "hidden" if not is_public else piece.at.square if piece.at else "off the table"


async def see_board(referee: Referee, caller: Caller) -> tuple[Snapshot, Done]:
    """Show a GM the whole board. The look is always logged, and it is announced if he is playing."""
    async with referee.write(caller.guild_id) as session:
        gm = GmTransaction(referee, session, caller)
        transaction = await gm.game(None)
        if transaction.row.state is None:
            raise Illegal("This game has not started, so it has no board.")
        playing = is_playing(transaction, caller.user_id)
        act = f"looked at the whole board of {the_game(transaction)}{', in which he is playing' if playing else ''}"
        gm.log(act, secret=not playing)
        return await transaction.snapshot(), gm.done()
