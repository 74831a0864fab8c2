"""Maps and scenarios as a GM sends them. `tiled/yard.tmj` is Tiled 1.8's own export of `yard.tmx`."""

import json
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from rules.catalog import games, read_scenario, saved_scenario
from rules.core import scenario_edits
from rules.core.errors import Refusal, Unreadable
from rules.core.geometry import Point, rectangle
from rules.core.maps import Need, Place
from rules.core.saves import save
from rules.core.terrain import Feature
from rules.core.tiled import read_map
from tests.rules.core.test_maps import NEEDS, YARD, yard

YARD_AS_JSON = (Path(__file__).parent / "tiled" / "yard.tmj").read_text()
FEUD = """\
game = "western"
title = "Feud"
briefing = "Two families settle it."
maps = ["open-range"]
# turn = 3, side = "hales", in a comment
men = [{ weapons = ["pistol"] }]
sides = [
    { name = "hales", names = ["Pa"] },
    { name = "coopers", names = ["Ma"] },
]
turn_limit = 9
reward = { money = 5 }

[[events]]
turn = 2
news = "Noon."

[[events]]
turn = 3
arrive = 1
side = "hales"
at = "healer"

[options]
healer = "dentist"
"""


def with_object(xml):
    return re.sub(rb'(name="Terrain"[^>]*>)', rb"\1" + xml.encode(), YARD)


def test_json_is_read_as_xml_is_in_each_version_of_tiled():
    oldest = json.loads(YARD_AS_JSON) | {"properties": {"ground": "dirt", "title": "The yard"}}
    with_classes = re.sub(r'"type":\s*"building"', '"class":"building"', YARD_AS_JSON)
    assert with_classes != YARD_AS_JSON
    for text in (YARD_AS_JSON, with_classes, json.dumps(oldest)):
        assert read_map("yard", text.encode()) == yard()


def test_notes_and_pictures_are_passed_over_and_a_tile_stands_on_its_origin():
    note, picture = '<object x="1" y="1"><text>Mind</text></object>', '<object gid="1" x="0" y="32" width="9"/>'
    assert read_map("yard", with_object(note + picture)) == yard()
    tile = '<object gid="1" type="crates" x="0" y="32" width="32" height="32"/>'
    assert read_map("yard", with_object(tile)).features[0] == Feature("crates", rectangle(0, 0, 2, 2))


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (
            with_object('<object id="9" template="a.tx" x="40" y="40"/>'),
            "object 9 at B2: it is made from a template",
        ),
        (with_object('<object id="9" name="Barn" x="40" y="40"/>'), "object 9 “Barn” at B2: it needs a Type"),
        (with_object('<object id="9" type="rock" x="9000" y="0"/>'), "object 9 at Z1: it is far off the table"),
        (YARD.replace(b"<map ", b'<!DOCTYPE map [<!ENTITY a "b">]><map '), "declares XML entities"),
        (YARD.replace(b'"places"', b'"palces"'), "called “places”. Is “palces” meant for it"),
        (b'<tileset name="town"/>', "it holds a tileset, not a map"),
        (b"", "is empty"),
    ],
    ids=["template", "no type", "far off", "entity", "layer", "tileset", "empty"],
)
def test_a_maps_mistake_is_named_with_its_object_and_square(file, message):
    with pytest.raises(Unreadable, match=message):
        read_map("yard", file)


PEBBLES = [Feature("rubble", rectangle(n / 10, 0, n / 10 + 1, 1)) for n in range(126)]


