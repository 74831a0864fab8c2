import re

import pytest
from msgspec import structs
from sqlalchemy import update

from models.games import GameRow
from referee.campaigns import records
from referee.games.past_games import last_game
from referee.ledger import amending, reading
from rules.catalog import games
from rules.core.events import Deed
from rules.gangsters.career import LongArmRoll, Murder, RaidFaced, Stage
from rules.gangsters.gman import CaseClosed, Prisoner
from rules.gangsters.job import Crimes
from rules.gangsters.trial import TrialEnded
from tests.table import GALLERY, buttons, parts, reply, said, words


async def character(table, member, kind="gangster"):
    async with reading(table.referee, table.caller(member)) as ledger:
        return await ledger.latest(kind)


async def sheet(table, member, kind="gangster"):
    return (await character(table, member, kind)).sheet


async def given(table, member, kind="gangster", **fields):
    """A character in that position, and the message with his sheet."""
    async with amending(table.referee, table.caller(member)) as ledger:
        made = await ledger.latest(kind) or await ledger.create(kind, member.name.title())
        for name, value in fields.items():
            setattr(made.sheet, name, value)
        made.deeds.append(Murder("an old enemy"))
    return reply(await table.slash(member, f"{kind} sheet"))


async def history(table, member):
    lines, cursor = [], 0
    while True:
        page = await records.history(table.referee, table.caller(member), None, member.id, cursor)
        lines += page.lines
        if not page.has_older:
            return lines[::-1]
        cursor = lines[-1].id


async def deeds(table, member, kind=Deed):
    return [line.deed for line in await history(table, member) if isinstance(line.deed, kind)]


def labels(message):
    return [button["label"] for button in buttons(message)]


async def test_a_real_tables_roll_has_its_outcome_first(table):
    for command, options, first_line in (
        ("gangster heat", {"notoriety": 3, "dice": "3,1"}, "Tracked down"),
        ("gangster heat", {"notoriety": 3, "dice": "2 5"}, "Closing in"),
        ("gangster heat", {"notoriety": 0, "dice": "1 1"}, "In the clear"),
        ("gangster trial", {"assaults": 1, "robberies": 1, "dice": "3  4 4 2  2 3 5"}, "13 years in prison"),
        ("gangster trial", {"robberies": 1, "dice": "3 2 2"}, "Acquitted"),
        ("gangster trial", {"murders": 1, "repeat_offender": True, "dice": "3 1 1 6"}, "Executed"),
        ("gman wanted", {"rep": 5, "dice": "5 1 4"}, "Rep 6, notoriety 9"),
        ("gman wanted", {"rep": 5, "dice": "6 6"}, "Rep 4, notoriety 5"),
    ):
        assert said(await table.slash(table.ann, command, **options)).splitlines()[0] == f"**{first_line}**"


async def test_a_trial_for_a_real_table_takes_the_right_dice_and_any_number_of_counts(table):
    assert "Too few dice" in said(await table.slash(table.ann, "gangster trial", robberies=1, dice="3 6 6"))
    assert "passed over: 1." in said(await table.slash(table.ann, "gman wanted", rep=5, dice="6 6 1"))
    assert "Count 297" in said(await table.slash(table.ann, "gangster trial", assaults=99, robberies=99, murders=99))


@pytest.mark.parametrize(("kind", "looks"), [("gangster", "A wanted poster of"), ("gman", "The badge of")])
async def test_a_sheet_is_a_picture_and_a_career_ends_only_when_confirmed(table, kind, looks):
    name = "**@everyone** 李 " + "W" * 80
    card = reply(await table.slash(table.ann, f"{kind} create", name=name))
    [gallery] = [part for part in parts(card) if part["type"] == GALLERY]
    assert gallery["items"][0]["description"].startswith(f"{looks} {name}")
    assert "already have" in said(await table.slash(table.ann, f"{kind} create"))
    question = reply(await table.slash(table.ann, f"{kind} retire"))
    assert not (await sheet(table, table.ann, kind)).fate
    await table.press(table.ann, "Retire", question)
    await table.slash(table.ann, f"{kind} create", name="Second")
    board = said(await table.slash(table.bob, "campaign leaderboard", career={"gman": "G-Man"}.get(kind, kind)))
    assert "retired: 0" in board
    assert "Second: 0" in board
    assert len(await table.bob.autocomplete(table.channel, f"{kind} sheet", "name", "")) == 2
    assert ", retired" in said(await table.slash(table.bob, f"{kind} sheet", name="李"))


