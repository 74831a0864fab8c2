import pytest

from rules.catalog import games
from rules.core.dice import seeded
from rules.core.errors import Illegal, Unreadable
from rules.core.saves import save
from rules.core.scenarios import written_scenario


def gunfight_with(**keys):
    game = games()["gunfight"]
    return type(game)(game.scenario_type.read("feud", written_scenario("gunfight") | keys))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"titel": "Feud"}, "The scenario feud: unknown key “titel”. Did you mean “title”"),
        ({"special_rules": ["stagecoch"]}, "Did you mean “stagecoach”"),
        ({"special_rules": ["stagecoach"]}, "The map main-street cannot be used: it needs 1 “coach”"),
        ({"maps": ["main-stret"]}, "unknown map “main-stret”. Did you mean “main-street”"),
        ({"options": {"mem": 2}}, "unknown option “mem”. Did you mean “men”"),
        ({"variants": {"crowd": {"sides": 9}}}, "sides: “9” won't do. It must be a whole number from 2 to 4"),
    ],
)
def test_a_mistake_in_a_scenario_is_named(keys, message):
    with pytest.raises(Unreadable, match=message):
        gunfight_with(**keys).check()


def test_a_given_option_goes_over_the_scenarios_own():
    feud = gunfight_with(options={"sides": 3})
    assert (len(feud.roles({})), len(feud.roles({"sides": 4}))) == (3, 4)
    with pytest.raises(Illegal):
        feud.roles({"sides": 5})


def test_a_tactic_is_followed_and_is_no_part_of_the_save():
    game = games()["robbery"]

    def played(tactic):
        dice = seeded("b")
        opening = state = game.start(game.bots_only({"tactic": tactic}), dice)[0]
        while decision := game.decision(state):
            state, _ = game.apply(state, game.suggest(state, decision), dice)
        return save(opening), state.vault_rounds

    (careful_save, careful_rounds), (greedy_save, greedy_rounds) = played("careful"), played("greedy")
    assert careful_save == greedy_save
    assert careful_rounds == 1 < greedy_rounds
