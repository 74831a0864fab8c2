"""Whole games at a real table, from the set-up to the career. Each number follows from the typed dice by the rules."""

from tests.cogs.seasons.club import Club
from tests.cogs.tabletop.player import Player
from tests.table import reply, said, words


async def test_a_whole_robbery_with_typed_dice(table):
    ann = Player(table, table.ann)
    await ann.slash("gangster create", name="Lefty")
    await ann.slash("robbery turn", dice="2 3 5 1 1")
    assert ann.first_line == "1 more die is due now" and "7 vehicles are parked along its right side" in ann.card
    await ann.type("6 2 1 3 4")
    assert "spot 6" in ann.card and 'Teller 2 has customers at 4"' in ann.card
    assert "someone else's table" in said(await table.press(table.bob, "Hold it up"))

    await ann.press("Hold it up", dice="1 2 3 4 5")
    assert ann.first_line == "3 more dice are due now" and "3 successes" in ann.card
    await ann.type("1 3 1 6")
    assert "Teller 1 pays in 1; Teller 2 pays in 2; the vault opens in 2" in ann.card and "passed over: 6" in ann.card
    await ann.press("Next turn", dice="6 2")
    assert ann.first_line == "Turn 1 · nobody has the Rep to act" and "Teller 1 pays in 1" in ann.card
    await ann.press("Back")
    await ann.press("Next turn", dice="2 1 3 4")
    await table.restart()
    await ann.press("Next turn", dice="2 1 5 5")
    await ann.press("Empty the vault: 3 men")
    assert "$13,700" in ann.card

    await ann.press("Next turn", dice="3 4 1 2 3 6 6")
    assert ann.first_line == "Turn 3 · active: the gang" and '1 pulls up 11" from the door' in ann.card
    await ann.pick("Pick from the gang", "Lefty")
    await ann.pick("Pick from the others", "Officer Doyle")
    await ann.pick("What happens", "Lefty shoots Officer Doyle: in the open")
    await ann.type("6 2 2 1")
    assert "Officer Doyle is killed" in ann.card

    await ann.slash("robbery result")
    assert "$13,700" in ann.card and "1 murder, 1 assault" in ann.card
    await ann.press("Work it out")
    await ann.type("1 1 1 1 6")
    assert (await ann.sheet("gangster")).notoriety == 0
    await ann.press("Confirm")
    sheet = await ann.sheet("gangster")
    assert (sheet.notoriety, sheet.cash, sheet.banks, len(sheet.crew)) == (2, 13_700 // 6 + 2, 1, 4)
    assert (sheet.stage, sheet.crimes.murders, sheet.crimes.assaults) == ("long arm", 1, 1)
    assert "Long Arm" in said(await ann.slash("robbery turn"))

    saved = table.panel()
    await ann.slash("gangster heat", dice="2 5")
    assert (await ann.sheet("gangster")).notoriety == 3
    assert "set overwrite on /initiative undo" in said(await table.press(table.ann, "Take back", saved))
    await table.press(table.ann, "Yes", reply(await ann.slash("initiative undo", overwrite=True)))
    sheet = await ann.sheet("gangster")
    assert (sheet.notoriety, sheet.cash, sheet.stage, len(sheet.crew)) == (0, 0, "bank", 5)


async def test_a_whole_riot_with_typed_dice(table):
    ann = Player(table, table.ann)
    await ann.slash("officer create", name="Frank")
    await ann.slash("riot turn", dice="3 2")
    assert ann.first_line == "60 more dice are due now" and "3 rounds" in ann.card
    await ann.type("4 4 6 " * 2 + "1 1 1 " * 18)
    assert "Rioter, Rep 4, missile: #1, #2" in ann.card and "Mob Rep 3, Defiant" in ann.card

    await ann.press("End the turn", dice="1 2")
    assert ann.first_line == "Turn 2 · active: the mob, then the police"
    await ann.press("The mob acts", dice="1 2")
    await ann.press("The mob throws", number="2", dice="6 5 4 1 2")
    assert "Rioter 1 at Frank: 1 hit" in ann.card and "Frank is knocked down and stunned" in ann.card
    await ann.type("1 1")
    assert "The riot is on" in ann.card

    await ann.pick("Pick from the police", "Kowalski")
    await ann.pick("Pick from the mob", "Protester 3")
    await ann.pick("What happens", "Kowalski fights")
    await ann.type("1 1 1 4 4 4 4  6 6 6  3")
    assert "Out of the fight: #3" in ann.card
    await ann.press("Tear gas", caught="19")
    assert "2 rounds" in ann.card
    await ann.press("End the turn", dice="6 6")
    assert ann.first_line == "The riot is over"

    await ann.press("Result")
    assert "The mob struck first. Arrests: 1" in ann.card and "hurt, provoked: 1" in ann.card
    await ann.press("Work it out")
    await ann.press("Confirm")
    sheet = await ann.sheet("officer")
    assert (sheet.merit, sheet.mobs_broken, sheet.arrests, sheet.injured, sheet.unprovoked) == (10 + 1, 1, 1, 1, 0)


async def test_a_raid_needs_both_players_and_leads_to_the_trial(table):
    ann, bob = Player(table, table.ann), Player(table, table.bob)
    await ann.slash("gangster create", name="Lefty")
    await bob.slash("capture turn", side="gman", opponent=table.ann)
    await bob.press("Next turn")
    await bob.press("Result")
    await bob.pick("Pick from the gang", "Lefty")
    await bob.pick("What became", "Arrested")
    await bob.press("Crimes of Lefty", murders="2", assaults="0")
    await bob.press("Work it out")
    assert ann.first_line == "The G-Men win: Lefty is taken alive."
    await bob.press("Confirm")
    assert (await ann.sheet("gangster")).stage == "bank"
    await ann.press("Confirm")
    sheet = await ann.sheet("gangster")
    assert (sheet.stage, sheet.crimes.murders, sheet.notoriety) == ("trial", 2, 0)

    assert "Too few dice" in said(await ann.slash("gangster trial", dice="1 6 6"))
    await ann.slash("gangster trial", dice="1  1 6 3 3  1 1")
    assert (await ann.sheet("gangster")).fate == "imprisoned"
    lawman = await bob.sheet("gman")
    assert (lawman.raids, lawman.convicted) == (1, 1)


async def test_a_result_settles_a_fixture_and_a_gm_can_take_it_back(table):
    club, ann = Club(table), Player(table, table.ann)
    await club.start(table.boss, table.ann)
    await ann.slash("robbery result")
    assert "A friendly" in ann.card
    await ann.press("Discard")
    await ann.press("Discard it")
    await club.choose(table.ann)
    await club.choose(table.boss)
    assert "/robbery turn" in words(club.posts("the fixtures")[-1])
    assert "enter how it went with /robbery result" in said(await ann.slash("season show"))
    board = (await club.shown()).games[(await club.fixture_of(table.ann)).id]

    await ann.slash("robbery result")
    assert "a season’s fixture" in ann.card
    await ann.press("Haul", haul="$6,000")
    await ann.press("Work it out")
    await table.press(table.boss, "Confirm")
    fixture, shown = await club.fixture_of(table.ann), await club.shown()
    her = shown.contender_of(table.ann.id).id
    assert her in fixture.result.winners and fixture.result.points[her] >= 1 and fixture.id not in shown.channels
    assert (await ann.sheet("gangster")).banks == 1 and fixture.result.haul[her] == 6000

    await table.press(table.boss, "Yes", reply(await table.press(table.boss, "Take back")))
    fixture, shown = await club.fixture_of(table.ann), await club.shown()
    assert fixture.result is None and shown.games[fixture.id] != board and fixture.id in shown.channels
    assert (await ann.sheet("gangster")).banks == 0

    async def enter(haul):
        await ann.slash("robbery result")
        await ann.press("Haul", haul=haul)
        await ann.press("Work it out")
        await table.press(table.boss, "Confirm")

    await enter("6000")
    await club.advance()
    await table.press(table.boss, "Yes", reply(await table.slash(table.boss, "initiative undo", overwrite=True)))
    await enter("600")
    closed_round, again = (await club.season()).fixture(fixture.id)
    assert closed_round.is_closed and again.result.haul[her] == 600 and again.result.is_followed_up
