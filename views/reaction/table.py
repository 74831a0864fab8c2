"""The lines and drop-downs that every tracker of reaction combat has."""

from collections.abc import Iterable, Sequence

from rules.reaction.events import Test
from rules.reaction.figures import Figure
from rules.reaction.table.marks import Mark, mark_of
from rules.reaction.table.tracker import TableFight
from rules.reaction.values import SHOOT
from views.card import Item
from views.markup import bold, joined, small
from views.reaction.tokens import arms
from views.tabletop.presenter import Pick, Press
from views.text import capital, clip, listed

_IN_PLAY = (Mark.READY, Mark.STUNNED, Mark.HUNKERED, Mark.OUT, Mark.DEAD, Mark.TAKEN, Mark.LEFT, Mark.CARRIED, Mark.RAN)
_CLEAR = Item("clear", "Clear the picks")


def name_of_test(test: Test) -> str:
    return test.replace("-", " ").title().replace(" To ", " to ")


def kit(figure: Figure) -> str:
    return f"Rep {figure.rep}, {arms(figure) if figure.weapon else 'club' if figure.melee else 'unarmed'}"


def _few(figures: Sequence[Figure]) -> str:
    return clip(figures[0].name, 24) + (f" +{len(figures) - 1}" if len(figures) > 1 else "")


def activation_line(game: TableFight, names: dict[str, str]) -> str:
    """Say who acts in this turn, and in what order."""
    if (rolled := game.activation) is None or not rolled.order:
        return "doubles, so nobody acts"
    acting = [names[side] for side in rolled.order if game.is_active(side)]
    return f"active: {', then '.join(acting)}" if acting else "nobody has the Rep to act"


def roster_line(title: str, figures: Iterable[Figure]) -> list[str]:
    """List those who are on their feet with their Reps and weapons, and then the others by their condition."""
    marked: dict[Mark, list[Figure]] = {}
    for figure in figures:
        marked.setdefault(mark_of(figure), []).append(figure)
    ready = [f"{one.name} ({kit(one)}{', empty' if one.empty else ''})" for one in marked.pop(Mark.READY, [])]
    parts = [*(["; ".join(ready)] if ready else []), *conditions(marked)]
    return [joined(bold(title), f" {'. '.join(parts)}.")] if parts else []


def conditions(marked: dict[Mark, list[Figure]]) -> list[str]:
    return [f"{capital(mark)}: {listed(one.name for one in figures)}" for mark, figures in marked.items()]


def figure_picks(game: TableFight, own: str, others: str) -> list[Pick]:
    return [
        Pick(
            f"Pick from {own if figures[0].side == game.own_side else others}…",
            "pick",
            [Item(str(one.id), one.name, f"{kit(one)}, {mark_of(one)}", one.id in game.picked) for one in figures],
            (number,),
            len(figures),
        )
        for number, figures in enumerate(game.lists())
    ]


def _attacks(first: str, attackers: Sequence[Figure], targets: Sequence[Figure]) -> list[Item]:
    who, whom, needs = _few(attackers), _few(targets), SHOOT()
    shots = {
        "open": ("in the open", f"Needs {needs.easy}"),
        "moving": ("moving", f"Needs {needs.awkward}: either moves fast, or the target is prone or charging"),
        "cover": ("in cover", f"Needs {needs.hard}"),
        "snap": ("snap fire", f"Needs {needs.hard}"),
    }
    is_armed = any(one.weapon for one in attackers)
    by_hand = "For a roll that was made elsewhere"
    return [
        *(
            Item(f"fire:{first}:{key}", f"{who} shoots {whom}: {how}", hint)
            for key, (how, hint) in shots.items()
            if is_armed
        ),
        Item(f"melee:{first}", f"{who} fights {whom} in melee"),
        Item(f"harm:{first}:OUT", f"{who} put {whom} Out of the Fight", by_hand),
        Item(f"harm:{first}:DEAD", f"{who} killed {whom}", by_hand),
    ]


def choice_pick(game: TableFight, extras: Sequence[Item] = ()) -> list[Pick]:
    """Offer what can be done with those who are picked: attacks if they are of both sides, or else tests and marks."""
    own, others = game.picked_of(own_side=True), game.picked_of(own_side=False)
    if own and others:
        items = [*_attacks("own", own, others), *_attacks("other", others, own)]
    elif picked := own or others:
        tests = [Item(f"test:{test}", f"Test {name_of_test(test)}") for test in Test]
        tests.insert(2, Item(f"test:{Test.RECEIVED_FIRE}:cover", "Test Received Fire, in cover"))
        marks = [Item(f"mark:{mark.name}", f"Mark: {mark}") for mark in _IN_PLAY]
        items = [*(tests if any(map(game.fight.takes_tests, picked)) else []), *marks, *extras]
    else:
        return []
    return [Pick("What happens?", "choose", [*items, _CLEAR])]


def correction_pick(game: TableFight, marks: Iterable[Mark]) -> list[Pick]:
    items = [Item(f"correct:{mark.name}", capital(mark)) for mark in marks]
    return [Pick("What became of them?", "choose", [*items, _CLEAR])] if game.picked else []


def fire_back(game: TableFight) -> list[Press]:
    """Offer the return fire that the last test gave."""
    if not game.replies:
        return []
    who = _few(list(map(game.fight.figure, game.replies)))
    return [
        Press(f"{who}: fire back", "fire_back", ("open",), rolls=True, starts_row=True),
        Press("Fire back at cover", "fire_back", ("cover",), rolls=True),
    ]


def how_to(game: TableFight) -> list[str]:
    if game.replies:
        return [small("A figure who is outgunned ducks back instead of firing.")]
    return [] if game.picked else [small("To attack, pick from both sides. To test or mark figures, pick from one.")]
