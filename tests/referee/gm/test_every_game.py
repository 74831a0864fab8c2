"""The GM's hands work in every game and on every kind of sheet that the catalog has."""

from contextlib import suppress

import pytest

from models.games import GameRow
from referee.games import lobby
from referee.gm import acts, fields
from referee.gm.corrections import SetField
from referee.ledger import amending
from rules.catalog import careers, games
from rules.core import saves
from rules.core.dice import VerifiableDice, secret_from
from rules.core.errors import Illegal, Refusal
from rules.core.geometry import Point
from rules.core.play import Play
from rules.gangsters.career import Stage, stand_trial
from rules.gangsters.job import Crimes
from tests.table import one_game_a_career, reply, said, words
from views.gm.probe import ViewProbe
from views.presenter import presenters


def pieces(game):
    with game.rulebook.in_force():
        return {piece.id: piece for piece in game.game.pieces(game.state)}


@pytest.mark.parametrize("scenario", one_game_a_career())
async def test_figures_are_moved_added_and_removed_and_the_game_rewinds(table, gm, scenario):
    await lobby.open_game(table.referee, table.caller(table.ann), scenario, {}, None)
    for _ in range(12):
        start = await table.game()
        mine = [
            one for one in pieces(start).values() if one.at and one.side == start.state.side_of(start.decision.seat)
        ]
        if mine:
            break
        await gm("game act")
    piece, figure = mine[0], f"#{mine[0].id}"
    assert figure in [offer["value"] for offer in await gm.offered("figure move", "figure", figure)]
    logged, middle = len(await gm.audit()), start.game.board(start.state).size / 2
    to = Point(*(value + (4 if value < middle else -4) for value in (piece.at.x, piece.at.y)))

    assert "moved" in await gm("figure move", figure=figure, square=to.square)
    assert pieces(await table.game())[piece.id].at != piece.at
    assert "added" in await gm("figure add", like=figure, name="Extra", square=piece.at.square)
    (extra,) = [one for one in pieces(await table.game()).values() if "Extra" in one.name]
    assert extra.side == piece.side and extra.at
    assert "removed" in await gm.sure("figure remove", figure="extra")
    left = pieces(await table.game()).get(extra.id)
    assert left is None or left.at is None
    assert len(await gm.audit()) == logged + 3

    for _ in range(3):
        await gm.sure("game rewind")
    assert (await table.game()).state == start.state
    assert "acted for" in await gm("game act")


def looks(game, state):
    presenter = presenters()[game.name]
    return presenter.roster(state), presenter.scene(state).tokens


def healing_shows(game, state, some):
    play = Play(saves.copy(state), VerifiableDice(b"heal"))
    for piece in some:
        with suppress(Illegal):
            game.heal_piece(play, piece.id)
    return looks(game, play.state) != looks(game, state)


def first_casualty(game):
    """A game of the bot's, as soon as healing one of its figures would show; and that figure."""
    for seed in range(40):
        play = game.set_up(game.bots_only({}), VerifiableDice(secret_from("heal", seed)))
        while decision := play.advance():
            state, every = play.state, game.pieces(play.state)
            if healing_shows(game, state, every):
                return state, next(piece for piece in every if healing_shows(game, state, [piece]))
            play.answer(game.suggest(play.state, decision))
    raise AssertionError("healing never changed anything")


@pytest.mark.parametrize("scenario", one_game_a_career())
async def test_a_hurt_figure_is_healed(table, gm, scenario):
    state, piece = first_casualty(games()[scenario])
    await lobby.open_game(table.referee, table.caller(table.ann), scenario, {}, None)
    async with table.referee.write(table.guild.id) as session:
        row = await session.get_one(GameRow, 1)
        row.state, row.status, row.open_in = saves.save(state).decode(), "playing", table.channel.id
        for seat in row.seats:
            seat.holder, seat.user_id, seat.character_id = "person", table.ann.id, None
    assert "healed" in await gm("figure heal", figure=f"#{piece.id}")
    (act,) = await gm.audit()
    assert (
        looks(games()[scenario], (await table.game()).state) != looks(games()[scenario], state)
        and act.before != act.after
    )
    assert "unhurt already" in await gm("figure heal", figure=f"#{piece.id}")


