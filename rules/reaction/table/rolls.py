"""Shots and tests for figures that are on no map."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.dice import passed
from rules.core.geometry import Point
from rules.core.play import Play
from rules.reaction.aiming import Hindrances
from rules.reaction.events import Reaction, Reading, Test, Tested
from rules.reaction.fight import F, Fight
from rules.reaction.figures import Figure, Kind
from rules.reaction.reactions import TEST_TABLES, read_row
from rules.reaction.shooting import score, share_dice

_APART = 100


def own_spot(number: int) -> Point:
    """Place a figure far from every other, so that no rule takes two for a group or looks for a line of sight."""
    return Point(_APART * number, 0)


def spread_out(fight: Fight) -> None:
    for figure in fight.figures:
        figure.at = own_spot(figure.id)


def stand_in(fight: Fight, name: str, rep: int, kind: Kind = Kind.CIVILIAN) -> Figure:
    """Add a figure for one roll, on a side of his own."""
    return fight.add(Figure(name=name, side=name, rep=rep, kind=kind, at=own_spot(len(fight.figures))))


class Share(NamedTuple):
    """The dice that one target of a firing got, and what they did."""

    faces: list[int]
    needed: int
    reasons: tuple[str, ...]
    hits: int
    lucky: tuple[int, ...]


def score_firing(play: Play[F], rep: int, kept: list[int], targets: Sequence[Hindrances]) -> list[Share]:
    """Share a firing's dice among its targets, and count each one's hits."""
    shares = []
    for place, (hindrances, faces) in enumerate(zip(targets, share_dice(kept, len(targets)), strict=True)):
        needed, reasons = hindrances.difficulty(place)
        shares.append(Share(faces, needed, reasons, *score(faces, rep, needed, play.dice)))
    return shares


def roll_test(play: Play[F], test: Test, group: Sequence[Figure], *, in_cover: bool) -> Tested:
    """Roll once for figures who are close together, and read it for each."""
    names = ", ".join(one.name for one in group)
    play.dice.explain(f"{test.replace('-', ' ').title()}: one roll of 2d6, read against Rep, for {names}.")
    faces = play.dice.roll(2, rule="reaction.tests")
    found = [
        read_row(TEST_TABLES[test][passed(faces, one.rep)], one.kind, is_exposed=not (in_cover or one.shield))
        for one in group
    ]
    with_a_friend = Reaction.CARRY_ON if Reaction.CARRY_ON in found else Reaction.DUCK_BACK
    return Tested(
        test,
        faces,
        [
            Reading(one.name, one.rep, passed(faces, one.rep), reaction or with_a_friend, "")
            for one, reaction in zip(group, found, strict=True)
        ],
    )
