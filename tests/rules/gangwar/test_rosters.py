import io
import json
import zipfile
from contextlib import suppress

import pytest
from openpyxl import Workbook, load_workbook

from rules.core.dice import seeded
from rules.core.errors import Refusal
from rules.gangwar.founding import STYLES, ready_made
from rules.gangwar.importing import propose
from rules.gangwar.rosters import read_roster, roster_rows
from rules.gangwar.spreadsheets import as_csv, as_xlsx
from tests.mutants import mutants

PLAIN = 'Name,Type,XP,Gear\nZoë,leader,63,"laser rifle, sword"\nBrick,heavy,61,machine gun\nSkiv,kid,0,\n'
ROWS = [
    ["Name", "Type", "XP", "Gear"],
    ["Zoë", "leader", 63.0, "laser rifle\nsword"],
    ["Brick", "heavy", "6.1E+01", "machine gun"],
    ["Skiv", "kid", 0],
]
EXPECTED = [
    ("Zoë", "leader", 63, ["laser-rifle", "sword"]),
    ("Brick", "heavy", 61, ["machine-gun"]),
    ("Skiv", "kid", 0, []),
]


def workbook(*sheets):
    book, saved = Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def repacked(data, change):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet1.xml") else old.read(name))
    return saved.getvalue()


ORDINARY = {
    "plain": PLAIN.encode(),
    "windows": PLAIN.replace("\n", "\r\n").encode("cp1252"),
    "unicode text": PLAIN.replace(", ", " + ").replace(",", "\t").encode("utf-16"),
    "title, gaps and a total": f"Sump Rats, week 3\n\n{PLAIN}\n,,,\nTotal,,124,\n\nPainted by Ann\n".encode(),
    "semicolons and another order": (
        b"sep=;\n;WEAPON 1;Weapon 2; role ;NAME;Exp.;Notes\n;Laser Rifle;SWORD;Leader;Zo\xeb;63,0;x\n"
        b";Machine-gun;knife;HEAVY;Brick;61;\n;-;;Juve;Skiv;0;\n;;;;;124;\n"
    ),
    "workbook": workbook([["Sump Rats"], [], *ROWS, ["Total", None, "=SUM(C4:C6)"]]),
    "copied from a chat": f"```csv\n{PLAIN}```\n".encode(),
    "json whose whole numbers have points": json.dumps(
        [
            {"name": name, "type": kind, "xp": float(xp), "gear": [{"name": one, "qty": 1.0} for one in gear]}
            for name, kind, xp, gear in EXPECTED
        ]
    ).encode(),
    "second sheet": workbook([["Notes"]], ROWS),
    "a saved formula": repacked(
        workbook([*ROWS[:3], ["Skiv", "kid", "=1-1"]]), lambda xml: xml.replace(b"</f><v />", b"</f><v>0</v>")
    ),
}
REFUSED = {
    "Fighter 2 (xp): “lots”": b'[{"name": "A", "type": "leader"}, {"name": "B", "type": "kid", "xp": "lots"}]',
    "JSON file is damaged": b'{"gang": {"gangers": [',
    "damaged or cut short. Export": b'{"gang":' * 20_000,
    "no list of “gangers”": b'{"gang": {"gangers": [1]}}',
    "has 2 who are not dead": b"Name,Type,Dead\nA,leader,\nB,kid,no\nC,kid,TRUE",
    "Row 5, cell C5 (XP): “6l” is not a whole number": ("Title\n\n" + PLAIN.replace("61", "6l")).encode(),
    "cell C3 (XP): “1.234”": PLAIN.replace("61", "1.234").encode(),
    "cell D3 (Gear): Only a heavy": PLAIN.replace("heavy", "ganger").encode(),
    "cell B3 (Type): one leader too many": PLAIN.replace("heavy,61,machine gun", "leader,61,").encode(),
    "cell B5 (Type): this needs a type": f"{PLAIN}Mags,,,\n".encode(),
    "cell B6 (Type): “gangr”": f"{PLAIN}\nMags,gangr,,\n".encode(),
    "cell A4 (Name): there is already": PLAIN.replace("Skiv", "BRICK").encode(),
    "cell E2: “sword” has no heading": PLAIN.replace('"', "").encode(),
    "exactly one leader": PLAIN.replace("leader", "ganger").encode(),
    "cell C4 (XP): this formula has no saved value": workbook([*ROWS[:3], ["Skiv", "kid", "=1-1"]]),
    "headings Name and Type": b"",
    "3 to 20 fighters, and that roster has 23": (PLAIN + "".join(f"K{n},kid\n" for n in range(20))).encode(),
    "over 200 filled rows": (PLAIN + "x,kid\n" * 30_000).encode(),
    "256 kB at most": b"," * 256_001,
    "unpacks to over 2 MB": repacked(workbook(ROWS), lambda xml: xml + b" " * 3_000_000),
    "not as a spreadsheet saves one": repacked(workbook(ROWS), lambda xml: b"<!DOCTYPE a [<!ENTITY b 'c'>]>" + xml),
    "too many cells": repacked(workbook(ROWS), lambda xml: xml.replace(b"</row>", b"<c/>" * 30_000 + b"</row>")),
    "damaged or cut short": workbook(ROWS)[:900],
    "old .xls": b"\xd0\xcf\x11\xe0" + bytes(50),
}


