"""The check of labels fails for each kind of broken promise. The game is darts, with labels that lie."""

import pytest

from rules.core.events import Moved
from rules.core.geometry import Point
from rules.core.setbacks import CameToNothing, Diverted
from tests import toy
from tests.promising import OPENS_A_MENU, Promise, check_promises
from views.narration import narrate
from views.presenter import Label, presenters


def throws(trial):
    return [event for event in trial.own_events if isinstance(event, toy.Threw)]


def throw(**fields):
    return Promise(report=lambda trial: narrate(throws(trial)[0]), **fields)


def walk(where):
    return Promise(report="", where=where)


TRUE = {
    toy.Throw: throw(odds={r"\(%\)": lambda trial: throws(trial)[0].face > 3}),
    toy.Stall: OPENS_A_MENU,
    toy.Pass: Promise(report=""),
    toy.Walk: walk(lambda trial: [trial.told(Moved)[0].path[-1]]),
    toy.GiveUp: Promise(report=""),
}


@pytest.fixture(autouse=True)
def plain_labels(monkeypatch):
    with toy.installed():
        monkeypatch.setattr(presenters()["darts"], "label", lambda view, option: Label(option.key))
        yield


def check(table):
    return check_promises(table, [(toy.DartsGame(), seed, {}) for seed in range(20)], effort=6)


def test_true_labels_pass_and_every_kind_is_tried():
    assert set(check(TRUE)) == {"Throw", "Stall", "Pass", "Walk", "GiveUp"}


def test_a_kind_of_order_with_no_entry_fails():
    with pytest.raises(AssertionError, match="Pass has no entry"):
        check({kind: promise for kind, promise in TRUE.items() if kind is not toy.Pass})


@pytest.mark.parametrize(
    ("kind", "promise", "fault"),
    [
        (toy.Throw, throw(), "quotes odds that the table does not check"),
        (toy.Throw, throw(odds={"%": lambda trial: throws(trial)[0].face == 6}), "does not roll at its"),
        (toy.Throw, throw(odds={"%": lambda trial: 0.52}), "does not roll at its"),
        (toy.Throw, throw(whom=lambda trial: [throws(trial)[0].name]), "acts on someone whom it does not name"),
        (toy.Throw, OPENS_A_MENU, "does more than open a menu"),
        (toy.Pass, Promise(report="passes"), "is not reported"),
        (toy.Walk, walk(lambda trial: [trial.at.step(90, 2)]), "goes elsewhere without a word"),
    ],
)
def test_a_broken_promise_fails(kind, promise, fault):
    with pytest.raises(AssertionError, match=f"{kind.__name__} {fault}"):
        check(TRUE | {kind: promise})


def test_a_setback_says_what_happened_instead():
    assert (
        narrate(Diverted("red", "Kit", Point(1, 1), Point(3, 1), "taken")) == "A1 is taken, so Kit goes to B1 instead."
    )
    assert narrate(CameToNothing("red", "Kit", "no way", "the vault")) == "Kit can find no way to the vault."
