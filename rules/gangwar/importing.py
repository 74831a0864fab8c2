"""What a roster does to a gang, and who must agree to it."""

from collections import Counter
from collections.abc import Sequence
from copy import copy

from msgspec import structs

from rules.core import saves
from rules.core.crews import give_ids
from rules.core.dice import Dice
from rules.core.saves import Named
from rules.core.typed import Sentence
from rules.gangwar.founding import found
from rules.gangwar.gang import MOST_CREDITS, Gang, Member, check_gear, price_of, recruit
from rules.gangwar.loaded import Loaded
from rules.gangwar.rosters import Roster
from rules.gangwar.values import ARMOURY, CHARACTERISTICS, FIGHTERS


class ProposedRoster(Named):
    before: Gang | None
    after: Gang
    objection: Sentence
    """Why it needs a GM, if it does."""


def propose(roster: Roster, name: str, before: Gang | None, dice: Dice) -> ProposedRoster:
    """Work out the gang that a roster would make. It replaces the fighters; territory, stash and record stay."""
    for member in roster.fighters:
        known = before.member(member.name) if before else None
        member.id = known.id if known else 0
        if known:
            _keep(member, known, roster.not_known.get(member.name, ()))
        if member.name in roster.unrolled:
            if known is None or known.kind != member.kind:
                known = recruit(member.name, member.kind, (), dice)
            member.experience = known.experience
    if before is None:
        after, purse = found(name, roster.fighters, dice), FIGHTERS().credits
    else:
        after = saves.copy(before)
        after.fighters = roster.fighters
        give_ids(after.fighters)
        after.keep_receipts(before.holdings)
        purse = before.credits + _cost(before.fighters) - _rise_in_price(before, after)
        if not before.games:
            after.credits = min(max(0, purse - _cost(after.fighters)), MOST_CREDITS)
    return ProposedRoster(before, after, _objection(before, after, purse))


def _keep(member: Member, known: Member, fields: Sequence[str]) -> None:
    """Give a fighter what he has now, for each field that the file did not know."""
    for field in fields:
        setattr(member, field, copy(getattr(known, field)))
    if "gear" in fields:
        member.notes = member.notes or list(known.notes)
        check_gear(member)


def _cost(fighters: list[Member]) -> int:
    return sum(member.cost for member in fighters)


def _rise_in_price(before: Gang, after: Gang) -> int:
    """Return how much dearer the things that a roster gives up are today than when the gang paid for them."""
    gone = Counter(before.holdings) - Counter(after.holdings)
    return sum(price_of(thing) - before.price_paid(thing, nth) for thing in gone for nth in range(gone[thing]))


def _what_counts(gang: Gang) -> dict[str, Member]:
    """Return the fighters without what a player may change freely."""
    return {member.name: structs.replace(member, half="either", notes=[]) for member in gang.fighters}


def _objection(before: Gang | None, after: Gang, purse: int) -> str:
    if before and _what_counts(before) == _what_counts(after):
        return ""
    if before and before.games:
        return "the gang has already fought"
    if _cost(after.fighters) > purse:
        return f"it costs {_cost(after.fighters):,} credits, and there are {purse:,} to spend"
    for member in after.fighters:
        worst, best = (recruit(member.name, member.kind, (), Loaded(face)) for face in (1, 6))
        if member.skills or any(getattr(member, name) != getattr(best, name) for name in CHARACTERISTICS):
            return f"{member.name} has skills or characteristics that a new {member.kind} does not"
        if not worst.experience <= member.experience <= best.experience:
            return f"a new {member.kind} does not start with {member.name}'s {member.experience} experience"
        if any(gear not in ARMOURY().weapons for gear in member.gear):
            return f"{member.name} has rare goods"
    return ""