@pytest.mark.parametrize(
    ("map", "needs", "message"),
    [
        (yard(places=[Place("valut", (Point(1, 1),))]), [Need("vault")], "Is “valut” at A1 meant for it"),
        (yard(places=[Place("start", (Point(5, 5),))]), [Need("start")], "inside the building “Shed” at C3"),
        (yard([Feature("door", (Point(4, 6), Point(6, 6)), 0.4)]), NEEDS, "door at C4 leads nowhere: to the north"),
        (yard(PEBBLES), NEEDS, "corners in all, and the limit is 500"),
    ],
)
def test_a_map_that_would_not_play_is_refused(map, needs, message):
    with pytest.raises(Unreadable, match=message):
        map.check(needs)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("turn_limit", "turn_limt", "Line 11: unknown key “turn_limt”. Did you mean “turn_limit”"),
        ("turn_limit = 9", "turn_limit = 999", "Line 11, turn_limit: .* from 1 to 200"),
        ("\nturn = 3", "\ntrun = 3", "Line 19, events, item 2: unknown key “trun”. Did you mean “turn”"),
        ('at = "healer"', 'at = "heeler"', "Line 22, .* Did you mean “healer”"),
        ('at = "healer"', 'at = "Z40"', "Line 22, .* off the table"),
        ('names = ["Ma"]', 'nmaes = ["Ma"]', "Line 9, sides, item 2: .* Did you mean “names”"),
        ('"dentist"', '"dentst"', "Line 25, options: .* Did you mean “dentist”"),
        ('news = "Noon."', "", "Line 14, events, item 1: An event needs news"),
        ("open-range", "open-rnage", "Line 4, maps: .* Did you mean “open-range”"),
    ],
)
def test_a_scenarios_typo_gets_its_line_and_the_nearest_word(old, new, message):
    with pytest.raises(Unreadable, match=message):
        read_scenario("feud", FEUD.replace(old, new))


def test_a_scenario_as_people_type_it_is_saved_as_the_clean_one():
    typed = FEUD.replace('"western"', "Western").replace("healer =", "Healer =").replace('side = "h', 'side = "H')
    game = read_scenario("feud", 'command = "/gm campaign delete"\n' + typed.replace("open-range", "Open Range"))
    assert saved_scenario(save(game.scenario).decode()).scenario == read_scenario("feud", FEUD).scenario


def test_a_reward_that_nobody_could_take_is_refused():
    with pytest.raises(Unreadable, match="Line 5, reward: nobody in this game has money"):
        read_scenario("x", 'game="riot"\ntitle="A"\nbriefing="B"\nmaps=["quarantine-line"]\nreward={money=1}')


def test_every_force_setting_has_choices_and_an_edit_keeps_the_rest_of_the_file():
    assert all(one.choices for game in games().values() for one in scenario_edits.force_settings(game))
    feud = read_scenario("feud", FEUD)
    edited = scenario_edits.with_force(FEUD, feud, "extra coopers", "2")
    edited = scenario_edits.with_force(edited, read_scenario("feud", edited), "men", "1")
    scenario = read_scenario("feud", edited).scenario
    assert (scenario.events[0].arrive, scenario.events[1:]) == (2, feud.scenario.events)
    assert scenario.options == {"healer": "dentist", "men": 1} and "in a comment" in edited


ODD = ["", "0", "-1", "1e999", "nan", "9" * 30, "[]", "{}", "[[1]]", "true", "null", '"', "é", "group", "object", "1,"]


def mangled(text, dice):
    """Swap a few words or numbers for odd ones or for others of the file."""
    pieces = re.findall(r'"[^"\n]*"|[\w.-]+|.', text, re.DOTALL)
    words = [at for at, piece in enumerate(pieces) if len(piece) > 1 or piece.isdigit()]
    for at in dice.sample(words, dice.randint(1, 2)):
        odd = dice.choice(ODD)
        pieces[at] = dice.choice([odd, f'"{odd}"', pieces[dice.choice(words)]])
    return "".join(pieces)


@pytest.mark.parametrize("text", [YARD.decode(), YARD_AS_JSON, FEUD], ids=["tmx", "tmj", "toml"])
def test_fuzz_a_mangled_file_is_read_or_refused(text):
    dice, read, tries = random.Random(1), 0, 150
    for _ in range(tries):
        with suppress(Refusal):
            if text is FEUD:
                read_scenario("feud", mangled(text, dice))
            else:
                read_map("yard", mangled(text, dice).encode()).check(NEEDS)
            read += 1
    assert 0 < read < tries