@pytest.mark.parametrize("scenario", ["robbery", "giant-killer", "gunfight"])
async def test_a_finished_game_rewinds_with_its_careers(table, gm, scenario):
    await lobby.open_game(table.referee, table.caller(table.ann), scenario, {}, None)
    before, start = await gm.sheets(), await table.game()
    await gm.sure("game end", play_out=True)
    assert await gm.sheets() != before
    await gm.sure("game rewind")
    assert await gm.sheets() == before and (await table.game()).state == start.state


async def test_g_men_in_hiding_show_on_the_gms_board_and_nowhere_else(table, gm):
    await table.slash(table.ann, "capture start", side="gangster", opponent=table.bob)
    await table.press(table.bob, "Join")
    for _ in range(5):
        game = await table.game()
        seen = game.game.pieces(game.view(None))
        if hidden := [piece for piece in pieces(game).values() if piece.at and piece not in seen]:
            break
        await gm("game act")
    agent = hidden[-1]
    (file,) = reply(await table.slash(table.boss, "gm game board")).attachments[:1]
    assert f"#{agent.id} {agent.name} ({agent.side}) {agent.at.square}" in (await file.read()).decode()
    told = await gm("figure move", figure=f"#{agent.id}", square=hidden[0].at.square)
    assert "a hidden figure" in told and "hidden → hidden" in told and agent.name not in words(table.panel())


async def test_a_slip_with_a_figure_says_what_is_wrong(table, darts, gm):
    await darts()
    before = await table.game()
    assert "no figure called" in await gm("figure move", figure="Nobody", square="B2")
    assert "no figure #9" in await gm("figure remove", figure="9")
    assert "off the table" in await gm("figure move", figure="Blue", square="X20")
    assert "Nobody gets hurt" in await gm("figure heal", figure="Blue")
    assert await table.game() == before and await gm.audit() == []


@pytest.fixture(params=careers())
async def sheet(request, table):
    async with amending(table.referee, table.caller(table.ann)) as ledger:
        return (await ledger.create(request.param, "Dan")).sheet


async def test_every_number_on_a_sheet_can_be_corrected(gm, sheet):
    numbers = [field for field in fields.fields(sheet) if type(field.value) is int and len(field.path) == 1]
    assert numbers
    if hasattr(sheet, "raids"):
        await gm("character set", character="Dan", field="raids", value="5")
        numbers = [field._replace(value=5) if field.key == "raids" else field for field in numbers]
    for field in numbers:
        assert field.key in [
            one["value"] for one in await gm.offered("character set", "field", field.key, character="Dan")
        ]
        for value in (field.value + 1, field.value - 1):
            if "corrected" in await gm("character set", character="dan", field=field.label, value=str(value)):
                break
        assert getattr((await gm.sheets())[0], field.key) == value
    for command, names in {"notoriety": ["notoriety"], "cash": ["cash", "credits", "money"]}.items():
        (old,) = await gm.sheets()
        told = await gm(f"character {command}", character="Dan", by=2)
        if name := next((name for name in names if hasattr(old, name)), None):
            assert getattr((await gm.sheets())[0], name) == getattr(old, name) + 2
        else:
            assert f"has no {command}" in told


async def test_nonsense_in_any_field_is_refused_or_leaves_a_sheet_that_opens(table, gm, sheet):
    boss = table.caller(table.boss)
    for field in [field for field in fields.fields(sheet) if field.key not in ("name", "fate")][:12]:
        for value in ("gibberish", "-9" + "9" * 20):
            with suppress(Refusal):
                await acts.perform(table.referee, boss, SetField("#1", field.key, value), ViewProbe())
                assert type(field.value) is not int
    assert len(await gm.sheets()) == 1


