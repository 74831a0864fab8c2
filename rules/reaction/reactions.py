"""The reaction tests: a group's roll, each member's reading of it, and the tests of nerve."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum

from rules.core.dice import passed
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.tables import Table
from rules.reaction.events import Reaction, Reading, Test, Tested, Unshaken
from rules.reaction.fight import UNDER_FIRE, F, Fight, rolling_for, tell_of
from rules.reaction.figures import Figure, Kind, Status
from rules.reaction.sight import friends_near, groups, in_cover, in_view
from rules.reaction.statuses import flinch
from rules.reaction.values import TESTS


class Row(StrEnum):
    FIRE = "Fire"
    SNAP_FIRE = "Snap fire"
    HOLD_FIRE = "Hold fire"
    CARRY_ON = "Carry on"
    DUCK_BACK = "Duck back"
    HUNKER_DOWN = "Hunker down"
    RETIRE = "Retire"
    CHARGE = "Charge"
    HALT = "Halt"
    LAWMEN_FIRE = "Lawmen fire; others snap fire"
    CIVILIANS_DUCK = "Civilians duck back; others snap fire"
    HUNKER_IN_COVER = "In cover, hunker down; else retire"
    WITH_A_FRIEND = "Carry on if a friend does; else duck back"
    LAWMEN_DUCK = "Lawmen duck back; others retire"


TEST_TABLES = {test: Table(f"reaction.tests.{test}", Row) for test in Test}
FIRING = (Reaction.FIRE, Reaction.SNAP_FIRE)
_UNREMARKABLE = (*FIRING, Reaction.CARRY_ON, Reaction.HOLD_FIRE)
_ALWAYS_TOLD = (Test.RALLY, Test.WANTING_TO_CHARGE)
_BOLDEST = {
    Test.RECEIVED_FIRE: Reaction.FIRE,
    Test.BEING_CHARGED: Reaction.FIRE,
    Test.WANTING_TO_CHARGE: Reaction.CHARGE,
}


def chosen(fight: Fight, figure: Figure, test: Test) -> Reaction | None:
    """Return the reaction that a Star's standing order gives, or None if he rolls like anyone else."""
    stance = UNDER_FIRE.of(fight, figure.seat)
    if not fight.has_star_rights(figure) or test is Test.IN_SIGHT or stance == "roll":
        return None
    if stance == "run" and test is not Test.WANTING_TO_CHARGE:
        return Reaction.RETIRE
    if stance == "take-cover" and test in (Test.RECEIVED_FIRE, Test.MAN_DOWN, Test.LEADER_LOST):
        return Reaction.DUCK_BACK
    return _BOLDEST.get(test, Reaction.CARRY_ON)


def _read(fight: Fight, figure: Figure, row: Row, threat: Point | None) -> Reaction | None:
    is_exposed = row is Row.HUNKER_IN_COVER and threat is not None and not in_cover(fight, figure, threat)
    return read_row(row, figure.kind, is_exposed=is_exposed)


def read_row(row: Row, kind: Kind, *, is_exposed: bool) -> Reaction | None:
    """Read a table's row for one kind of figure. Return None if the result depends on what his friends do."""
    match row:
        case Row.LAWMEN_FIRE:
            return Reaction.FIRE if kind is Kind.LAWMAN else Reaction.SNAP_FIRE
        case Row.CIVILIANS_DUCK:
            return Reaction.DUCK_BACK if kind is Kind.CIVILIAN else Reaction.SNAP_FIRE
        case Row.HUNKER_IN_COVER:
            return Reaction.RETIRE if is_exposed else Reaction.HUNKER_DOWN
        case Row.LAWMEN_DUCK:
            return Reaction.DUCK_BACK if kind is Kind.LAWMAN else Reaction.RETIRE
        case Row.WITH_A_FRIEND:
            return None
    return Reaction(row.value)


