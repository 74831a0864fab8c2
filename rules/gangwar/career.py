"""The gang as a career: its score, and what a GM may write on its sheet."""

from collections.abc import Iterator
from typing import Any

from rules.core.careers import Career, Fault, more_than
from rules.core.crews import namesakes
from rules.core.dice import Dice
from rules.core.schemas import known_key
from rules.gangwar import armoury, names
from rules.gangwar.founding import ready_made
from rules.gangwar.gang import Gang, Member, Rating, recruit
from rules.gangwar.values import ARMOURY, CHARACTERISTICS, FIGHTERS, RECRUITS


class GangCareer(Career[Gang]):
    kind = "gang"
    score_name = "rating"
    sheet_type = Gang
    money_field = "credits"
    money_wording = "{:,} credits"
    fates = ("killed", "retired", "wiped out")
    worked_out = {"rating": Rating}
    words = {
        "wins": ("won",),
        "games": ("played",),
        "territories": ("territory",),
        "kind": ("type",),
        "experience": ("xp",),
        "gear": ("weapons",),
        "injuries": ("old wounds",),
        "misses_game": ("misses the next game",),
        "move": ("M",),
        "fight": ("F",),
        "shoot": ("Sh",),
        "strength": ("S",),
        "toughness": ("T",),
        "wounds": ("W",),
        "initiative": ("I",),
        "attacks": ("A",),
        "leadership": ("Ld",),
    }

    def stock_names(self) -> list[str]:
        return list(names.GANGS)

    def create(self, name: str, dice: Dice) -> Gang:
        return ready_made(name, dice)

    def score(self, sheet: Gang) -> float:
        return sheet.rating

    def obstacle(self, sheet: Gang, game: str) -> str | None:
        if len(sheet.fit) < (fewest := FIGHTERS().fewest):
            return f"{sheet.name} can field {len(sheet.fit)}, and a gang needs {fewest}. Hire more with /gang shop."
        return None

    def read_item(self, field: str, typed: str) -> list[Any] | None:
        if field in ("gear", "stash"):
            if armoury.id_of(typed) == "knife":
                return []
            known = map(armoury.name_of, _known_gear())
            return [armoury.id_of(known_key(typed, known, field, "weapon or object"))]
        return [known_key(typed, CHARACTERISTICS, field, "characteristic")] if field == "injuries" else None

    def newcomer(self, sheet: Gang, name: str, dice: Dice) -> Member:
        has_leader = any(member.kind == "leader" for member in sheet.fighters)
        return recruit(name, "ganger" if has_leader else "leader", (), dice)

    def follow_correction(self, before: Gang, sheet: Gang) -> str:
        sheet.keep_receipts(before.holdings)
        led = {member.id: member.kind == "leader" for member in before.fighters}
        leaders = [member for member in sheet.fighters if member.kind == "leader" and member.id in led]
        deposed = [member for member in leaders if led[member.id]]
        if not deposed or deposed == leaders:
            return ""
        holdings = sheet.holdings
        for member in deposed:
            member.kind = "ganger"
        sheet.keep_receipts(holdings)
        return " ".join(f"{member.name} steps down, and is a ganger now." for member in deposed)

    def faults(self, sheet: Gang) -> Iterator[Fault]:
        kinds = [member.kind for member in sheet.fighters]
        if "leader" not in kinds and not (sheet.fate and not kinds):
            yield Fault("no leader", "A gang needs a leader. Make another fighter its leader, or add one.")
        yield from more_than(kinds.count("leader"), 1, "leaders", "a gang can have")
        yield from more_than(kinds.count("heavy"), FIGHTERS().most_heavies, "heavies", "a gang can have")
        yield from more_than(sheet.wins, sheet.games, "wins", "the games played are")
        yield from namesakes(sheet.fighters)
        known = _known_gear()
        for gear in [*sheet.gear, *(offer.gear for offer in sheet.offers)]:
            if gear not in known:
                yield Fault(f"unknown {gear}", f"The rules have no “{armoury.name_of(gear)}”.")
        for member in sheet.fighters:
            yield from _fighters_faults(member)


def _known_gear() -> list[str]:
    return [*ARMOURY().weapons, *armoury.objects()]


def _fighters_faults(member: Member) -> Iterator[Fault]:
    if member.kind not in RECRUITS:
        yield Fault(f"type of {member.id}", f"A gang's fighter is one of: {', '.join(RECRUITS)}.")
    if repeats := len(member.skills) - len(set(member.skills)):
        yield Fault(f"skills of {member.id}", f"{member.name} can have each skill only once.", repeats)
    for gear in member.gear:
        if armoury.is_heavy(gear) and member.kind != "heavy":
            problem = f"Only a heavy can carry a {armoury.name_of(gear)}, and {member.name} would be a {member.kind}."
            yield Fault(f"gear of {member.id}", problem)
