"""Random play of both games, with the formation measured each time that the mob forms up."""

from collections import Counter
from math import cos, radians, sin

import pytest

from rules.core.rulebook import Rulebook
from rules.riot import formation, march, moods
from rules.riot.game import RiotGame
from rules.riot.sides import MOB, POLICE
from tests.fuzzing import fuzz, seeds

OPTIONS = [{}, {"mood": "aggressive"}, {"players": 3}, {"mood": "out-of-control", "size": 30}, {"size": 7}]
STORMY = Rulebook(rows={"riot.watch": {"1-3": "Runners", "4-6": "Building fire", "7-10": "Outbreak"}})


def ranks_of(members, bearing):
    """Members by rank, front first, from where they really stand."""
    depths = {one.id: one.at.x * sin(radians(bearing)) - one.at.y * cos(radians(bearing)) for one in members}
    ranks = {}
    for one in sorted(members, key=lambda one: -depths[one.id]):
        ranks.setdefault(round((max(depths.values()) - depths[one.id]) / formation.GAP), []).append(one)
    return list(ranks.values())


@pytest.fixture
def formed(monkeypatch):
    """The size of each formation that was made and found sound."""
    sizes = []

    def measured(riot, members, front, bearing):
        if not formation.form_up(riot, members, front, bearing):
            return False
        ranks = ranks_of(members, bearing)
        assert len(ranks) >= min(3, len(members))
        assert len(ranks[0]) <= max(1, len(members) // 3)
        armed = [bool(one.weapon) for rank in ranks for one in sorted(rank, key=lambda one: not one.weapon)]
        assert armed == sorted(armed, reverse=True), "someone unarmed stands ahead of someone armed"
        assert all(riot.board().can_stand(one.at, riot.props()) for one in members)
        assert len({one.at for one in members}) == len(members)
        sizes.append(len(members))
        return True

    monkeypatch.setattr(march, "form_up", measured)
    monkeypatch.setattr(moods, "form_up", measured)
    return sizes


def always(riot, events):
    assert all(riot.board().contains(one.at) for one in riot.figures)
    assert riot.rounds >= 0
    assert max(Counter(riot.shotguns).values(), default=0) <= 1
    if riot.mob:
        assert 0 <= riot.mob.rep <= 5
        assert riot.mob.agitators >= 0
    if riot.mob and not riot.outcome:
        assert riot.mob.rep > 0
        assert 0 < len(riot.fighters(POLICE)) <= len(riot.fighters(MOB))
    if riot.on_watch:
        assert riot.turn <= 12


@pytest.mark.rule("riot.formation")
def test_fuzz_the_riot(formed):
    for seed in seeds(10):
        assert fuzz(RiotGame.named("riot"), seed, OPTIONS[seed % len(OPTIONS)], check=always).outcome
    assert len(formed) > len(seeds(10))


def test_fuzz_the_watch(formed):
    for seed in seeds(8):
        assert fuzz(RiotGame.named("watch"), seed, {"players": 1 + seed % 3 // 2}, check=always).outcome


def test_fuzz_watches_that_break_out(formed):
    with STORMY.in_force():
        ends = [fuzz(RiotGame.named("watch"), seed, {"players": 1 + seed % 3 // 2}, check=always) for seed in seeds(6)]
    assert any(end.broke_out for end in ends)
    assert formed
