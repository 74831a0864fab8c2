import pytest
from sqlalchemy import select

from models.campaigns import AuditRow, CharacterRow, HistoryRow
from referee.campaigns.characters import sheet_of
from tests.table import buttons, reply, said


class Gm:
    """`boss` at work."""

    def __init__(self, table):
        self._table = table

    async def __call__(self, command, /, member=None, channel=None, **options):
        """Use a command that does not ask twice, and return the answer's words."""
        return said(await self._use(command, member, channel, options))

    async def sure(self, command, /, member=None, channel=None, **options):
        """Use a command that must ask twice, say yes, and return the announcement."""
        logged = len(await self.audit())
        asked = await self._use(command, member, channel, options)
        assert buttons(reply(asked)) and reply(asked).ephemeral, said(asked)
        assert len(await self.audit()) == logged
        return said(await self._table.press(member or self._table.boss, "Yes", reply(asked)))

    async def _use(self, command, member, channel, options):
        return await (member or self._table.boss).slash(channel or self._table.channel, f"gm {command}", **options)

    async def offered(self, command, option, typed="", /, **filled):
        return await self._table.boss.autocomplete(self._table.channel, f"gm {command}", option, typed, **filled)

    async def set(self, character, field, value):
        return await self("character set", character=character, field=field, value=str(value))

    async def house_rules(self, text=None):
        """Upload those rules or, with none, reset them all. Confirm the change, if it is one."""
        options = {"file": ("rules.toml", text.encode())} if text else {}
        asked = reply(await self._use("rules upload" if text else "rules reset", None, None, options))
        if buttons(asked):
            await self._table.press(self._table.boss, "Confirm", asked)

    async def table_result(self, winner, loser, *, confirm=True):
        """Enter a real table's game of two gangs."""
        table = self._table
        await table.slash(table.boss, "initiative result", scenario="loss-of-grace", gangs=f"{winner}, {loser}")
        await table.pick(table.boss, f"{winner} won")
        await table.press(table.boss, "Work it out")
        if confirm:
            await table.press(table.boss, "Confirm")

    async def _rows(self, kind):
        async with self._table.referee.read() as session:
            return list(await session.scalars(select(kind).order_by(kind.id)))

    async def audit(self):
        return await self._rows(AuditRow)

    async def characters(self):
        return await self._rows(CharacterRow)

    async def history(self):
        return await self._rows(HistoryRow)

    async def sheets(self):
        """Every character's, oldest first, having checked that his history adds up to his score."""
        history, characters = await self.history(), await self.characters()
        for row in characters:
            assert sum(line.points for line in history if line.character_id == row.id) == row.score
        return [sheet_of(row) for row in characters]


@pytest.fixture
def gm(table):
    return Gm(table)
