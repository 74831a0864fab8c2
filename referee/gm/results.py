"""Takes a result off the sheets of everyone who was in it, whether it is a finished game's or a real table's."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from msgspec import structs
from sqlalchemy import func, or_, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import CampaignRow, CharacterRow, HistoryRow
from models.games import SeatRow
from referee.callers import Caller
from referee.campaigns import cast, characters
from referee.games.past_games import is_from_table, table_deed
from referee.gm.acts import Act, GmTransaction, looking
from referee.referee import Referee
from referee.rulebooks import load_rulebook
from referee.seasons import fixtures
from referee.seasons.stored import SeasonTransaction, latest_season
from rules.catalog import careers
from rules.core import saves
from rules.core.careers import Sheet
from rules.core.errors import Illegal
from rules.core.events import Deed
from rules.core.rulings import TakenBack

_MOST_LINES_OFFERED = 150
_MOST_NOTES = 8


class _Share(NamedTuple):
    """What a result did to one character."""

    character: CharacterRow
    line_id: int | None
    """The first line that it wrote in his history, if it wrote any."""
    before: Sheet
    after: Sheet


@dataclass
class TableResult:
    key: str
    at: datetime
    names: list[str]


async def _release_game(gm: GmTransaction, game_id: int) -> list[_Share]:
    """Return a game's shares, and record that it no longer counts for anyone."""
    session, shares = gm.session, []
    await cast.take_back(gm.referee, session, game_id, gm.why)
    for seat in (await session.scalars(select(SeatRow).filter_by(game_id=game_id).order_by(SeatRow.position))).all():
        if seat.character_id and seat.sheet_before and seat.sheet_after:
            character = await session.get_one(CharacterRow, seat.character_id)
            first = select(func.min(HistoryRow.id)).filter_by(game_id=game_id, character_id=character.id)
            kind = careers()[character.kind].sheet_type
            before, after = saves.load(seat.sheet_before, kind), saves.load(seat.sheet_after, kind)
            shares.append(_Share(character, await session.scalar(first), before, after))
            seat.sheet_before = seat.sheet_after = None
    # The old lines stay in each history, beside the one that cancels them, but no longer tell how the game ended.
    await session.execute(update(HistoryRow).filter_by(game_id=game_id).values(game_id=None))
    return shares


async def _release_table(session: AsyncSession, campaign_id: int, key: str) -> list[_Share]:
    """Return the shares of a real table's result, and record that it no longer counts for anyone."""
    shares = []
    lines = select(HistoryRow).filter_by(campaign_id=campaign_id).where(is_from_table(key)).order_by(HistoryRow.id)
    for line in (await session.scalars(lines)).all():
        deed, character = table_deed(line), await session.get_one(CharacterRow, line.character_id)
        if isinstance(deed.before, Sheet) and type(deed.before) is type(characters.sheet_of(character)) and deed.after:
            shares.append(_Share(character, line.id, deed.before, deed.after))
        line.deed = saves.save_all([structs.replace(deed, table_result="", before=None, after=None)]).decode()
    return shares


async def _release_later(gm: GmTransaction, share: _Share) -> list[_Share]:
    """Release every result that a character has had since that share, and return all their shares."""
    if share.line_id is None:
        return []
    since = select(HistoryRow).filter_by(character_id=share.character.id).where(HistoryRow.id > share.line_id)
    lines = (await gm.session.scalars(since.where(or_(HistoryRow.game_id.is_not(None), is_from_table())))).all()
    game_ids = {line.game_id for line in lines if line.game_id}
    keys = {table_deed(line).table_result for line in lines if not line.game_id}
    shares = []
    for game_id in sorted(game_ids):
        shares += await _release_game(gm, game_id)
    for key in sorted(keys):
        shares += await _release_table(gm.session, share.character.campaign_id, key)
    return shares


