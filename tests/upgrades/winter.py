"""A club's winter, for the keepsakes. It stores something of every kind that a club can."""

from rules.core.bundled import map_files
from tests.cogs.seasons.club import Club
from tests.table import reply

GEAR = b'[gangsters.weapons.values."elephant gun"]\nlike = "bolt-action rifle"\nimpact = 5'
JOB = b"""
game = "robbery"
title = "The Harbour Job"
briefing = "Be gone before the launch docks."
maps = ["harbour"]
banks = ["Harbour Trust"]
special_rules = ["getaway-cars"]
turn_limit = 30
events = [{ turn = 8, news = "The harbour police come ashore.", arrive = 2, side = "police" }]
objectives = [{ text = "Be away", goal = "win", side = "gang", reward = { points = 1 } }]
cast = [{ name = "Captain Rourke", side = "police" }]
"""
TRACKERS = ("robbery turn", "riot turn", "gunfight turn", "platoon turn")


async def _agree(table, label, command, **options):
    await table.press(table.ann, label, reply(await table.slash(table.ann, command, **options)))


async def play_a_winter(table):
    """Ann is the GM. She and Bob play a round of four seasons, and stop in the second round of the county's."""
    club, ann, bob = Club(table), table.ann, table.bob
    await table.slash(ann, "campaign create", name="Winter")
    await table.slash(bob, "campaign join")
    bank = map_files()["bank"].read_bytes().replace(b"Hotel", b"Customs House")
    await _agree(table, "Confirm", "gm rules upload", file=("gear.toml", GEAR))
    await _agree(table, "Confirm", "gm map upload", file=("harbour.tmx", bank), game="robbery")
    await table.slash(ann, "gm cast add", name="Captain Rourke", weapon="elephant gun", cheats_death=True)
    await _agree(table, "Confirm", "gm scenario upload", file=("harbour-job.toml", JOB))
    for game in ("gangwar", "western", "platoon", "riot"):
        await table.slash(ann, "season start", game=game, rounds=3)
        await club.advance(ann)
        await _agree(table, "Yes", "season end")

    await table.slash(ann, "season start", rounds=3)
    await table.slash(ann, "season scenario", name="harbour-job")
    await table.slash(ann, "season news", item="The bridge is shut.")
    await club.choose(ann)
    await club.advance(ann)
    for member in (ann, bob):
        await club.choose(member)

    by_post = table.guild.create_text_channel("by-post")
    await ann.slash(by_post, "gangwar start", scenario="park", gangs=2, player2=bob, pace="daily")
    await table.press(bob, "Join", table.panel(by_post))
    second = ann if (await table.game(by_post)).waiting_for == bob.id else bob
    await table.press(second, "Give these orders", reply(await second.slash(by_post, "game plan")))
    for command in TRACKERS:
        await table.cat.slash(table.guild.create_text_channel(command.split()[0]), command)
    await table.slash(table.cat, "game away", until="2 weeks", stand_in=bob)