async def test_a_crew_gains_and_loses_a_member(gm, sheet):
    crew = next((name for name in ("crew", "fighters") if hasattr(sheet, name)), None)
    told = await gm("character add", character="Dan", name="Knuckles")
    if crew is None:
        assert "has no crew" in told
        return
    assert getattr((await gm.sheets())[0], crew)[-1].name == "Knuckles", told
    await gm.sure("character remove", character="Dan", name="knuckles")
    assert await gm.sheets() == [sheet]


async def test_a_death_is_set_and_taken_back(table, gm, sheet):
    await gm.sure("character death", character="Dan")
    assert (await gm.sheets())[0].fate == "killed"
    await gm("character revive", character="Dan", why="he had cover")
    assert await gm.sheets() == [sheet]
    assert "he had cover" in said(await table.slash(table.bob, "campaign history"))


async def test_a_character_cannot_die_in_mid_game_or_come_back_beside_his_successor(table, darts, gm):
    await darts()
    assert "game under way keeps" in await gm("character set", character="#1", field="wins", value="3")
    assert "still going" in await gm("character death", character="#1")
    await table.play_out()
    await gm.sure("character death", character="#1")
    await darts()
    assert "End that career first" in await gm("character revive", character="#1")


async def test_a_verdict_is_given_changed_and_quashed(table, gm):
    async with amending(table.referee, table.caller(table.ann)) as ledger:
        await ledger.create("gangster", "Dan")
        await ledger.create("commander", "Daniel")
    assert "never stands trial" in await gm("character verdict", character="Daniel", verdict="executed")
    assert "nothing to acquit" in await gm("character verdict", character="Dan", verdict="acquitted")
    await gm("character set", character="Dan", field="stage", value="trial")
    await gm("character set", character="Dan", field="murders", value="2")

    async def record():
        dan = (await gm.sheets())[0]
        return dan.fate, dan.convictions, dan.stage, dan.crimes.murders

    await gm.sure("character verdict", character="Dan", verdict="executed")
    assert await record() == ("executed", 1, "bank", 0)
    assert "verdict: executed → imprisoned" in await gm("character verdict", character="Dan", verdict="imprisoned")
    assert await record() == ("imprisoned", 1, "bank", 0)
    await gm("character verdict", character="Dan", verdict="acquitted")
    assert await record() == ("", 0, "bank", 0)
    await table.slash(table.ann, "robbery start")
    assert len(await gm.sheets()) == 2 and (await table.game()).status == "playing"


async def test_a_verdict_cuts_short_a_trial_that_is_being_heard(table, gm):
    async with amending(table.referee, table.caller(table.ann)) as ledger:
        dan = (await ledger.create("gangster", "Dan")).sheet
        dan.stage, dan.crimes = Stage.TRIAL, Crimes(assaults=3)
        stand_trial(dan, ledger.dice, 1)
    await gm("character verdict", character="Dan", verdict="acquitted")
    (dan,) = await gm.sheets()
    assert (dan.stage, dan.trial) == (Stage.BANK, None)


async def test_a_figure_that_is_put_in_a_taken_square_says_where_it_went(table, gm):
    await table.ann.slash(table.channel, "platoon start")
    first, second = list(pieces(await table.game()).values())[:2]
    wanted = second.at.square
    for command, options in (("move", {"figure": f"#{first.id}"}), ("add", {"like": f"#{first.id}", "name": "Extra"})):
        assert f"({wanted} is taken)" in await gm(f"figure {command}", square=wanted, **options)
        now = pieces(await table.game())
        placed = now[first.id if command == "move" else max(now)]
        assert f"{wanted} is taken, so {placed.name} goes to {placed.at.square} instead." in words(table.panel())