@pytest.mark.parametrize("form", ORDINARY)
def test_a_roster_as_people_keep_it(form):
    fighters = read_roster(ORDINARY[form]).fighters
    assert [(one.name, one.kind, one.experience, one.gear) for one in fighters] == EXPECTED


@pytest.mark.parametrize("message", REFUSED)
def test_a_mistake_is_named(message):
    with pytest.raises(Refusal) as refusal:
        read_roster(REFUSED[message])
    assert message in str(refusal.value)


def test_a_damaged_roster_is_read_or_refused():
    book, read_well = workbook(ROWS), 0
    sheets = [repacked(book, lambda xml, seed=seed: next(mutants(xml, 1, seed))) for seed in range(20)]
    for data in (*mutants(PLAIN.encode(), 150), *mutants(book, 10), *sheets):
        with suppress(Refusal):
            propose(read_roster(data), "Rats", None, seeded(1))
            read_well += 1
    assert 0 < read_well < 180


def test_an_export_comes_back_whole_and_names_stay_text():
    fighters = ready_made("Rats", seeded(1)).fighters
    for member, name in zip(fighters, ("=1+1", "@sum", "-", "Total", 'A;"b",c', "007", "#N/A", "名前"), strict=False):
        member.name = name
    for member in fighters:
        member.id = 0
    fighters[0].skills, fighters[0].injuries, fighters[0].gear = ["shadow"], ["move", "move"], ["red-dot-sight"]
    fighters[2].notes = ["Frag grenades x2", "Flamer (hand, old)", "=1+1"]
    fighters[1].half, fighters[1].misses_game, fighters[1].shoot = "slow", True, 5
    text, book = as_csv(roster_rows(fighters)), as_xlsx({"Roster": roster_rows(fighters)})
    assert read_roster(text).fighters == read_roster(book).fighters == fighters
    assert b"\n'=1+1," in text
    assert {cell.data_type for cell in load_workbook(io.BytesIO(book)).active["A"]} == {"s"}


@pytest.mark.rule("gangwar.fighters")
def test_only_what_a_new_gang_could_buy_needs_no_gm():
    def objection(text, before=None):
        return propose(read_roster(text.encode()), "Rats", before, seeded(1)).objection

    assert propose(read_roster(PLAIN.encode()), "Rats", None, seeded(1)).after.credits == 1000 - 155 - 180 - 25
    for style in STYLES:
        assert not objection(as_csv(roster_rows(ready_made("Rats", seeded(2), style).fighters)).decode())
    assert "67 experience" in objection(PLAIN.replace("63", "67"))
    assert "rare goods" in objection(PLAIN.replace("sword", "mesh armour"))
    assert "characteristics" in objection("Name,Type,T\nA,leader,4\nB,kid,\nC,kid,")
    assert "costs 1,060" in objection(PLAIN + "".join(f"G{n},ganger,,shotgun\n" for n in range(10)))
    veterans = ready_made("Rats", seeded(2))
    veterans.games = 1
    assert "already fought" in objection(PLAIN, veterans)
