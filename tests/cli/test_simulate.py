import json

import pytest
from PIL import Image
from rich.text import Text

from rules.catalog import games
from tests import toy
from tests.cli.terminal import notorious


@pytest.fixture(autouse=True)
def darts(monkeypatch):
    monkeypatch.setattr(toy.DartsGame, "variants", {"two-on-one": {"partner": True}})
    monkeypatch.setattr(toy.DartsGame, "measures", lambda _, state: {"red's total": state.totals["red"]})
    with toy.installed():
        yield


def results(*arguments):
    code, out, err = notorious("simulate", *arguments, "--json")
    assert code == 0, err
    return json.loads(out)


def test_json_counts_every_game_once_and_averages_the_measures():
    report = results("darts", "--games", 300, "--compare")
    partnered = report["variants"]["two-on-one"]
    assert report["games"] == sum(report["outcomes"].values()) == sum(partnered["outcomes"].values()) == 300
    # Three dice average 10.5, and six 21.
    assert report["measures"] == {"turns": 3, "red's total": pytest.approx(10.5, abs=0.6)}
    assert partnered["measures"]["red's total"] == pytest.approx(21, abs=0.9)


def test_a_seed_repeats_and_another_differs():
    first, again, other = (results("darts", "--seed", seed) for seed in (7, 7, 8))
    assert first == again
    assert first["measures"] != other["measures"]


def test_the_table_compares_the_variants_and_gives_the_speed():
    report = results("darts", "--games", 50, "--compare")
    code, out, _ = notorious("simulate", "darts", "--games", 50)
    rows = {line.split("  ")[1].strip(): line.split() for line in out.splitlines() if line.startswith("  ")}
    assert code == 0
    assert rows["Outcome"] == ["Outcome", "standard", "two-on-one"]
    assert rows["red wins"][2::2] == [str(r["outcomes"]["red wins"]) for r in (report, *report["variants"].values())]
    assert "games a second" in out


@pytest.mark.parametrize("words", [["two-on-one"], ["Two on One"], ["DARTS", "--variant", "two_on_one"]])
def test_a_variant_is_found_as_people_type_it(words):
    report = results(*words, "--games", 1)
    assert (report["scenario"], report["variant"]) == ("darts", "two-on-one")


def test_narration_tells_one_game_and_leaves_json_readable():
    code, out, err = notorious("simulate", "darts", "--narrate", "--json")
    assert (code, json.loads(out)["games"]) == (0, 1)
    assert (err.count("throws"), err.count("Turn "), err.count("Game over")) == (6, 3, 1)


@pytest.mark.parametrize(("name", "more"), [("chart.png", []), ("Chart.JPG", ["--no-compare"])])
def test_a_chart_is_saved(tmp_path, name, more):
    assert notorious("simulate", "darts", "--games", 5, "--chart", name, *more).code == 0
    with Image.open(tmp_path / name) as image:
        assert image.width >= 800


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "darts (two-on-one)"),
        (["dartz"], "Did you mean darts?"),
        (["darts", "--variant", "blind"], "Choose from two-on-one"),
        (["darts", "--variant", "?"], "Choose from two-on-one"),
        (["darts", "--games", 0], "--games"),
        (["darts", "--chart", "chart.doc"], "End its name with .png"),
        (["darts", "--chart", "nowhere/chart.png"], "no folder nowhere"),
    ],
)
def test_a_slip_is_explained_before_any_game_is_played(words, message):
    code, out, err = notorious("simulate", *words)
    assert (bool(code), out) == (True, "")
    assert message in Text.from_ansi(err).plain


def test_a_variant_of_two_games_is_ambiguous(monkeypatch):
    twin = toy.DartsGame()
    twin.name = "skittles"
    monkeypatch.setitem(games(), "skittles", twin)
    assert "a variant of darts and skittles" in notorious("simulate", "two-on-one").err


@pytest.mark.parametrize("scenario", games())
def test_every_scenario_can_be_simulated_and_told(scenario):
    code, out, _ = notorious("simulate", scenario, "--narrate")
    assert code == 0
    assert "Game over" in out


def test_options_play_the_same_games_as_the_variant_that_sets_them():
    def measures(*arguments):
        return results("riot", "--games", 1, *arguments)["measures"]

    by_variant = measures("--variant", "gunfire", "--option", "size=20")
    assert measures("--option", "Tactic = gunfire", "--option", "size=20") == by_variant
    assert measures("--variant", "hold", "--option", "size=20") != by_variant
    assert measures("--variant", "hold", "--option", "tactic=gunfire", "--option", "size=20") == by_variant


@pytest.mark.parametrize(
    ("scenario", "options", "message"),
    [
        ("riot", ["sise=20"], "Did you mean size? Choose from players, size, mood"),
        ("riot", ["size"], "needs a value"),
        ("riot", ["size=9000"], "size"),
        ("riot", ["mood=cheerful"], "cheerful"),
        ("riot", ["size=20", "size=21"], "given twice"),
        ("darts", ["size=20"], "It has none"),
    ],
)
def test_a_bad_option_is_refused_before_any_game_is_played(scenario, options, message):
    code, out, err = notorious("simulate", scenario, *(f"--option={option}" for option in options))
    assert (code, out) == (1, "")
    assert message in err
