"""Whatever is pressed on a tracker gives a card that Discord takes, or a refusal, and the result can be settled."""

import os
import random

import pytest

from referee.games.settling import write_game
from referee.trackers import Tracker
from rules.catalog import careers, games
from rules.core import saves
from rules.core.dice import seeded
from rules.core.errors import Refusal
from rules.core.game import Entrant, Setup
from rules.core.saves import NamedList
from rules.core.tabletop import SET_UP, WORK_OUT, Moment, Stage, Tabletop
from rules.gangsters.table.raid import TableRaid
from rules.gangsters.table.robbery import TableRobbery
from rules.platoon.table import TableBattle
from rules.riot.table import TableRiot
from rules.western.table.gunfight import TableGunfight
from views.render import render
from views.tabletop import cards

GAMES = [
    (TableRobbery, "robbery", {"stars": 2, "gman": True, "stakeout": True, "extra_guards": 2}, 3),
    (TableRobbery, "jailbreak", {}, 2),
    (TableRobbery, "payroll", {}, 1),
    (TableRaid, "capture", {}, 1),
    (TableRaid, "capture", {"side": "gman"}, 1),
    (TableRiot, "riot", {"players": 2, "size": 48, "mood": "out-of-control"}, 2),
    (TableRiot, "gates", {}, 1),
    (TableGunfight, "gunfight", {"sides": 4, "men": 6, "gatling": "lawmen outlaws"}, 4),
    (TableBattle, "platoon", {"forces": "motorised"}, 2),
    (TableGunfight, "stagecoach", {}, 2),
]


def any_act(table, chance):
    page = cards.page_of(table)
    presses = [press for press in page.presses if press.act != WORK_OUT]
    picks = [pick for pick in page.picks if pick.items]
    if picks and (not presses or chance.random() < 0.7):
        pick = picks[-1] if chance.random() < 0.4 else chance.choice(picks)
        items = chance.sample(pick.items, chance.randint(1, min(3, pick.most)))
        return pick.act, [*map(str, pick.values), *(item.value for item in items)]
    press = chance.choice(presses)
    return press.act, [*map(str, press.values), *(chance.choice([one.value, "0", "2"]) for one in press.fields)]


def play_at_random(table, chance, dice, acts):
    for _ in range(acts):
        if cards.page_of(table).is_over:
            return
        try:
            attempt = table.do(*any_act(table, chance), chance.choice([None, [1, 6]]), dice)
            if attempt.due:
                render(cards.waiting_card(Tracker(1, 1, 1, table), attempt, attempt.due))
                table.go_on(None, dice)
        except Refusal:
            table.back()
        render(cards.tracker_card(Tracker(10**9, 10**4, 1, table)))


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_GAMES", "1"))))
@pytest.mark.parametrize(("kind", "scenario", "options", "people"), GAMES)
async def test_fuzz_a_tracker_and_its_form(kind, scenario, options, people, seed, monkeypatch):
    game, chance, dice = games()[scenario], random.Random(seed), seeded(seed)
    seats = game.roles(options)
    sheets = {seat.id: careers()[seat.career].create(seat.id.title(), dice) for seat in seats[:people] if seat.career}
    setup = Setup([Entrant(seat, seat.id in sheets, sheets.get(seat.id)) for seat in seats], options)
    table = Tabletop(seats=[], moments=[Moment(Stage.SET_UP, NamedList([kind.muster(scenario, setup, dice)]))])
    # A tracker's acts run on the event loop, where the boards' shapes must not be used.
    monkeypatch.setattr(type(table.game.final_state()), "map" if kind is TableGunfight else "board", None)
    if seed % 4 < 3:
        table.do(SET_UP, (), None, dice)
        play_at_random(table, chance, dice, 30 if seed == 0 else 120)
    table.open_form()
    play_at_random(table, chance, dice, 6)
    table.open_form()
    if kind is TableRobbery and not any(man.exit == "left" for man in table.game.bank.gang()):
        table.do("haul", ["0"], None, dice)
    if hasattr(table.game, "winner") and not table.game.winner:
        table.do("winner", [seats[0].side], None, dice)
    table.do(WORK_OUT, (), None, dice)

    table = saves.copy(table)
    render(cards.review_card(Tracker(1, 1, 1, table), ()))
    for seat in seats:
        if sheet := sheets.get(seat.id):
            career = careers()[seat.career]
            deeds = write_game(games()[table.game.scenario], table.game.final_state(), seat.id, career, sheet)
            assert deeds and career.score(saves.copy(sheet)) == sum(deed.points for deed in deeds)
            assert list(career.faults(sheet)) == []
