"""After any run of games, purchases, corrections, rule changes and rewinds, every sheet is legal and adds up.

`RANDOM_CAMPAIGNS=20 pytest tests/referee/gm/test_random_campaigns.py` plays more of them.
"""

import os
import random
from collections import Counter
from contextlib import suppress

import pytest

from referee.campaigns import records
from referee.campaigns.access import rulebook_for
from referee.campaigns.characters import sheet_of
from referee.games import lobby
from referee.gm import corrections
from referee.ledger import amending
from rules.catalog import careers
from rules.core import saves
from rules.core.errors import Refusal
from rules.core.events import Deed
from rules.core.records import Rescored
from rules.gangwar import armoury
from rules.gangwar.values import ARMOURY
from rules.western.arms import Weapon, limit
from tests.cogs.gangwar.club import found
from tests.table import buttons, menus, reply

GAMES = ["loss-of-grace", "loss-of-grace", "robbery", "capture", "gunfight", "riot", "platoon"]
NUMBERS = ["0", "1", "2", "5", "1500", "-1"]
WORDS = {
    "name": ["Rook", "rook", "Twin"],
    "fate": ["alive", "killed", "hungry"],
    "kind": ["leader", "heavy", "kid", "civilian"],
    "gear": ["machine gun", "lasr rifle", "sword, flak vest", "none"],
    "stash": ["machine gun", "lasr rifle"],
    "weapons": ["gatling ×2", "pistol, musket", "pistol ×9"],
    "wounds": ["graze", "serious wound (legs)"],
    "second": ["BAR", "pistol", "none"],
}
COUNTS = {"rating", "wins", "games", "experience", "notoriety", "merit", "points", "renown", "cash", "credits"}
COUNTS |= {"raids", "killed", "convicted", "riots", "mobs_broken", "without_deaths", "unprovoked"}
PRICES = [
    "[gangwar.fighters.values.profiles.ganger]\ncost = {}",
    "[gangwar.fighters.values.profiles.kid]\ncost = {}",
    "[gangwar.armoury.values.weapons.laser-rifle]\ncost = {}",
    "[western.budget.values.prices]\npistol = {}",
]


class Club:
    """Does things at random. Whatever the bot refuses is simply left undone."""

    def __init__(self, table, gm, seed):
        self.table, self.gm, self.random = table, gm, random.Random(seed)
        self.games = 0

    async def _as_gm(self, command, /, **options):
        answer = reply(await self.table.slash(self.table.boss, command, **options))
        if any(button["label"].startswith("Yes") for button in buttons(answer)):
            await self.table.press(self.table.boss, "Yes", answer)

    async def play(self):
        """Finish the game that is open, if there is one, and start the next, so that other acts fall within it."""
        await self.finish()
        with suppress(Refusal):
            player = self.random.choice([self.table.ann, self.table.bob])
            scenario = self.random.choice(GAMES)
            options = {"gangs": 2} if scenario == "loss-of-grace" else {}
            self.games = (
                await lobby.open_game(self.table.referee, self.table.caller(player), scenario, options, None)
            ).id

    async def finish(self):
        await self._as_gm("gm game end", play_out=True)

    async def enter_result(self):
        names = [row.name for row in await self.gm.characters() if row.kind == "gang" and not row.fate]
        if len(names) > 1:
            await self.finish()
            await self.gm.table_result(*self.random.sample(names, 2))

    async def take_back_result(self):
        await self._as_gm("initiative undo", overwrite=self.random.random() < 0.7)

    async def rewind(self):
        await self.finish()
        await self._as_gm("gm game rewind", game=self.random.randint(1, self.games or 1), overwrite=True)

    async def shop(self):
        player = self.random.choice([self.table.ann, self.table.bob, self.table.cat])
        trade = {self.random.choice(["buy", "sell"]): self.random.choice(["pistol", "musket"])}
        await self.table.slash(self.table.ann, "gunfighter shop", **trade)
        card = reply(await self.table.slash(player, "gang shop"))
        for _ in range(3):
            if offered := menus(card):
                menu = self.random.choice(offered)
                value = self.random.choice(menu["options"])["value"]
                card = reply(await player.select(card, [value], custom_id=menu["custom_id"]))

    async def correct(self):
        character = f"#{self.random.choice(await self.gm.characters()).id}"
        known = await corrections.fields_of(self.table.referee, self.table.caller(self.table.boss), character)
        name = self.random.choice(sorted({field.path[-1] for field in known} & {*WORDS, *COUNTS}))
        field = self.random.choice([field for field in known if field.path[-1] == name])
        value = self.random.choice(WORDS.get(name, NUMBERS))
        await self._as_gm("gm character set", character=character, field=field.key, value=value)

    async def change_crew(self):
        character, number = f"#{self.random.choice(await self.gm.characters()).id}", str(self.random.randint(1, 4))
        command, options = self.random.choice(
            [("add", {"name": "Twin"}), ("add", {"name": "Copy", "like": number}), ("remove", {"name": number})]
        )
        await self._as_gm(f"gm character {command}", character=character, **options)

    async def change_rules(self):
        rules = self.random.choice(PRICES).format(self.random.randint(5, 150))
        await self.gm.house_rules(rules if self.random.random() < 0.8 else None)


