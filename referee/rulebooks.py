"""Stores each set of the rules' numbers once, and keeps the ones in use at hand."""

from collections import OrderedDict

from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import RulebookRow
from rules.core.rulebook import Rulebook, standard_rulebook

_KEPT = 32
_at_hand: OrderedDict[str, Rulebook] = OrderedDict()


async def store_rulebook(session: AsyncSession, rulebook: Rulebook) -> str:
    insert = sqlite.insert if session.get_bind().dialect.name == "sqlite" else postgresql.insert
    row = insert(RulebookRow).values(fingerprint=rulebook.fingerprint, saved=rulebook.saved.decode())
    await session.execute(row.on_conflict_do_nothing())
    return rulebook.fingerprint


async def load_rulebook(session: AsyncSession, fingerprint: str | None) -> Rulebook:
    """None is a campaign with no house rules."""
    if fingerprint in (None, standard_rulebook().fingerprint):
        return standard_rulebook()
    assert fingerprint is not None
    rulebook = _at_hand.pop(fingerprint, None) or Rulebook.load((await session.get_one(RulebookRow, fingerprint)).saved)
    _at_hand[fingerprint] = rulebook
    if len(_at_hand) > _KEPT:
        _at_hand.popitem(last=False)
    return rulebook
