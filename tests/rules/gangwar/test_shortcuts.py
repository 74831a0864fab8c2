"""What the bot skips, to be quick, must change nothing."""

import pytest

from rules.core import saves
from rules.core.dice import seeded
from rules.core.rulebook import Rulebook
from rules.gangwar.aiming import aims, deadliest, legal_targets
from tests.rules.gangwar.slum import GAME


def opening(game):
    return game.set_up(game.bots_only({}), seeded(game.name))


@pytest.mark.parametrize("game", GAME.values(), ids=GAME)
def test_the_bot_plays_the_same_with_every_option_before_it(game):
    brief, full = opening(game), opening(game)
    brief.play_bots((), game.suggest)
    while decision := full.advance():
        full.answer(game.suggest(full.state, decision))
    assert saves.save(brief.state) == saves.save(full.state)


@pytest.fixture(params=[{}, {"partial_cover": 2, "full_cover": 0}], ids=["standard", "odd house rules"])
def any_rules(request):
    with Rulebook({"gangwar.turn": request.param}).in_force():
        yield


def test_the_deadliest_aim_is_the_best_of_them_all(any_rules):
    game, found = GAME["alliance"], 0
    play = opening(game)
    war = play.state
    for fighter in war.fighters[::2]:
        fighter.card.skills = ["shadow"]
    while decision := play.advance():
        for shooter in war.on_table if war.turn else ():
            targets = legal_targets(war, shooter.side)
            every = [(-aim.danger, shooter.at.distance(aim.target.at), aim) for aim in aims(war, shooter, targets)]
            best = min(every, key=lambda ranked: ranked[:2])[2] if every else None
            assert deadliest(war, shooter, targets) == best
            found += len(every) > 1
        play.answer(game.suggest(war, decision))
    assert found > 100
