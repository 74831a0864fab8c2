"""Changing a campaign's house rules: a GM proposes, sees the difference, and confirms."""

from collections.abc import Sequence

from sqlalchemy import select

from models.campaigns import CampaignRow
from models.games import GameRow
from referee.callers import Caller
from referee.campaigns.access import campaign_for_gm
from referee.campaigns.scores import rescore_campaign
from referee.errors import Stale
from referee.ledger import amending
from referee.referee import Referee
from referee.rulebooks import load_rulebook, store_rulebook
from referee.trackers import add_tracker, tracking
from rules.core.house_rules import Change, difference
from rules.core.rulebook import HouseRules, Rulebook, current_rulebook, standard_rulebook
from rules.core.saves import Named
from rules.core.typed import TypedText


class ProposedRules(Named):
    replaces: str
    """The fingerprint of the rulebook that the GM was shown the difference from."""
    changes: str
    why: TypedText


async def rulebook_for_gm(referee: Referee, caller: Caller) -> Rulebook:
    """Return the campaign's rulebook to a GM. On a server with no campaign, anyone may ask."""
    async with referee.read() as session:
        campaign = await campaign_for_gm(session, caller)
        return await load_rulebook(session, campaign.house_rules if campaign else None)


async def rulebook_in_play(referee: Referee, caller: Caller) -> Rulebook | None:
    """Return the rulebook of the game under way in the caller's channel, if there is one."""
    async with referee.read() as session:
        fingerprint = await session.scalar(
            select(GameRow.rulebook)
            .join(CampaignRow)
            .where(CampaignRow.guild_id == caller.guild_id, GameRow.open_in == caller.channel_id)
        )
        return await load_rulebook(session, fingerprint) if fingerprint else None


async def propose(referee: Referee, caller: Caller, before: Rulebook, after: Rulebook, why: str) -> int:
    changes = HouseRules(after.values, after.rows).saved.decode()
    async with amending(referee, caller) as ledger:
        await ledger.require_gm()
        return (await add_tracker(ledger, ProposedRules(before.fingerprint, changes, why))).id


async def confirm(referee: Referee, caller: Caller, proposal_id: int) -> tuple[list[Change], str]:
    """Return the changes, and the reason that was given for them."""
    async with amending(referee, caller) as ledger:
        await ledger.require_gm()
        async with tracking(ledger, ProposedRules, proposal_id, None) as tracker:
            before, after = current_rulebook(), HouseRules.load(tracker.data.changes)
            if before.fingerprint != tracker.data.replaces:
                raise Stale("The house rules have changed since that list was made. Use the command again.")
            is_standard = not difference(standard_rulebook(), after)
            ledger.campaign.house_rules = None if is_standard else await store_rulebook(ledger.session, after)
            ledger.campaign.scored_by = None
            changes = difference(before, after)
            ledger.audit(
                "reset the house rules" if is_standard else "changed the house rules",
                before=_logged(changes, [change.before for change in changes]),
                after=_logged(changes, [change.after for change in changes]),
                why=tracker.data.why,
            )
            tracker.finished = True
    await rescore_campaign(referee, caller.guild_id, ledger.campaign.id)
    return changes, tracker.data.why


def _logged(changes: Sequence[Change], values: Sequence[object]) -> str:
    return "; ".join(f"{change.id} {change.key} = {value}" for change, value in zip(changes, values, strict=True))
