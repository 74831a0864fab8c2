"""Long work gives way, shows its progress, and is all or nothing when its process is killed."""

import asyncio
import os
import signal
import time
from itertools import count

import pytest
from sqlalchemy import event
from sqlalchemy.orm import Session

from models.database import Database
from referee.campaigns import hidden
from referee.gm import acts, campaign
from referee.privacy import erasure
from referee.referee import Referee
from referee.shards import Shards
from referee.slices import give_way, in_slices, off_loop
from referee.transfer import exporting, importing
from tests import toy
from tests.databases import contents
from tests.hosting.processes import spawner
from tests.referee.transfer.copies import everything
from tests.referee.transfer.large import GANG, large_export, stored
from tests.table import reply, said
from views.gm.probe import ViewProbe


async def test_other_work_runs_between_slices():
    served = []

    def until_served():
        served.append("begun")
        gives_up_at = time.perf_counter() + 20
        while "other" not in served and time.perf_counter() < gives_up_at:
            give_way()
        served.append("ended")

    long_work = asyncio.create_task(in_slices(until_served))
    while not served:  # noqa: ASYNC110
        await asyncio.sleep(0)
    await off_loop(lambda: served.append("other"))
    await long_work
    assert served == ["begun", "other", "ended"]


async def test_long_work_shows_its_progress_and_then_takes_it_away(table, darts, monkeypatch):
    await darts()
    export = exporting.export

    async def slow_export(*args):
        found = await export(*args)
        await asyncio.sleep(1.1)
        return found

    monkeypatch.setattr(exporting, "export", slow_export)
    result = await table.slash(table.boss, "campaign export")
    requests = table.env.backend.http_requests
    assert any("Exporting game 1 of 1" in str(request.json) for request in requests)
    assert any(request.method == "DELETE" for request in requests)
    assert result.followups[-1].attachments and result.followups[-1].ephemeral


def killed_after(commits, url, work, *args):
    """Do the work in this process, and die by SIGKILL just after that many commits."""
    made = count(1)

    @event.listens_for(Session, "after_commit")
    def die(_session):
        if next(made) == commits:
            os.kill(os.getpid(), signal.SIGKILL)

    async def do():
        await (referee := Referee(Database(url))).database.open()
        await work(referee, *args)

    asyncio.run(do())


async def kill_part_way(table, commits, work, *args):
    process = spawner.Process(target=killed_after, args=(commits, table.settings.database_url, work, *args))
    process.start()
    await asyncio.to_thread(process.join, 60)
    assert process.exitcode == -signal.SIGKILL


async def test_a_killed_import_leaves_nothing(table):
    data, caller = await large_export(table, "robbery", 3), table.caller(table.boss)
    preview = await importing.preview(table.referee, caller, data, "Copy", ViewProbe())
    before = await contents(table.settings.database_url)
    await kill_part_way(table, 5, importing.confirm, caller, preview.id, [], ViewProbe())
    assert await contents(table.settings.database_url) != before
    assert not reply(await table.slash(table.boss, "campaign export", campaign="Copy")).attachments
    await table.restart()
    await table.env.settle()
    assert await contents(table.settings.database_url) == before


@pytest.mark.parametrize(("act", "campaigns_left"), [(campaign.Delete(), 0), (campaign.Reset(), 1)])
async def test_a_killed_delete_or_reset_is_done_whole(table, darts, act, campaigns_left):
    await darts()
    caller = table.caller(table.boss)
    question = await acts.perform(table.referee, caller, act, ViewProbe())
    await kill_part_way(table, 1, confirm_with_darts, caller, question.id)
    assert (await contents(table.settings.database_url))["journal"]
    assert "no game in this channel" in said(await table.slash(table.ann, "game show"))
    await hidden.sweep(table.referee, Shards())
    left = await contents(table.settings.database_url)
    assert (len(left["campaigns"]), left["games"], left["journal"], left["characters"]) == (campaigns_left, [], [], [])


async def confirm_with_darts(referee, caller, question_id):
    with toy.installed():
        await acts.confirm(referee, caller, question_id, ViewProbe())


async def test_a_killed_erasure_is_finished_at_the_next_start(table):
    await stored(table, await large_export(table, "giant-killer", 2))
    await kill_part_way(table, 3, erasure.erase, table.guild.id, table.ann.id)
    assert GANG in await everything(table)
    await table.restart()
    await table.env.settle()
    left = await everything(table)
    assert GANG not in left and str(table.ann.id) not in left


async def test_a_game_that_the_bot_cannot_play_out_does_not_stop_an_erasure(table, darts, monkeypatch):
    await darts()
    table.expects_errors = True
    monkeypatch.setattr(toy.Go, "resolve", lambda *_: 1 / 0)
    await erasure.erase(table.referee, table.guild.id, table.ann.id)
    assert (await table.game()).has_ended
    assert str(table.ann.id) not in await everything(table)