def check_legal(kind, sheet):
    """The rules, written out apart from the careers' own lists of faults."""
    members = getattr(sheet, "fighters", None) or getattr(sheet, "crew", [])
    assert len({one.name.casefold() for one in members}) == len({one.id for one in members}) == len(members)
    assert sheet.fate in ("", "killed", "retired", "imprisoned", "executed", "wiped out")
    if kind in ("gang", "gunfighter"):
        assert sheet.wins <= sheet.games
    if kind == "gang":
        kinds = Counter(one.kind for one in members)
        assert kinds["leader"] == 1 and kinds["heavy"] <= 2 and set(kinds) <= {"leader", "heavy", "ganger", "kid"}
        assert set(sheet.gear) <= {*ARMOURY().weapons, *armoury.objects()}
        assert all(one.kind == "heavy" for one in members if "machine-gun" in one.gear)
        assert {thing: len(prices) for thing, prices in sheet.paid.items()} == Counter(sheet.holdings)
    elif kind == "gunfighter":
        assert all(sum(one.sort == weapon.sort for one in sheet.weapons) <= limit(weapon.sort) for weapon in Weapon)
    elif kind == "gman":
        assert sheet.killed + sheet.convicted <= sheet.raids
    elif kind == "officer":
        assert sheet.without_deaths <= sheet.mobs_broken <= sheet.riots
        assert sheet.unprovoked <= sheet.injured + sheet.killed


async def check(table, gm):
    rows, history = await gm.characters(), await gm.history()
    with (await rulebook_for(table.referee, table.caller(table.boss))).in_force():
        for row in rows:
            check_legal(row.kind, sheet_of(row))
            total = sum(line.points for line in history if line.character_id == row.id)
            assert careers()[row.kind].score(sheet_of(row)) == row.score == total
    _, boards = await records.leaderboard(table.referee, table.caller(table.boss), None, None)
    for kind, standings in boards.items():
        best = sorted((row.score for row in rows if row.kind == kind), reverse=True)
        assert [standing.score for standing in standings] == best[:5]
    return sum(isinstance(saves.load_all(line.deed, Deed)[0], Rescored) for line in history)


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_CAMPAIGNS", "1"))))
async def test_sheets_stay_legal_and_agree_with_the_leaderboard_and_history(table, gm, seed):
    await found(table, ann="Rats", bob="Saints", cat="Kings")
    async with amending(table.referee, table.caller(table.ann)) as ledger:
        for kind in sorted(set(careers()) - {"gang"}):
            await ledger.create(kind)
    club, rescorings = Club(table, gm, seed), 0
    acts = [club.correct] * 14 + [club.change_crew, club.change_rules, club.shop, club.play] * 3
    acts += [club.enter_result, club.rewind] * 2 + [club.take_back_result]
    club.random.shuffle(acts)
    for act in [*acts, club.finish]:
        await act()
        before, rescorings = rescorings, await check(table, gm)
        assert rescorings == before or act == club.change_rules
