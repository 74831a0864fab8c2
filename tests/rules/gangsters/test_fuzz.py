import re

import pytest
from msgspec import structs

from rules.catalog import games
from rules.core import saves
from rules.core.dice import seeded
from rules.core.game import Entrant
from rules.gangsters.job import GANG
from rules.gangsters.vehicles.values import model
from rules.reaction.figures import Exit
from tests.fuzzing import fuzz, people, seeds
from views.map.alt_text import describe
from views.narration import narrate, working
from views.presenter import presenters

CAPTURE = games()["capture"]


def holds_together(job, events):
    for figure in job.figures:
        assert job.board().contains(figure.at)
        assert figure.loot == 0 or figure.is_target or figure.exit is Exit.LEFT
        if figure.carrying is not None:
            assert job.figure(figure.carrying).at == figure.at
    for vehicle in job.vehicles:
        riders = [rider for rider in job.aboard(vehicle) if not rider.is_down]
        assert sum(rider.running_board for rider in riders) <= model(vehicle).boards
        assert not (riders and (vehicle.wrecked or vehicle.gone))
    if job.outcome:
        assert all(figure.id in job.fates for figure in job.gang() if figure.star)


@pytest.mark.parametrize("seed", seeds(7))
def test_fuzz_robbery(seed):
    bank = fuzz(
        games()["robbery"], seed, {"stars": 2 if seed % 5 == 4 else 1, "guided": seed % 2}, check=holds_together
    )
    assert sum(bank.shares.values()) in (0, bank.haul)


@pytest.mark.parametrize("seed", seeds(2))
@pytest.mark.parametrize("name", ["jailbreak", "payroll"])
def test_fuzz_other_jobs(name, seed):
    options = {"stars": 1 + seed % 2, "getaway": ("sedan", "fast", "truck")[seed % 3], "stakeout": seed % 5 == 1}
    bank = fuzz(games()[name], seed, options, check=holds_together)
    assert (bank.prisoner_fate is None) == (bank.prisoner is None)


def shown_to(seat, raid, events):
    """Every word that a seat, or with None the channel, could be shown."""
    presenter, view, decision = presenters()["capture"], CAPTURE.view(raid, seat), CAPTURE.decision(raid)
    known = [event for event in events if event.is_known_to(raid.side_of(seat))]
    words = [*presenter.status(view), *presenter.roster(view), describe(presenter.scene(view))]
    words += [*map(narrate, known), *map(working, known), saves.save(view).decode()]
    if decision and not decision.private:
        theirs = CAPTURE.view(raid, decision.seat)
        words += [presenter.prompt(theirs, decision), *(" ".join(presenter.label(theirs, o)) for o in decision.options)]
    return "\n".join(words)


def keeps_its_secrets(raid, events):
    holds_together(raid, events)
    hidden = [figure for figure in raid.figures if figure.hidden]
    for seat in ("gang1", None) if hidden else ():
        text = shown_to(seat, raid, events)
        assert not [one.name for one in hidden if re.search(rf"{re.escape(one.name)}(?! ?\d|\w)", text)]
        assert all(not figure.hidden for figure in CAPTURE.view(raid, seat).figures)
    decision = CAPTURE.decision(raid)
    if hidden and decision and raid.side_of(decision.seat) == GANG:
        assert CAPTURE.decision(CAPTURE.view(raid, decision.seat)) == decision, "the options depend on a hidden man"


@pytest.mark.parametrize("seed", seeds(9))
def test_fuzz_capture(seed):
    bot = ("gman", "gang1", None)[seed % 3]
    setup = people(CAPTURE, {}, seeded("raiders", seed))
    entrants = [Entrant(one.role) if one.role.seat == bot else one for one in setup.entrants]
    raid = fuzz(CAPTURE, seed, setup=structs.replace(setup, entrants=entrants), check=keeps_its_secrets)
    assert raid.played == ("gangster", "gman", "both")[seed % 3]
