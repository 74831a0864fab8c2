import pytest

from rules.core.dice import seeded
from rules.core.game import Entrant, Setup
from rules.gangwar.founding import ready_made
from rules.gangwar.gang import recruit
from rules.gangwar.orders import Command
from rules.gangwar.state import Status
from tests.fuzzing import fuzz, seeds
from tests.rules.gangwar.slum import GAMES


def uneven(game, seed):
    """Two to six gangs of two to twelve, with hired guns and outlaws among them."""
    dice, entrants = seeded("uneven", seed), []
    for index, role in enumerate(game.roles({"gangs": max(2 + seed % 5, 3 * (game.name == "alliance"))})):
        gang = ready_made(f"Gang {index}", dice)
        for number in range(3):
            gang.take_on(recruit(f"Kid {number}", "kid", ["revolver"]))
        del gang.fighters[dice.pick([2, 3, 4, 7, 12], rule="test") :]
        gang.outlawed = dice.d6(rule="test") <= 2
        gang.hired_gun = "tallow-jack" if dice.d6(rule="test") == 1 else ""
        entrants.append(Entrant(role, True, gang))
    return Setup(entrants, {"split": seed % 6 != 5})


def holds(war, events):
    for fighter in war.fighters:
        assert not fighter.is_on_table or war.board.contains(fighter.at)
        assert fighter.is_up or not fighter.locked
        assert all(fighter.id in war.fighters[other].locked for other in fighter.locked)
    for band in war.bands:
        assert not (band.bottled and any(fighter.is_on_table for fighter in war.of(band.id)))
    if war.carrier_id is not None:
        assert war.fighters[war.carrier_id].is_up
        assert war.quarry.at == war.fighters[war.carrier_id].at
    if isinstance(war.step, Command):
        assert not war.band(war.step.seat).bottled
        assert war.step.group(war)
    if war.outcome:
        assert set(war.reckonings) == {band.id for band in war.bands}


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_fuzz_ready_made_gangs(game):
    for seed in seeds(1):
        assert fuzz(game, seed, check=holds).outcome


def test_fuzz_uneven_gangs_through_the_awkward_moments():
    seen = set()

    def watch(war, events):
        holds(war, events)
        for event in events:
            if getattr(event, "why", "") == "failed" and len(war.left) > 1 and not war.outcome:
                seen.add("a gang bottles mid-round")
            if getattr(event, "loser", None) and event.loser == event.attacker and event.damage.harm == "out":
                seen.add("the active fighter goes down")
        for slot in war.order if war.turn else ():
            half = war.of(slot.gang, slot.half)
            if not war.band(slot.gang).bottled and all(fighter.status is Status.OUT for fighter in half):
                seen.add("an empty half")

    for seed in seeds(12):
        game = GAMES[seed % len(GAMES)]
        fuzz(game, seed, setup=uneven(game, seed // 2), check=watch)
    assert seen == {"a gang bottles mid-round", "the active fighter goes down", "an empty half"}
