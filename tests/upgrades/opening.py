"""Opening what a release stored."""

import lzma

from sqlalchemy import select

from models.campaigns import CharacterRow, HistoryRow
from referee.campaigns.characters import sheet_of
from rules.core import saves
from rules.core.events import Deed
from views.narration import narrate
from views.presenter import sheet_presenters


def unpacked(release, name):
    return lzma.decompress((release / f"{name}.xz").read_bytes())


async def rows(table, kind):
    async with table.referee.read() as session:
        return (await session.scalars(select(kind))).unique().all()


async def careers_add_up(table):
    history = await rows(table, HistoryRow)
    assert all(narrate(deed) for line in history for deed in saves.load_all(line.deed, Deed))
    for character in await rows(table, CharacterRow):
        assert sheet_presenters()[character.kind].lines(sheet_of(character))
        assert character.score == sum(line.points for line in history if line.character_id == character.id)
