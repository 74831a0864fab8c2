"""Rosters as players of the published game have them."""

import json

from tests.cogs.gangwar.club import gang_of
from tests.table import reply, said

VETERANS = "Name,Type,T,Gear,XP\nAsh,leader,{},{},61\nBo,ganger,,,21\nCy,kid,,,0"


async def preview(table, text, **options):
    data = text if isinstance(text, bytes) else text.encode()
    return await table.slash(table.boss, "gang import", file=("roster.txt", data), **options)


async def imported(table, text):
    shown = await preview(table, text)
    words = said(shown)
    await table.press(table.boss, "Import", reply(shown))
    return words, await gang_of(table, table.boss)


async def test_an_export_with_other_names_dead_fighters_and_things_that_we_lack(table):
    def fighter(name, type, *gear, **more):
        return {"name": name, "type": type, "equipment": [{"name": one, "qty": "1"} for one in gear], **more}

    fighters = [
        fighter("Old Tom", "Leader", status="Dead"),
        fighter(
            "Ash", "Road Captain", "Lasgun", "Armour - Flak", "Fighting knife", "Heavy Stubber", skills=["Spring Up"]
        ),
        fighter("Bo", "Champion", "Lazer rifle", injuries=["Eye Injury"], status="In Recovery"),
        fighter("Cy", "Champion") | {"equipment": [{"name": "Stub Gun", "qty": 2}]},
        fighter("Di", "Champion", "Heavy Stubber"),
        fighter("Ed", "Ammo-jack", "Shotgun (solid, scatter)", "@everyone"),
    ]
    words, gang = await imported(table, json.dumps({"gang": {"gang_name": "Ash Rats", "gangers": fighters}}))
    assert [(one.name, one.kind, one.gear, one.notes) for one in gang.fighters] == [
        ("Ash", "leader", ["laser-rifle", "flak-vest"], ["Heavy Stubber", "Spring Up"]),
        ("Bo", "heavy", [], ["Lazer rifle", "Eye Injury"]),
        ("Cy", "ganger", ["revolver", "revolver"], []),
        ("Di", "heavy", ["machine-gun"], []),
        ("Ed", "ganger", ["shotgun"], ["@everyone"]),
    ]
    assert (gang.name, [one.name for one in gang.fit]) == ("Ash Rats", ["Ash", "Cy", "Di", "Ed"])
    for remark in ("dead or gone: Old Tom", "Lasgun as laser rifle", "Champion as heavy", "did you mean laser rifle?"):
        assert remark in words
    sheet = said(await table.slash(table.boss, "gang sheet"))
    assert "no effect: Heavy Stubber, Spring Up" in sheet and "@everyone" not in sheet + words


async def test_the_newer_editions_numbers_keep_their_chances(table):
    for roster in (
        'Name,Type,M,WS,BS,T,I,Ld\nAsh,Leader,5",2+,3+,4,3+,5+\nBo,Juve,6",5+,6+,3,4+,8+\nCy,Juve',
        "Name,Type,M,WS,BS,T,I,Ld,Cl,Wil,Int\nAsh,Leader,5,2,3,4,3,5,5,5,5\nBo,Juve,6,5,6,3,4,8,8,8,8\nDi,Juve",
    ):
        words, gang = await imported(table, roster)
        numbers = [
            (one.move, one.fight, one.shoot, one.toughness, one.initiative, one.leadership) for one in gang.fighters
        ]
        assert numbers[:2] == [(5, 5, 4, 4, 4, 9), (6, 2, 1, 3, 3, 6)]
        assert "newer edition" in words


async def test_not_applicable_keeps_what_a_veteran_has_and_every_change_is_shown(table):
    await imported(table, VETERANS.format(4, "sword"))
    assert "n/a keeps" in said(await preview(table, VETERANS.format("n/a", "N/A")))
    words = said(await preview(table, VETERANS.format("#N/A", '"sword, n/a, maul"')))
    assert "Ash: gains maul." in words and "no change to Toughness" in words and "no effect" not in words
    assert "Ash: Toughness 4 → 3; loses sword." in said(await preview(table, VETERANS.format("", "none")))


async def test_a_guessed_encoding_is_named(table):
    roster = VETERANS.format(3, "").replace("Ash", "Zoë")
    assert "read as Windows-1252" in said(await preview(table, roster.encode("cp1252")))
    assert "UTF-8" not in said(await preview(table, roster))


async def test_a_preview_too_long_for_a_message_comes_whole_in_files(table):
    rows = [f"F{n},{'kid' if n else 'leader'},{'; '.join(f'Trinket {n}.{k}' for k in range(31))}" for n in range(20)]
    shown = reply(await preview(table, "\n".join(["Name,Type,Gear", *rows])))
    roster, changes = [await file.read() for file in shown.attachments]
    assert b"Trinket 19.29" in roster and b"30 notes at most: Trinket 0.30" in changes
