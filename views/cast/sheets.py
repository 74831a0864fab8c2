"""The sheet of a character of the cast, and the lines of his history."""

from rules.cast.career import CAST, Appeared, CastMember
from views.narration import narrate
from views.presenter import SheetPresenter
from views.text import capital, count

_RESULTS = {"won": "Was on the winning side in", "lost": "Was on the losing side in", "drew": "Had a draw in"}


def standing(sheet: CastMember) -> str:
    """Sum a character up in a few words: `veteran, 1 wound, fame 4`."""
    wounds = count(sheet.wounds, "wound") if sheet.wounds and not sheet.fate else ""
    return ", ".join(filter(None, [sheet.fate, sheet.skill, wounds, f"fame {sheet.fame:,}"]))


class CastSheet(SheetPresenter[CastMember]):
    career = CAST

    def lines(self, sheet: CastMember) -> list[str]:
        record = f"Won {sheet.wins:,} of {count(sheet.games, 'game')}, and put {sheet.felled:,} out of the fight."
        lines = [sheet.name, sheet.about, f"{capital(standing(sheet))}. {record}"]
        lines += [f"Weapon: {sheet.weapon}." if sheet.weapon else "", "Cheats death." if sheet.cheats_death else ""]
        return [line for line in lines if line]


@narrate.register
def _appeared(deed: Appeared) -> str:
    felled = f", putting {deed.felled} out of the fight" if deed.felled else ""
    return f"{_RESULTS[deed.result]} {deed.title.rstrip('.')}{felled}. {_aftermath(deed)}"


def _aftermath(deed: Appeared) -> str:
    if deed.harm == "dead":
        return "Killed." if deed.is_killed else "Left for dead, and lived."
    if deed.harm == "wounded":
        return "Wounded."
    return "Unhurt, and an old wound has healed." if deed.wounds_gained else "Unhurt."
