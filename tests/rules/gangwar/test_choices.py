"""The choices that are made before the fight: the hired gun, an Alliance's pair, and whom to place next."""

import pytest

from rules.core.decisions import Answer
from rules.core.dice import seeded
from rules.core.errors import Illegal
from rules.core.game import Entrant, Setup
from rules.core.geometry import Point
from rules.gangwar.gang import recruit
from rules.gangwar.setup import PlaceCivilian, PlaceFighter
from rules.gangwar.state import Status
from tests.rules.gangwar.slum import GAME, bare, gang, rolling


def start(scenario, gangs, **options):
    game, options = GAME[scenario], {"gangs": len(gangs), **options}
    entrants = [Entrant(role, True, its) for role, its in zip(game.roles(options), gangs, strict=True)]
    return game.start(Setup(entrants, options), seeded(1))[0]


@pytest.mark.rule("gangwar.giant-killer")
def test_the_chosen_gun_is_hunted_and_does_not_also_fight_for_the_gang_that_engaged_him():
    war = start("giant-killer", [gang("Rats", hired_gun="tallow-jack"), gang("Kings")], hired_gun="tallow-jack")
    assert war.quarry.card.name == "Tallow Jack"
    assert (len(war.of("red")), war.band("red").brought_gun) == (4, False)


@pytest.mark.rule("gangwar.alliance")
@pytest.mark.parametrize("typed", ["2+4", "4 and 2", "2, 4"])
def test_a_gms_pair_defends_in_place_of_the_evenest(typed):
    war = start("alliance", [gang(name) for name in "ABCD"], defenders=typed)
    assert [band.id for band in war.bands if band.defends] == ["blue", "green"]


@pytest.mark.parametrize(
    ("scenario", "options", "reason"),
    [
        ("alliance", {"defenders": "1+5"}, "from 1 to 4"),
        ("alliance", {"defenders": "2+2"}, "two different numbers"),
        ("park", {"defenders": "1+2"}, "leave defenders out"),
        ("park", {"hired_gun": "tallow-jack"}, "leave hired_gun out"),
        ("giant-killer", {"hired_gun": "nobody"}, "Pick a hired gun: deacon-ash"),
    ],
)
def test_a_choice_that_cannot_be_used_is_refused(scenario, options, reason):
    with pytest.raises(Illegal, match=reason):
        GAME[scenario].roles(options)


@pytest.mark.rule("gangwar.setup")
def test_a_player_picks_the_fighter_to_place_next():
    war = bare()
    war.band("red").spot = "south edge"
    first, second = (war.enlist("red", recruit(name, "ganger")) for name in ("Rook", "Brick"))
    play = rolling(war)
    play.then(PlaceFighter("red"), PlaceCivilian("blue"))
    play.answer(Answer(f"place-next:{second.id}"))
    play.answer(Answer("stand", Point(25, 45)))
    assert (first.status, second.status) == (Status.WAITING, Status.UP)
