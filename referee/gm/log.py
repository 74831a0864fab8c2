"""Reading the audit log, and the secret roll that only it records."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select

from models.campaigns import AuditRow
from referee.callers import Caller
from referee.campaigns.access import AuditEntry
from referee.gm.acts import GmTransaction, looking
from referee.referee import Referee
from rules.core.marked_dice import Marked
from rules.core.roll_lines import RollLine, roll_line
from rules.core.rolling import Rolled

_PAGE = 6
_MOST_IN_A_FILE = 5000


class Line(NamedTuple):
    at: datetime
    user_id: int | None
    entry: AuditEntry


class Page(NamedTuple):
    campaign: str
    number: int
    lines: list[Line]
    """The newest comes first."""
    has_older: bool


async def read(referee: Referee, caller: Caller, page: int, size: int = _PAGE) -> Page:
    async with looking(referee, caller) as gm:
        campaign = await gm.campaign()
        query = select(AuditRow).filter_by(campaign_id=campaign.id).order_by(AuditRow.id.desc())
        rows = list(await gm.session.scalars(query.offset(page * size).limit(size + 1)))
    lines = [Line(row.at, row.user_id, AuditEntry(row.act, row.before, row.after, row.why, row.secret)) for row in rows]
    return Page(campaign.name, page, lines[:size], len(lines) > size)


async def read_for_file(referee: Referee, caller: Caller) -> Page:
    return await read(referee, caller, 0, _MOST_IN_A_FILE)


async def secret_roll(referee: Referee, caller: Caller, line: RollLine, why: str) -> list[Rolled | Marked]:
    async with referee.write(caller.guild_id) as session:
        gm = GmTransaction(referee, session, caller, why)
        await gm.campaign(or_start=True)
        rolled = roll_line(line, referee.dice())
        gm.log(f"rolled {line.text}", after=", ".join(str(one.total) for one in rolled), secret=True)
    return rolled