def take_test(
    play: Play[F],
    test: Test,
    figures: Iterable[Figure],
    threats: Mapping[int, Point] | None = None,
    held_back: Callable[[Figure], str] | None = None,
) -> list[tuple[Figure, Reaction]]:
    """Roll once a group, and return each figure's reaction without carrying it out.

    `threats` is by figure id. `held_back` gives the reason why a figure cannot fire. He ducks back instead,
    or hangs back from a charge.
    """
    fight, results = play.state, []
    for group in groups(fight, [figure for figure in figures if fight.takes_tests(figure)]):
        choices = [chosen(fight, figure, test) for figure in group]
        with rolling_for(play, group):
            faces = play.dice.roll(2 if None in choices else 0, rule="reaction.tests")
        found = [
            choice or _read(fight, one, TEST_TABLES[test][passed(faces, one.rep)], (threats or {}).get(one.id))
            for one, choice in zip(group, choices, strict=True)
        ]
        steady = [one for one, reaction in zip(group, found, strict=True) if reaction is Reaction.CARRY_ON]
        readings = []
        for one, choice, reaction in zip(group, choices, found, strict=True):
            if reaction is None:
                has_friend = any(one.at.distance(friend.at) <= TESTS().friend_within for friend in steady)
                reaction = Reaction.CARRY_ON if has_friend else Reaction.DUCK_BACK
            why = held_back(one) if held_back and reaction in FIRING else ""
            if why:
                reaction = Reaction.HALT if test is Test.WANTING_TO_CHARGE else Reaction.DUCK_BACK
            readings.append(Reading(one.name, one.rep, None if choice else passed(faces, one.rep), reaction, why))
            results.append((one, reaction))
        is_dull = test not in _ALWAYS_TOLD and all(reading.reaction in _UNREMARKABLE for reading in readings)
        _tell(play, group, Unshaken if is_dull else Tested, test, faces, readings)
    return results


def _tell(
    play: Play[F], group: list[Figure], kind: type[Tested], test: Test, faces: tuple[int, ...], readings: list[Reading]
) -> None:
    for hidden in (False, True):
        if part := [(one, reading) for one, reading in zip(group, readings, strict=True) if one.hidden is hidden]:
            tell_of(play, part[0][0], kind(test, faces, [reading for _, reading in part]))


def can_react(figure: Figure) -> bool:
    return figure.in_fight and figure.status in (Status.READY, Status.DUCKED)


def mourn(play: Play[F], fallen: Sequence[Figure], leaderless: Sequence[Figure], threat: Point | None) -> None:
    """Test Leader Lost for those whose leader fell, and Man Down for other friends close by."""
    near = {friend.id: friend for one in fallen for friend in friends_near(play.state, one, TESTS().friend_within)}
    lost = {figure.id: figure for figure in leaderless}
    others = [friend for friend in near.values() if friend.id not in lost]
    for test, figures in ((Test.LEADER_LOST, list(lost.values())), (Test.MAN_DOWN, others)):
        for figure, reaction in take_test(play, test, filter(can_react, figures)):
            flinch(play, figure, reaction, threat)


def rally(play: Play[F], group: Sequence[Figure]) -> None:
    hunkered = [one for one in group if one.status is Status.HUNKERED and _may_rally(play.state, one)]
    for figure, reaction in take_test(play, Test.RALLY, hunkered):
        if reaction is Reaction.RETIRE:
            flinch(play, figure, reaction)
        elif reaction is not Reaction.HUNKER_DOWN:
            figure.status = Status.READY


def can_never_act(fight: Fight, figure: Figure) -> bool:
    """Say whether a figure is hunkered down for good, because no roll on a house Rally table would get him up."""
    if figure.status is not Status.HUNKERED or fight.has_star_rights(figure):
        return False
    possible = (2,) if figure.rep >= 6 else (0, 1, 2)
    return all(TEST_TABLES[Test.RALLY][passes] in (Row.HUNKER_DOWN, Row.HUNKER_IN_COVER) for passes in possible)


def _may_rally(fight: Fight, figure: Figure) -> bool:
    if any(friend.is_ready for friend in friends_near(fight, figure, TESTS().friend_within)):
        return True
    return not any(in_view(fight, enemy.at, [figure]) for enemy in fight.enemies(figure))
