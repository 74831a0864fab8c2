"""A gangster's sheet and a G-Man's."""

from collections.abc import Sequence

from referee.campaigns.characters import Character
from rules.gangsters.career import Gangster, Stage, StarSheet
from rules.gangsters.gman import GMan
from rules.reaction.weapons import is_withdrawn
from views.card import Button, Picture
from views.gangsters.afterwards import Act
from views.gangsters.career_words import crimes_in_words
from views.gangsters.job import recruit_line
from views.gangsters.next_step import ANEW, Outlook, act_button, step_buttons
from views.gangsters.posters import badge, wanted_poster
from views.gangsters.underworld import SHOP
from views.gangsters.underworld_words import GOODS
from views.markup import bullet
from views.presenter import SheetPresenter
from views.reaction.tokens import guns_in_words
from views.text import count, listed, money, signed

_PENDING = {
    Stage.LONG_ARM: "Lying low, until the Long Arm of the Law is rolled.",
    Stage.RAID: "Tracked down: a raid is coming.",
    Stage.TRIAL: "Under arrest, and waiting for the verdict.",
}


def _withdrawn(sheet: StarSheet) -> str:
    guns = dict.fromkeys([sheet.weapon, sheet.second or "", *(man.weapon for man in sheet.crew)])
    return "".join(f" The {gun} is no longer in the rules, and fires as a pistol." for gun in guns if is_withdrawn(gun))


def _lines(sheet: StarSheet, record: str, notes: Sequence[str]) -> list[str]:
    return [
        f"{sheet.name}, {sheet.fate}" if sheet.fate else sheet.name,
        f"Rep {sheet.rep} · {record}",
        f"Weapon: {guns_in_words(sheet.weapon, sheet.second or '')}.{_withdrawn(sheet)}",
        *filter(None, notes),
        *(bullet(recruit_line(man)) for man in sheet.crew),
    ]


class GangsterSheet(SheetPresenter[Gangster]):
    career = "gangster"
    way_on = Button("Go on with my gangster", "career.mine", (career,), "primary")
    shop = SHOP

    def buttons(self, character: Character) -> list[Button]:
        return step_buttons(Outlook(character), ANEW)

    def lines(self, sheet: Gangster) -> list[str]:
        record = f"notoriety {sheet.notoriety} · {money(sheet.cash)} from {count(sheet.banks, 'bank')}"
        notes = [f"{count(sheet.convictions, 'conviction')} on record." if sheet.convictions else ""]
        if not sheet.fate:
            notes += [f"Wanted for {crimes_in_words(sheet.crimes) or 'nothing yet'}.", _PENDING.get(sheet.stage, "")]
            notes += [f"Has {listed(GOODS[good] for good in sheet.goods)}."] if sheet.goods else []
            notes += [f"Heat {signed(sheet.heat)}, for the next Long Arm roll."] if sheet.heat else []
        return _lines(sheet, record, notes)

    def picture(self, sheet: Gangster, scores: Sequence[float]) -> Picture:
        return wanted_poster(sheet, scores)


class GManSheet(SheetPresenter[GMan]):
    career = "gman"
    way_on = Button("Go on with my G-Man", "career.mine", (career,), "primary")

    def buttons(self, character: Character) -> list[Button]:
        return [*step_buttons(Outlook(character), ANEW), act_button(character, "Open cases", Act.SHOW, ANEW)]

    def lines(self, sheet: GMan) -> list[str]:
        at_banks = f" and {count(sheet.robbers, 'bank robber')}" if sheet.robbers else ""
        notes = [
            f"{count(sheet.raids, 'raid')}{at_banks}: {sheet.killed} killed, {sheet.convicted} convicted.",
            f"After {sheet.quarry.name}, of notoriety {sheet.quarry_notoriety}." if sheet.quarry else "",
            f"{sheet.prisoner.name} is waiting for the verdict." if sheet.prisoner else "",
        ]
        return _lines(sheet, f"notoriety {sheet.notoriety:,g}", notes)

    def picture(self, sheet: GMan, scores: Sequence[float]) -> Picture:
        return badge(sheet, scores)
