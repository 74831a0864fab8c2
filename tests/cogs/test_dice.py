from tests.table import GALLERY, menus, parts, reply, said


def first_line(result):
    return said(result).splitlines()[0].strip("*")


async def test_roll_ends_its_first_line_with_the_total(table):
    result = await table.slash(table.ann, "roll", expression="2d6×$100 # at the guard", dice="3,4")
    assert first_line(result) == "at the guard: 2d6×$100 = 700"
    assert "2d6: 3, 4 → 7" in said(result)
    assert not reply(result).ephemeral
    assert reply(await table.slash(table.ann, "roll", expression="d6", private=True)).ephemeral


async def test_a_bad_roll_is_refused_in_private(table):
    for options, cause in [
        ({"expression": "1" * 201}, "limit is 200"),
        ({"expression": "2d6", "dice": "3"}, "Too few"),
    ]:
        result = await table.slash(table.ann, "roll", **options)
        assert cause in said(result) and reply(result).ephemeral


async def test_a_long_roll_is_summed_up_and_not_cut_off(table):
    lines = said(await table.slash(table.ann, "roll", expression="1000d6")).splitlines()
    tally = [map(int, part.split(" ×")) for part in lines[1].removeprefix("1000d6: ").split(" → ")[0].split(", ")]
    assert lines[0] == f"**1000d6 = {sum(face * times for face, times in tally)}**"
    for expression in ("1000d1000", "*".join(["d999"] * 40), "+".join(["20d9"] * 40), "+".join(["125d20kh99"] * 8)):
        text = said(await table.slash(table.ann, "roll", expression=expression))
        assert "…" not in text and len(text) < 2000


async def test_the_other_reading_is_offered_for_the_same_dice(table):
    result = await table.slash(table.ann, "roll", expression="10d6+1>=4", dice="1 1 1 3 3 3 5 5 6 6")
    assert first_line(result).endswith("= 1") and "one test of the total" in said(result)
    again = await table.press(table.ann, "Count dice", reply(result))
    assert first_line(again).endswith("= 7") and "The same dice." in said(again)
    many = reply(await table.slash(table.ann, "roll", expression="90d6+1>=4"))
    assert "at or over 3" in said(await table.press(table.ann, "Roll anew", many))
    odds = reply(await table.slash(table.ann, "odds", expression="2d6 vs 8"))
    assert "1: 41.67%" in said(await table.press(table.ann, "Total 8 or more", odds))


async def test_several_rolls_and_marked_dice(table):
    result = await table.slash(table.ann, "roll", expression="scatter; 2d6r1 inches", dice="2 3 1 4 5")
    assert first_line(result).endswith("= 3 o'clock, 9") and "1 rerolled once (5)" in said(result)
    assert "Too many" in said(await table.slash(table.ann, "roll", expression="scatter", dice="5 3"))
    text = said(await table.slash(table.ann, "odds", expression="scatter; 2#2d6"))
    assert "Hit: 33.33% (1/3)" in text and "3 o'clock: 5.56% (1/18)" in text and "average 7" in text
    assert "Misfire: 16.67%" in said(await table.slash(table.ann, "odds", expression="artillery"))
    assert "average 2," in said(await table.slash(table.ann, "odds", expression="½d6"))


async def test_a_note_stays_text(table):
    message = reply(await table.slash(table.ann, "roll", expression="d6 # @everyone [a](http://b)"))
    assert "@everyone" not in message.content and "http://" not in message.content


async def test_table_gives_the_row_first_and_the_modifier_goes_on_the_value(table):
    options = {"name": "reaction.tests.leader-lost", "dice": "4 5"}
    assert first_line(await table.slash(table.ann, "table", value=4, **options)) == "Duck back"
    assert first_line(await table.slash(table.ann, "table", value=4, modifier=-1, **options)) == "Retire"
    assert "needs a value" in said(await table.slash(table.ann, "table", **options))


async def test_a_rule_with_many_tables_asks_which_and_then_for_the_value(table):
    asked = reply(await table.slash(table.ann, "table", name="reaction.tests", private=True))
    asked = reply(await table.pick(table.ann, "reaction.tests.leader-lost", asked))
    rolled = await table.pick(table.ann, "6", asked)
    assert first_line(rolled) == "Carry on"
    assert reply(rolled).ephemeral


async def test_a_rule_with_no_table_shows_its_numbers(table):
    text = said(await table.slash(table.ann, "table", name="gangsters.weapons"))
    assert "no table to roll on" in text and "Tommy gun: range 24" in text


async def test_tables_are_suggested_despite_typos(table):
    suggested = await table.ann.autocomplete(table.channel, "table", "name", "recieved fier")
    assert suggested[0]["value"] == "reaction.tests.received-fire"
    assert await table.ann.autocomplete(table.channel, "odds", "expression", "2d6") == []


async def test_odds_of_dice_are_exact_and_charted(table):
    result = await table.slash(table.ann, "odds", expression="2d6", value=8)
    assert "8 or more: 41.67% (5/12)" in said(result) and "7: 16.67% (1/6)" in said(result)
    assert any(part["type"] == GALLERY for part in parts(reply(result)))
    assert "too big" in said(await table.slash(table.ann, "odds", expression="1000d1000"))


async def test_many_totals_come_as_a_file(table):
    message = reply(await table.slash(table.ann, "odds", expression="d100", modifier=1))
    rows = (await next(file for file in message.attachments if file.filename == "odds.csv").read()).splitlines()
    assert (len(rows), rows[1], rows[-1]) == (101, b"2,0.01,1", b"101,0.01,0.01")


async def test_odds_of_a_table_follow_the_value_that_is_picked(table):
    result = await table.slash(table.ann, "odds", expression="leader lost")
    assert "Rep 4" in said(result) and "0: Retire · 11.11% (1/9)" in said(result)
    assert menus(reply(result))
    assert "0: Retire · 25% (1/4)" in said(await table.pick(table.ann, "3", reply(result)))


async def test_a_row_that_leads_to_another_table_is_followed_there(table):
    async def rolled(name, dice, **options):
        return await table.slash(table.ann, "table", name=name, dice=dice, **options)

    assert first_line(await rolled("western.wounds", "5 5")) == "Hit location: Chest · A hit in the chest: Dead"
    assert first_line(await rolled("western.wounds", "4 1", modifier=1)).endswith("chest: Graze")
    assert first_line(await rolled("gangsters.driver-fire", "5 6 1 6", value=4)).endswith("Skids")
    assert "passed over: 1." in said(await rolled("riot.table", "1 1"))
    stopped = reply(await rolled("western.wounds", "6"))
    assert "A hit in the head" in said(await table.press(table.ann, "Roll on", stopped))
    stopped = reply(await rolled("gangsters.shoot-vehicle", "6 6", value=2))
    assert "needs a value: the number to roll against (Rep)" in said(await table.press(table.ann, "Roll on", stopped))
    assert "riot.runners" in said(await table.press(table.ann, "Read", reply(await rolled("riot.watch", "5"))))


async def test_odds_follow_a_table_into_the_next(table):
    # Dead is 1 face of the belly's, 2 of the chest's and 3 of the head's.
    assert "Dead · 16.67% (1/6)" in said(await table.slash(table.ann, "odds", expression="western.wounds"))
