"""Each fighter brings one gun and one blade, and a heavy weapon only if he can hide it."""

from rules.core.play import Play
from rules.gangwar.armoury import weapons_among
from rules.gangwar.events import LeftBehind
from rules.gangwar.gang import Member
from rules.gangwar.scenario import SpecialRule
from rules.gangwar.state import Fighter, War
from rules.gangwar.values import STEALTH_SKILLS


def allowed(member: Member) -> list[str]:
    """List the weapons that he may choose among, cheapest first."""
    is_stealthy = any(skill in STEALTH_SKILLS for skill in member.skills)
    owned = sorted(weapons_among(member.gear).items(), key=lambda item: item[1].cost)
    return [name for name, weapon in owned if weapon.kind != "heavy" or is_stealthy]


def replaced_by(card: Member, weapon: str) -> list[str]:
    """List the fighter's weapons that are of the same sort, gun or blade."""
    weapons = weapons_among([*card.gear, weapon])
    is_blade = weapons[weapon].kind == "hand-to-hand"
    return [gear for gear in card.gear if gear in weapons and (weapons[gear].kind == "hand-to-hand") == is_blade]


def bring(card: Member, weapon: str) -> None:
    """Pack a weapon, in place of any other of its sort."""
    left = replaced_by(card, weapon)
    card.gear = [weapon, *(gear for gear in card.gear if gear not in left)][:8]


def pack(play: Play[War]) -> None:
    """Leave each fighter only his dearest weapon of each sort."""
    for fighter in play.state.fighters:
        card = fighter.card
        for weapon in barred(card):
            play.tell(LeftBehind(fighter.who, weapon))
        choices, owned = allowed(card), weapons_among(card.gear)
        card.gear = [gear for gear in card.gear if gear not in owned]
        for weapon in choices:
            bring(card, weapon)


def _on_sheet(war: War, fighter: Fighter) -> Member | None:
    """Return the fighter with all that he owns, or None if the scenario lets him bring it all."""
    return war.band(fighter.side).gang.member(fighter.card.name) if war.has(SpecialRule.LIGHT_WEAPONS) else None


def spares(war: War, fighter: Fighter) -> list[str]:
    member = _on_sheet(war, fighter)
    return [weapon for weapon in allowed(member) if weapon not in fighter.card.gear] if member else []


def barred(member: Member) -> list[str]:
    return [weapon for weapon in weapons_among(member.gear) if weapon not in allowed(member)]


def may_stay_home(war: War, fighter: Fighter) -> bool:
    member = _on_sheet(war, fighter)
    return member is not None and bool(barred(member)) and len(war.of(fighter.side)) > 1