@pytest.mark.parametrize("stage", [Stage.LONG_ARM, Stage.RAID, Stage.TRIAL])
async def test_no_command_gets_round_a_step_and_the_refusal_leads_to_it(table, stage):
    await given(table, table.ann, stage=stage, crimes=Crimes(robberies=1))
    before = await sheet(table, table.ann)
    assert "already have" in said(await table.slash(table.ann, "gangster create"))
    assert "first." in said(await table.slash(table.ann, "gangster retire"))
    await table.slash(table.bob, "robbery start", partner=table.ann)
    assert "first." in said(await table.press(table.ann, "Join"))
    elsewhere = table.guild.create_text_channel("elsewhere")
    refusal = reply(await table.ann.slash(elsewhere, "robbery start"))
    card = reply(await table.press(table.ann, "Go on", refusal))
    step = {Stage.LONG_ARM: "Roll the Long Arm of the Law", Stage.RAID: "Face the raid", Stage.TRIAL: "Stand trial"}
    assert labels(card)[0] == step[stage]
    assert await sheet(table, table.ann) == before


async def test_the_long_arm_is_rolled_once_by_its_owner_however_many_click(table):
    card = await given(table, table.ann, stage=Stage.LONG_ARM, notoriety=3)
    assert "not yours" in said(await table.press(table.boss, "Roll", card))
    await table.at_once(table.press(table.ann, "Roll", card), table.press(table.ann, "Roll", card))
    await table.restart()
    assert "earlier moment" in said(await table.press(table.ann, "Roll", card))
    assert len(await deeds(table, table.ann, LongArmRoll)) == 1


async def test_a_trial_goes_count_by_count_across_a_restart_and_a_prisoner_keeps_his_conviction(table):
    await given(table, table.ann, stage=Stage.TRIAL, notoriety=4, crimes=Crimes(assaults=1, robberies=9))
    card = reply(await table.slash(table.ann, "gangster trial"))
    assert "Next is assault: 25% to walk free" in words(card)
    assert "not yours" in said(await table.press(table.bob, "Hear", card))
    await table.at_once(table.press(table.ann, "Hear count 1", card), table.press(table.ann, "Hear count 1", card))
    await table.restart()
    first = re.findall(r"Count \d+.*", words(card))
    await table.press(table.ann, "Hear all 9", card)
    counts = re.findall(r"Count \d+.*", words(card))
    assert (counts[:1], len(counts)) == (first, 10)
    years = sum(map(int, re.findall(r"guilty, (\d+) years", words(card))))
    assert f"The verdict: {years} years in prison" in words(card)
    await table.slash(table.ann, "gangster create", name=" ANN ")
    freed = await sheet(table, table.ann)
    assert (freed.name, freed.notoriety, freed.convictions) == ("Ann", 0, 1)
    assert "earlier moment" in said(await table.press(table.ann, "Serve", card))


async def test_a_trial_that_a_gm_cuts_short_leaves_the_career_playable(table):
    await given(table, table.ann, stage=Stage.TRIAL, crimes=Crimes(robberies=3))
    court = reply(await table.slash(table.ann, "gangster trial"))
    assert labels(await given(table, table.ann, stage=Stage.BANK)) == ["Rob a bank"]
    assert "earlier moment" in said(await table.press(table.ann, "Hear", court))


async def test_a_tracked_down_gangster_is_on_the_gmens_list_until_he_faces_the_bots_raid(table):
    hideout = await given(table, table.ann, stage=Stage.RAID, notoriety=5)
    cases = reply(await table.press(table.cat, "Open cases", await given(table, table.cat, "gman")))
    assert "Ann has been tracked down: worth 2.5" in words(cases)
    await table.press(table.cat, "Raid Ann", cases)
    await table.press(table.cat, "Call it off", reply(await table.press(table.cat, "Call it off")))
    assert (await sheet(table, table.ann)).stage is Stage.RAID
    await table.press(table.ann, "Face the raid", hideout)
    await table.press(table.ann, "", reply(await table.slash(table.ann, "game leave")))
    assert len(await deeds(table, table.ann, RaidFaced)) == 1
    assert "no longer at that safe house" in said(await table.press(table.cat, "Raid Ann", cases))


