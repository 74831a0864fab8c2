"""Once something is saved, no answer says that nothing was changed."""

import pytest

from cogs import replies
from referee.errors import Stale, Unavailable
from tests.databases import postgres_only
from tests.table import reply, said

FAULTS = [
    KeyError("a bug"),
    Unavailable("The bot's database is out of reach, so nothing was changed. Try again in a minute."),
    Stale("That has moved on, so nothing was changed."),
]


@pytest.fixture
def break_next_answer(table, monkeypatch):
    def arm(fault):
        render = replies.render

        def fail(*_args, **_kwargs):
            monkeypatch.setattr(replies, "render", render)
            raise fault

        table.expects_errors = True
        monkeypatch.setattr(replies, "render", fail)

    return arm


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: type(fault).__name__)
async def test_a_command_or_click_that_has_saved_never_denies_it(table, break_next_answer, fault):
    break_next_answer(fault)
    answers = [said(await table.slash(table.ann, "campaign create", name="Dust Bowl"))]
    question = reply(await table.slash(table.ann, "gm campaign delete"))
    break_next_answer(fault)
    answers.append(said(await table.press(table.ann, "Yes", question)))
    for answer in answers:
        assert "nothing was changed" not in answer and "as it was" not in answer
        assert answer == "That has moved on." if isinstance(fault, Stale) else "Your change is saved" in answer


@pytest.mark.parametrize("command", ["game list", "gm campaign delete"])
async def test_a_look_or_a_question_saves_nothing(table, break_next_answer, command):
    await table.slash(table.ann, "campaign create", name="Dust Bowl")
    break_next_answer(KeyError("a bug"))
    assert "as it was" in said(await table.slash(table.ann, command))


@postgres_only
async def test_a_commit_whose_answer_is_lost_may_have_been_saved(table, monkeypatch):
    dialect = table.referee.database.writer.dialect
    commit = dialect.do_commit

    def commit_and_hang_up(connection):
        commit(connection)
        raise ConnectionResetError

    table.expects_errors = True
    monkeypatch.setattr(dialect, "do_commit", commit_and_hang_up)
    assert "may have been saved" in said(await table.slash(table.ann, "campaign create", name="Dust Bowl"))
