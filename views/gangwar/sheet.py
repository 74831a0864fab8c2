"""A gang's sheet."""

from collections.abc import Sequence
from typing import ClassVar

from referee.campaigns.characters import Character
from rules.gangwar import armoury
from rules.gangwar.gang import Gang, Member, famous, split
from rules.gangwar.trade import fine
from rules.gangwar.values import ARMOURY, CHARACTERISTICS, CHASE
from views.card import Button, Picture
from views.drawing import charts
from views.markup import bold, bullet, joined, small
from views.presenter import SheetPresenter
from views.text import capital, clip, count, listed, signed

_LETTERS = ("M", "F", "Sh", "S", "T", "W", "I", "A", "Ld")
KEY = "M Move, F Fight, Sh Shoot, S Strength, T Toughness, W Wounds, I Initiative, A Attacks, Ld Leadership"
_LONGEST_NOTES = 80
_EFFECTS = {
    "short_hit": "to hit at short range",
    "long_hit": "to hit at long range",
    "strength": "Strength to shots",
    "ammo": "on ammo rolls",
    "score": "in melee",
    "recovery": "to get up when down",
    "move": "Move",
    "leadership": "Leadership",
}


def numbers(member: Member) -> str:
    return " ".join(f"{letter}{getattr(member, name)}" for letter, name in zip(_LETTERS, CHARACTERISTICS, strict=True))


def kit(member: Member) -> str:
    known = {*ARMOURY().weapons, *armoury.objects(), *member.skills}
    things = (armoury.name_of(one) + ("" if one in known else " (no effect)") for one in (*member.gear, *member.skills))
    return ", ".join(things) or "knife"


def use_of(gear: str) -> str:
    """Say what a weapon or an object does."""
    if weapon := ARMOURY().weapons.get(gear):
        if weapon.kind == "hand-to-hand":
            gains = {"in melee": weapon.score, "Strength": weapon.strength}
            effects = [f"{signed(gain)} {words}" for words, gain in gains.items() if gain]
            return ", ".join([*effects, "loses ties"] if weapon.loses_ties else effects)
        carriers = ", heavies only" if weapon.kind == "heavy" else ""
        shots = "" if weapon.shots == "1" else f", {weapon.shots} shots"
        return (
            f'{weapon.short}" at {signed(weapon.short_hit)}, {weapon.long}" at {signed(weapon.long_hit)}, '
            f"Strength {weapon.strength}, ammo {weapon.ammo}+{shots}{carriers}"
        )
    if (ware := armoury.objects().get(gear)) is None:
        return "no longer in the rules"
    effects = [f"{signed(getattr(ware, name))} {words}" for name, words in _EFFECTS.items() if getattr(ware, name)]
    return ", ".join([f"saves on {ware.save}+", *effects] if ware.save else effects) or f"sells for {ware.worth}"


def member_line(member: Member) -> str:
    facts = [f"{member.kind}, {member.experience} xp", numbers(member), kit(member)]
    if member.injuries:
        facts.append(f"old wounds: {', '.join(member.injuries)}")
    if member.misses_game:
        facts.append("misses the next game")
    if member.notes:
        facts.append(f"no effect: {clip(', '.join(member.notes), _LONGEST_NOTES)}")
    return bullet(joined(bold(member.name), " ", " · ".join(facts)))


def halves(fighters: Sequence[Member]) -> list[str]:
    lines: list[str] = []
    for half in ("quick", "slow"):
        members = [member for member, its in zip(fighters, split(fighters), strict=True) if its == half]
        lines += [bold(f"{capital(half)} half"), *map(member_line, members)] if members else []
    return lines


def standing(gang: Gang) -> list[str]:
    """List what a gang has besides its fighters."""
    lands = [*gang.territories, *([count(gang.settlements, "settlement")] if gang.settlements else [])]
    lines = [
        f"Territory: {listed(lands) or 'none'}",
        f"Stash: {', '.join(map(armoury.name_of, gang.stash))}" if gang.stash else "",
        f"Outlawed: half income and outland trade only, until a fine of {fine(gang)} is paid." if gang.outlawed else "",
        f"{famous(gang.hired_gun).name} fights in the next game." if gang.hired_gun else "",
        f"{CHASE().discount_percent}% off one purchase of gear, until the next game." if gang.discount else "",
    ]
    return list(filter(None, lines))


class GangSheet(SheetPresenter[Gang]):
    career = "gang"
    way_on: ClassVar[Button] = Button("Trading post", "gang.shop", style="primary")
    shop = Button("Trading post", "gang.shop")

    def buttons(self, character: Character) -> list[Button]:
        return [] if character.sheet.fate else [self.way_on, Button("Split", "gang.split")]

    def lines(self, sheet: Gang) -> list[str]:
        return [
            f"{sheet.name} ({sheet.fate})" if sheet.fate else sheet.name,
            f"Rating {sheet.rating:,} · {count(sheet.credits, 'credit')} · won {sheet.wins} of {sheet.games}",
            *standing(sheet),
            *halves(sheet.fighters),
            small(KEY),
        ]

    def picture(self, sheet: Gang, scores: Sequence[float]) -> Picture | None:
        return charts.line("Rating", scores, stepped=True).picture("rating.png") if sheet.games and scores else None