async def _take_back(
    gm: GmTransaction,
    campaign: CampaignRow,
    shares: Sequence[_Share],
    deed: Deed,
    *,
    overwrite: bool,
    command: str = "",
) -> list[str]:
    """Put each character back as he was, and return what the GM should be told.

    A later result that is thrown away with his changes is thrown away for everyone who was in it. `command` is the one
    that has the overwrite option, if the GM may have come by a button.
    """
    earliest = {share.character.id: share for share in shares}
    own, waiting = set(earliest), list(shares)
    while waiting:
        share = waiting.pop()
        await characters.require_idle(gm.session, share.character)
        later = await _release_later(gm, share)
        if not overwrite and (later or characters.sheet_of(share.character) != share.after):
            raise Illegal(
                f"{share.character.name} has changed since that game ended. Take back the later games first, "
                f"or set overwrite{command and f' on {command}'} to throw those changes away."
            )
        for other in later:
            known = earliest.get(other.character.id)
            if known is None or (other.line_id or 0) < (known.line_id or 0):
                earliest[other.character.id] = other
                waiting.append(other)
    with (await load_rulebook(gm.session, campaign.house_rules)).in_force():
        notes = [await _put_back(gm, share, deed, is_own=id in own) for id, share in earliest.items()]
    if more := notes[_MOST_NOTES:]:
        return [*notes[:_MOST_NOTES], f"So do {len(more)} more."]
    return notes


async def _put_back(gm: GmTransaction, share: _Share, deed: Deed, *, is_own: bool) -> str:
    character = share.character
    await characters.require_place(gm.session, character, share.before)
    characters.rescore(gm.referee, gm.session, character)
    name, score, has_changed = character.name, character.score, characters.sheet_of(character) != share.after
    characters.store_character(gm.referee, gm.session, character, share.before, [deed])
    return (
        f"{name} goes back to how he stood before {'it ended' if is_own else 'a later game with one of them'}"
        f"{', and loses all that has changed since' if has_changed else ''}: "
        f"{careers()[character.kind].score_name} {score:,g} → {character.score:,g}."
    )


async def take_back_game(
    gm: GmTransaction, campaign: CampaignRow, game_id: int, deed: Deed, *, overwrite: bool
) -> list[str]:
    """Take a finished game off its characters' sheets, and return what the GM should be told."""
    return await _take_back(gm, campaign, await _release_game(gm, game_id), deed, overwrite=overwrite)


async def take_back_table(
    gm: GmTransaction, campaign: CampaignRow, key: str, deed: Deed, *, overwrite: bool
) -> list[str]:
    """Take a real table's result off its characters' sheets, and return what the GM should be told."""
    return await _take_back(gm, campaign, await _release_table(gm.session, campaign.id, key), deed, overwrite=overwrite)


async def _reopen_fixture(gm: GmTransaction, campaign: CampaignRow, key: str) -> list[str]:
    """Take back the result of the fixture that a real table settled, if it did, and open its game again."""
    row = await latest_season(gm.session, campaign.id)
    if row is None or key not in row.saved:
        return []
    transaction = await SeasonTransaction.open(gm.referee, gm.session, row)
    settled = [one for one in transaction.season.fixtures if one.result and one.result.table_result == key]
    if not settled or transaction.season.is_called_off:
        return []
    with transaction.rulebook.in_force():
        await fixtures.reopen(transaction, settled[0])
        await transaction.save()
    gm.stirs_season = True
    return ["Its fixture loses its result, and is open again."]


async def _table_results(gm: GmTransaction) -> list[TableResult]:
    lines = select(HistoryRow, CharacterRow.name).join(CharacterRow).where(is_from_table())
    lines = lines.where(HistoryRow.campaign_id == (await gm.campaign()).id).order_by(HistoryRow.id.desc())
    found: dict[str, TableResult] = {}
    for line, name in await gm.session.execute(lines.limit(_MOST_LINES_OFFERED)):
        key = table_deed(line).table_result
        found.setdefault(key, TableResult(key, line.at, [])).names.insert(0, name)
    return list(found.values())


async def table_results(referee: Referee, caller: Caller) -> list[TableResult]:
    """List the real tables' results that a GM can take back, the latest first."""
    async with looking(referee, caller) as gm:
        return await _table_results(gm)


class TakeBackResult(Act):
    """Takes back a real table's result: the one with that key, or else the latest."""

    key: str | None
    overwrite: bool = False

    async def do(self, gm: GmTransaction) -> None:
        campaign = await gm.campaign()
        key = self.key or next((result.key for result in await _table_results(gm)), None)
        if not key or not (shares := await _release_table(gm.session, campaign.id, key)):
            raise Illegal("This campaign has no such result from a real table, or it has been taken back already.")
        names = ", ".join(share.character.name for share in shares)
        notes = await _take_back(
            gm, campaign, shares, TakenBack(gm.why), overwrite=self.overwrite, command="/initiative undo"
        )
        notes += await _reopen_fixture(gm, campaign, key)
        gm.ask("Take back that result?", *notes, "You can then enter it again.")
        gm.log("took back a real table's result", names, "taken back")