async def test_leaving_a_robbery_dodges_nothing_and_game_over_leads_on(table):
    await table.slash(table.ann, "robbery start")
    await table.press(table.ann, "", reply(await table.slash(table.ann, "game leave")))
    left, ending = await sheet(table, table.ann), table.panel()
    assert left.crimes.robberies == 1
    step = {Stage.LONG_ARM: f"{left.name}: the Long Arm of the Law", Stage.TRIAL: f"The trial of {left.name}"}
    assert labels(ending)[0] == ("Start a new gangster" if left.fate else step[left.stage])


async def test_another_scenario_of_the_robbery_counts_as_his_last_robbery(table, monkeypatch):
    robbery = games()["robbery"]
    monkeypatch.setitem(games(), "mint", type(robbery)(structs.replace(robbery.scenario, name="mint")))
    await table.slash(table.ann, "robbery start")
    await table.press(table.ann, "", reply(await table.slash(table.ann, "game leave")))
    async with amending(table.referee, table.caller(table.ann)) as ledger:
        await ledger.session.execute(update(GameRow).values(scenario="mint"))
        gangster = await ledger.latest("gangster")
        assert await last_game(ledger, gangster, "robbery")
        assert await last_game(ledger, gangster, "capture") is None


async def test_recruiting_fills_the_crew_once_and_never_during_a_game(table):
    await given(table, table.ann, notoriety=7)
    assert "Took on" in said(await table.slash(table.ann, "gangster recruit"))
    assert "crew is full, at 7" in said(await table.slash(table.ann, "gangster recruit"))
    await table.press(table.ann, "Rob a bank")
    elsewhere = table.guild.create_text_channel("elsewhere")
    for command in ("gangster recruit", "gangster retire", "robbery start", "capture start"):
        assert "still going" in said(await table.ann.slash(elsewhere, command))


async def test_a_gmans_round_goes_from_most_wanted_to_the_raid_on_that_man(table):
    card = reply(await table.press(table.cat, "Roll Most Wanted", await given(table, table.cat, "gman")))
    quarry = (await sheet(table, table.cat, "gman")).quarry
    assert "lead that raid first" in said(await table.slash(table.cat, "gman retire"))
    if labels(card)[0].startswith("Recruit"):
        await table.press(table.cat, "Recruit", card)
    await table.press(table.cat, f"Raid {quarry.name}", card)
    state = (await table.game()).state
    assert (state.star("gang1").name, state.notoriety["gang1"]) == (quarry.name, quarry.lead.notoriety)
    await table.press(table.cat, "", reply(await table.slash(table.cat, "game leave")))
    after = await sheet(table, table.cat, "gman")
    assert (after.raids, after.quarry) == (1, None)


async def test_a_gman_scores_when_his_prisoner_is_convicted(table):
    card = await given(table, table.cat, "gman", prisoner=Prisoner("Tull", 9, Crimes(robberies=9)))
    assert "tried first" in said(await table.slash(table.cat, "capture start", side="gman"))
    card = reply(await table.press(table.cat, "Try Tull", card))
    await table.press(table.cat, "Hear all", card)
    assert "Cat earns +4.5 notoriety" in words(card)
    assert labels(card) == ["Roll Most Wanted", "Dismiss a man…"]
    assert "(+4.5 notoriety)" in said(await table.slash(table.cat, "campaign history"))


