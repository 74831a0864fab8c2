"""Stores each set of the rules' numbers once, and keeps the ones in use at hand."""

from cachetools import LRUCache
from msgspec import json
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import RulebookRow
from rules.catalog import games
from rules.core.rulebook import Rulebook, standard_rulebook

_recent = LRUCache[str, Rulebook](maxsize=32)


async def store_rulebook(session: AsyncSession, rulebook: Rulebook) -> str:
    insert = sqlite.insert if session.get_bind().dialect.name == "sqlite" else postgresql.insert
    row = insert(RulebookRow).values(fingerprint=rulebook.fingerprint, saved=rulebook.saved.decode())
    await session.execute(row.on_conflict_do_nothing())
    return rulebook.fingerprint


async def load_rulebook(session: AsyncSession, fingerprint: str | None) -> Rulebook:
    """Return the rulebook that has this fingerprint. For None, return the standard one."""
    if fingerprint is None or fingerprint == standard_rulebook().fingerprint:
        return standard_rulebook()
    if fingerprint not in _recent:
        _recent[fingerprint] = Rulebook.load((await session.get_one(RulebookRow, fingerprint)).saved)
    return _recent[fingerprint]


async def own_title(session: AsyncSession, scenario: str, fingerprint: str) -> str:
    """Return the title of a stored game's scenario if it is not one of ours, and otherwise nothing."""
    kept = None if scenario in games() else (await load_rulebook(session, fingerprint)).kept
    return str(json.decode(kept.scenario)["title"]) if kept else ""
