from collections import Counter

import pytest

from rules.catalog import games
from rules.core.bundled import our_map
from rules.core.rulebook import current_rulebook
from rules.western.arms import limit
from tests.fuzzing import fuzz, seeds

SCENARIOS = ["stampede", "gunfight", "drive", "stagecoach"]
OPTIONS = [
    {},
    {"healer": "dentist", "gatling": "outlaws rustlers", "men": 3},
    {"sides": 3, "men": 2},
    {"sides": 4, "men": 2, "gatling": "lawmen drovers"},
    {"men": 1},
]


def no_card_is_lost_or_doubled(state):
    deck = state.deck
    cards = Counter([*deck.pile, *deck.discards, *deck.face_up, *(c for held in deck.held.values() for c in held)])
    droving = {id for herd in state.herds for id in herd.drovers}
    due = [("joker", 0), ("action", 0), ("action", 1), ("action", 2), ("action", 3)]
    due += [("figure", f.id) for f in state.figures if f.fate in ("", "fleeing") and f.id not in droving]
    due += [("dynamite", stick.id) for stick in state.sticks]
    due += [("stage", 0)] if state.stage and not state.stage.is_halted else []
    for mood, card in (("stampeding", "stampede"), ("driven", "drive"), ("loose", "herd")):
        due += [(card, herd.id) for herd in state.herds if herd.mood == mood]
    assert cards == Counter(due)


def always(state, events):
    if not state.outcome:
        no_card_is_lost_or_doubled(state)
    for figure in state.figures:
        assert state.route_board.can_stand(figure.at), figure
        assert not (figure.mounted and figure.prone), figure
        assert figure.can_walk or figure.prone or figure.mounted, figure
        for sort, number in Counter(gun.kind.sort for gun in figure.guns).items():
            assert number <= limit(sort), figure
    for herd in state.live_herds:
        assert not herd.drovers or herd.mood == "driven"
    carriers = [figure for figure in state.figures if figure.has_box]
    assert len(carriers) <= (1 if state.box and not state.box.is_aboard else 0)


@pytest.mark.parametrize("seed", seeds(2))
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_fuzz(scenario, seed):
    seed += 2 * SCENARIOS.index(scenario)
    assert fuzz(games()[scenario], seed, OPTIONS[seed % len(OPTIONS)], check=always).outcome


@pytest.mark.parametrize("map", ["devils-gap", "salt-flats", "whistle-stop"])
def test_fuzz_a_drive_on_each_of_the_other_maps(map):
    game = games()["drive"].on_map(our_map(map))
    with game.rulebook_to_keep(current_rulebook()).in_force():
        for seed in seeds(1):
            assert fuzz(game, seed, {"sides": 4, "men": 2}, check=always).map_name == map
