"""What all games of reaction combat share: standing orders, and a GM's moving, adding, removing and healing."""

from collections.abc import Sequence
from typing import TypeVar

from rules.cast.values import SKILL
from rules.core.board import Board
from rules.core.decisions import Decision, Option, Order
from rules.core.errors import Illegal
from rules.core.game import Game, Piece, Stance
from rules.core.geometry import Point, point
from rules.core.parts import Fortune, Harm, Part
from rules.core.play import Play
from rules.core.schemas import same_word
from rules.reaction.arrest import surrender
from rules.reaction.fight import CHEAT_DEATH, FIRE, FIRST_VEHICLE, UNDER_FIRE, F, Fight
from rules.reaction.figures import Exit, Figure, Status, Vehicle
from rules.reaction.movement import dismount, place, unlock
from rules.reaction.statuses import give_way
from rules.reaction.weapons import Gun

_MOST_FIGURES = 200
_O = TypeVar("_O", bound=Order)


def offered(decision: Decision, kind: type[_O]) -> list[tuple[_O, Option]]:
    """List a decision's options of one kind, the best odds first."""
    found = [(option.order, option) for option in decision.options if isinstance(option.order, kind)]
    return sorted(found, key=lambda pair: -(pair[1].odds or 0))


class FightGame(Game[F]):
    def board(self, state: F) -> Board:
        return state.board()

    def stances(self, state: F, seat: str) -> Sequence[Stance]:
        has_star = any(figure.star and figure.seat == seat for figure in state.figures)
        return (UNDER_FIRE, CHEAT_DEATH, FIRE) if has_star else (FIRE,)

    def concede(self, play: Play[F], seats: Sequence[str]) -> None:
        """Have all of these seats' men on the table give themselves up."""
        fight = play.state
        side = fight.seat(seats[0]).side
        is_whole_side = all(seat.id in seats for seat in fight.seats if seat.side == side)
        if is_whole_side:
            fight.conceded.append(side)
        if men := [man for man in fight.fighters(side) if is_whole_side or man.seat in seats]:
            surrender(play, men)
        fight.judge(play)

    def pieces(self, state: F) -> list[Piece]:
        return [
            *(
                Piece(one.id, one.name, one.side, one.at if one.on_table else None, one.in_fight)
                for one in state.figures
            ),
            *(Piece(car.id, car.name, car.side, None if car.gone else car.at, is_up=False) for car in state.vehicles),
        ]

    def move_piece(self, play: Play[F], piece: int, to: Point) -> None:
        fight = play.state
        found = _on_table(fight, piece)
        if isinstance(found, Vehicle):
            if not fight.board().can_stand(to):
                raise Illegal(f"There is no room for a vehicle at {to.square}.")
            for rider in fight.aboard(found):
                moved = point(rider.at.x + to.x - found.at.x, rider.at.y + to.y - found.at.y)
                place(fight, rider, fight.board().clamp(moved))
            found.at = to
        else:
            _detach(fight, found)
            place(fight, found, fight.free_spot(to, found))
        fight.stir()

    def add_piece(self, play: Play[F], like: int, name: str, at: Point) -> None:
        fight = play.state
        if like >= FIRST_VEHICLE:
            raise Illegal("Pick a figure to copy, not a vehicle.")
        if len(fight.figures) >= _MOST_FIGURES:
            raise Illegal(f"A table holds at most {_MOST_FIGURES} figures.")
        model = fight.figure(like)
        copied = ("side", "rep", "kind", "seat", "weapon", "second", "melee", "armour", "shield")
        fight.add(Figure(name=name, at=fight.free_spot(at), **{field: getattr(model, field) for field in copied}))
        fight.stir()

    @classmethod
    def weapon_names(cls) -> list[str]:
        return [gun.value for gun in (*Gun, *Gun.added())]

    def fit_part(self, play: Play[F], piece: int, part: Part) -> None:
        figure = play.state.figure(piece)
        figure.rep = SKILL().rep[part.level]
        if gun := same_word(part.weapon, self.weapon_names()):
            figure.weapon, figure.second = gun, ""

    def fortune_of(self, state: F, piece: int) -> Fortune:
        harms: dict[Status, Harm] = {Status.DEAD: "dead", Status.OUT: "wounded"}
        felled = {harm.victim for harm in state.harms if harm.by == piece}
        return Fortune(harms.get(state.figure(piece).status, "unhurt"), len(felled))

    def remove_piece(self, play: Play[F], piece: int) -> None:
        fight = play.state
        found = _on_table(fight, piece)
        if isinstance(found, Vehicle):
            for rider in fight.aboard(found):
                dismount(fight, rider)
            found.gone = True
        else:
            _detach(fight, found)
            give_way(play, found, found.status)
            found.exit = Exit.REMOVED
        fight.stir()
        fight.judge(play)

    def heal_piece(self, play: Play[F], piece: int) -> None:
        fight = play.state
        found = _on_table(fight, piece)
        if isinstance(found, Vehicle):
            found.wrecked = False
            return
        for other in fight.figures:
            if other.carrying == found.id:
                other.carrying = None
        found.status, found.captive, found.prone, found.empty = Status.READY, False, False, False
        fight.harms = [harm for harm in fight.harms if harm.victim != found.id]
        fight.stir()


def _on_table(fight: Fight, piece: int) -> Figure | Vehicle:
    found = fight.vehicle(piece) if piece >= FIRST_VEHICLE else fight.figure(piece)
    if found.gone if isinstance(found, Vehicle) else not found.on_table:
        raise Illegal(f"{found.name} has left the table.")
    return found


def _detach(fight: Fight, figure: Figure) -> None:
    dismount(fight, figure)
    unlock(fight, figure)
    for other in fight.figures:
        if other.carrying == figure.id:
            other.carrying = None