class Campaign:
    """Ann and Bob rob banks together, and Cat hunts them. They press only what is on the screen."""

    def __init__(self, table):
        self.table = table
        self.members = {member.id: member for member in (table.ann, table.bob, table.cat)}
        self.jobs = self.raids = self.raid_trials = 0
        self.anns_card = None

    async def play_out(self, gives_up=None):
        """Return the Game over panel."""
        table = self.table
        while not (game := await table.game()).has_ended:
            member = self.members[game.waiting_for]
            panel = await table.unfolded(member) if member is gives_up else None
            if panel and (surrender := [one for one in labels(panel) if "Surrender" in one]):
                await table.press(member, "", reply(await table.press(member, surrender[0])))
            elif "Auto-play" in labels(table.panel()):
                await table.press(member, "Auto-play")
            else:
                await table.suggested()
        assert "Game over" in words(table.panel())
        return table.panel()

    async def steps(self, member, ending):
        """The message that offers him his own next step."""
        is_shared = "My next step" not in labels(ending)
        return ending if is_shared else reply(await self.table.press(member, "My next step", ending))

    async def follow(self, member, ending):
        """From Game over to the card that offers his next game."""
        mine, ending = await sheet(self.table, member), await self.steps(member, ending)
        label = next((one for one in labels(ending) if mine.name in one), "Start a new gangster")
        return await self.go_on(member, reply(await self.table.press(member, label, ending)))

    async def go_on(self, member, card):
        while labels(card)[0].startswith(("Hear", "Recruit", "Serve", "Start")):
            await self.table.press(member, labels(card)[0], card)
            card = self.table.panel()
        return card

    async def rob(self):
        table = self.table
        if self.anns_card and "Next bank, same players" in labels(self.anns_card):
            await table.press(table.ann, "Next bank", self.anns_card)
        else:
            await table.slash(table.ann, "robbery start", partner=table.bob)
        await table.press(table.bob, "Join")
        if self.jobs == 1:
            await table.suggested()
            await table.restart()
        ending = await self.play_out()
        self.jobs += 1
        for member in (table.ann, table.bob):
            if self.jobs >= 3 and not self.raid_trials and (await sheet(table, member)).stage is Stage.LONG_ARM:
                # At 6 the Long Arm cannot miss, so the test need not wait on luck.
                await given(table, member, notoriety=6)
            card = await self.follow(member, ending)
            if member is table.ann:
                self.anns_card = card
            if "Face the raid" in labels(card):
                await self.raid(member, card)

    async def raid(self, member, card):
        table = self.table
        assert "cannot raid your own" in said(await table.press(member, "Lead the raid", card))
        await table.press(table.cat, "Lead the raid", card)
        await table.press(member, "Join")
        ending = await self.play_out(gives_up=member)
        self.raids += 1
        quarry, agent = await sheet(table, member), await sheet(table, table.cat, "gman")
        if quarry.stage is not Stage.TRIAL or quarry.fate:
            await self.follow(member, ending)
            return
        # The G-Man can see it through without the accused.
        court = reply(await table.press(table.cat, "The trial of", ending))
        await table.restart()
        while labels(court)[0].startswith("Hear count"):
            await table.press(table.cat, "Hear count", court)
        verdict = (await deeds(table, member, TrialEnded))[-1]
        assert verdict.counts == quarry.crimes.assaults + quarry.crimes.robberies + quarry.crimes.murders
        earned = quarry.notoriety / 2 if verdict.guilty else 0
        assert (await sheet(table, table.cat, "gman")).notoriety == agent.notoriety + earned
        assert "trial is over" in said(await table.press(table.cat, "The trial of", ending))
        self.raid_trials += 1
        assert len(await deeds(table, table.cat, CaseClosed)) == self.raid_trials
        await self.go_on(member, court)


async def test_three_players_finish_a_campaign_of_jobs_a_raid_and_a_trial(table):
    campaign = Campaign(table)
    while campaign.jobs < 3 or not campaign.raid_trials:
        assert campaign.jobs < 12
        await campaign.rob()
    async with reading(table.referee, table.caller(table.ann)) as ledger:
        everyone = [one for kind in ("gangster", "gman") for one in await ledger.everyone(kind, ended_too=True)]
    for member in campaign.members.values():
        total = sum(one.sheet.notoriety for one in everyone if one.user_id == member.id)
        lines = await history(table, member)
        assert sum(line.points for line in lines) == total
        # Only the test's own shortcut changes notoriety by more than its deed says.
        assert all(line.points == line.deed.points for line in lines if line.deed != Murder("an old enemy"))


async def test_the_arresting_gmans_score_follows_a_gms_verdict(table):
    await given(table, table.ann, notoriety=5)
    await table.slash(table.ann, "capture start", side="gangster", opponent=table.bob)
    await table.press(table.bob, "Join")
    await Campaign(table).play_out(gives_up=table.ann)
    assert (await sheet(table, table.ann)).arrested
    for verdict, score in (("imprisoned", 2.5), ("executed", 2.5), ("acquitted", 0)):
        answer = reply(await table.slash(table.boss, "gm character verdict", character="Ann", verdict=verdict))
        if "Yes, do it" in labels(answer):
            await table.press(table.boss, "Yes, do it", answer)
        agent = await sheet(table, table.bob, "gman")
        assert (agent.notoriety, agent.convicted) == (score, bool(score))
        assert sum(line.points for line in await history(table, table.bob)) == score
