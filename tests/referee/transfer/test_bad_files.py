import io
import json
import random
import unicodedata
import zipfile

import pytest

from referee.ledger import amending
from referee.transfer import files
from referee.transfer.checking import check
from rules.core.errors import Unreadable
from tests.referee.transfer.copies import begin, everything, exported, upload
from tests.table import buttons, reply, said
from views.gm.probe import ViewProbe


@pytest.fixture
async def good(table, darts):
    async with amending(table.referee, table.caller(table.ann)) as ledger:
        await ledger.create("thrower", "Zoë")
    await darts(blue=table.bob)
    await table.play_out()
    await darts(blue=table.bob)
    await table.suggested()
    return await exported(table)


def zipped(*parts):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts:
            archive.writestr(name, data)
    return packed.getvalue()


def changed(data, path, value):
    document = inner = json.loads(data)
    *way, last = [
        int(step) if str(step).isdigit() else step for step in (path.split(".") if isinstance(path, str) else path)
    ]
    for step in way:
        inner = inner[step]
    inner[last] = value(inner[last]) if callable(value) else value
    return json.dumps(document).encode()


async def test_a_bad_file_is_refused_by_its_cause_and_nothing_changes(table, good):
    deep = b"[" * 100_000 + b"]" * 100_000
    cases = [
        (b" \n", "empty"),
        (good[: len(good) // 2], "cut short"),
        (zipped(("c.json", good))[:-30], "cut short"),
        (b'{"format": "notorious-campaign", "version": 99, "all": "new"}', "newer release"),
        (b'{"name": "left-pad", "version": "1.3.0"}', "not a Notorious campaign"),
        (b"// my notes\n" + good, "line 1 is not JSON"),
        (b"12", "not a Notorious campaign"),
        (b"[1, 2]", "not a Notorious campaign"),
        (await exported(table, file=1), "not a Notorious campaign"),
        (b"\x89PNG\r\n", "a picture"),
        (zipped(("a.json", good), ("b.json", good)), "one JSON file"),
        (zipped(("c.json", b" " * (files.LARGEST_UNZIPPED + 1))), "64 MB"),
        (good.replace(b'"sheet":{', b'"sheet":{"x":' + deep + b",", 1), "nested too deeply"),
        (good.replace(b'"members":[', b'"members":[,', 1), "line 2 is not JSON"),
        (changed(good, "characters.0.sheet.wins", 99), "the sheet says 99"),
        (changed(good, "characters.0.sheet.wins", "many"), "character 1"),
        (changed(good, "characters.0.sheet.name", "x" * 101), "the most is 100"),
        (changed(good, "characters.0.kind", "wizard"), "newer release"),
        (changed(good, "characters.1.character", 1), "Character 1 is there 2 times"),
        (changed(good, "characters.0.player", "9" * 19), "characters[0].player"),
        (changed(good, "history.0.character", 7), "no character 7"),
        (changed(good, "history.0.points", 5), "adds up to"),
        (changed(good, "history.0.at", "0001-01-01T00:00:00+05:00"), "year 1"),
        (changed(good, "history.0.deed.0.0", "wizards.Zapped"), "does not know “wizards.Zapped”"),
        (changed(good, "house_rules", {"values": {"reaction.move": {"normal": -1}}, "rows": {}}), "reaction.move"),
        (changed(good, "games.0.seals.0.secret", "0" * 64), "does not match"),
        (changed(good, "games.0.journal", lambda journal: journal[:2] + journal[3:] + journal[:1]), "is missing"),
        (changed(good, "games.1.scenario", "chess"), "newer release"),
        (changed(good, "games.1.version", 99), "newer release"),
        (changed(good, "games.1.rulebook", 0), "no rulebook 0"),
        (changed(good, "games.1.seats.1.holder", "bot"), "no person holds"),
        (changed(good, "games.1.seats.1.character", 1), "Character 1 is there 2 times"),
        (changed(good, "games.1.state", lambda state: state.replace('"blue":0', '"green":0')), "play on"),
        (changed(good, "games.1.earlier_states", ""), "earlier positions"),
    ]
    before = await everything(table)
    for data, cause in cases:
        result = await upload(table, data, table.ann if len(data) % 2 else table.boss)
        assert cause in said(result) and not buttons(reply(result))
    assert await everything(table) == before


def test_the_limit_is_stated():
    with pytest.raises(Unreadable, match="limit is 25 MB"):
        files.read(b" " * 25_000_001)


async def test_a_file_comes_back_however_it_was_saved(good):
    text, wanted = good.decode(), (await check(good, ViewProbe())).campaign
    for data in (
        text.replace("\n", "\r\n").encode("utf-16"),
        text.encode("utf-8-sig") + b" " * 8_000_000,
        unicodedata.normalize("NFD", text).encode(),
        f"```json\n{text}```\n".encode(),
        json.dumps(json.loads(text), indent=4, sort_keys=True).encode(),
        zipped(("Downloads/c.JSON", good), ("__MACOSX/Downloads/._c.JSON", b"\0")),
    ):
        found = (await check(data, ViewProbe())).campaign
        assert (found.games, found.history, found.members) == (wanted.games, wanted.history, wanted.members)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_a_file_is_not_cut_inside_a_letter_when_it_is_read_in_pieces(good, encoding):
    long_name = "Zoë’s 💀 " * 120_000
    found = files.read(json.dumps(json.loads(good) | {"name": long_name}, ensure_ascii=False).encode(encoding))
    assert found.name == long_name


def places(value, path=()):
    if isinstance(value, dict | list) and "rulebooks" not in path:
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


async def test_any_one_wrong_value_is_refused_or_harmless(table, good):
    chance = random.Random(1)
    everywhere, accepted = list(places(json.loads(good))), 0
    for path in chance.sample(everywhere, 60):
        data = changed(good, path, chance.choice([None, 0, -1, 2**63, "", "x\0", [], {}, True, "1"]))
        try:
            await check(data, ViewProbe())
        except Unreadable:
            continue
        accepted += 1
        await table.press(table.boss, "Import", reply(await upload(table, data)))
        assert await exported(table)
    assert 0 < accepted < 30


async def test_terrain_too_big_to_draw_is_refused(table):
    def with_vast_wall(saved):
        wall = {"kind": "wall", "points": [[1, 1], [1e8, 1e8]], "width": 1}
        return json.dumps(json.loads(saved) | {"terrain": [wall]})

    await begin(table, table.ann, "park")
    assert "120 inches" in said(await upload(table, changed(await exported(table), "games.0.state", with_vast_wall)))
