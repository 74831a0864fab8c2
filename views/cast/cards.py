"""The cards and the form with which a GM keeps his cast."""

from collections.abc import Sequence

from referee.campaigns.characters import Character
from rules.cast.career import LONGEST_ABOUT, MOST_CAST, SKILLS, CastMember
from rules.core.gear import LONGEST_GEAR_NAME
from rules.core.parts import LONGEST_CAST_NAME
from views.card import Button, Card, Field, Form, Item, Menu
from views.cast.sheets import CastSheet, standing
from views.markup import bold, bullet, joined, small
from views.pages import page_buttons
from views.text import capital, listed

_PER_PAGE = 10


def _sheet(character: Character) -> CastMember:
    assert isinstance(character.sheet, CastMember)
    return character.sheet


def list_card(cast: Sequence[Character], page: int) -> Card:
    pages = [cast[at : at + _PER_PAGE] for at in range(0, len(cast), _PER_PAGE)] or [[]]
    page %= len(pages)
    items = [Item(str(one.id), one.sheet.name, standing(_sheet(one))) for one in pages[page]]
    lines: list[str] = [bullet(joined(bold(item.label), f": {item.hint}")) for item in items]
    return Card(
        [
            f"Your cast: {len(cast)} of at most {MOST_CAST}",
            *(lines or ["It has nobody yet."]),
            small("They turn up in the scenarios that name them. Any draft from /gm scenario list has a Cast menu."),
        ],
        buttons=[
            Button("New character", "gm.cast.new", style="primary"),
            *page_buttons("gm.cast.list", (), page, len(pages)),
        ],
        menus=[Menu("See or change…", "gm.cast.show", (), items)],
    )


def member_card(character: Character) -> Card:
    return Card(
        [*CastSheet().lines(_sheet(character)), small("/gm character corrects wounds and fame, or revives the dead.")],
        buttons=[
            Button("Change", "gm.cast.change", (character.id,), "primary"),
            Button("Remove", "gm.cast.remove", (character.id,), "danger"),
            Button("Back", "gm.cast.list", (0,)),
        ],
    )


def details_form(character: Character | None) -> Form:
    """Ask for the details of a new character, or for changes to those of an old one."""
    sheet = _sheet(character) if character else CastMember(name="")
    cheats = "yes" if sheet.cheats_death else "no"
    optional = [
        Field("about", "Description", sheet.about, LONGEST_ABOUT, "A line for the sheet and the chronicle"),
        Field("skill", "Skill", sheet.skill, 12, capital(listed(SKILLS, "or"))),
        Field("weapon", "Weapon", sheet.weapon, LONGEST_GEAR_NAME, "Such as shotgun. Empty for the same as the side's"),
        Field("cheats_death", "Cheats death", cheats, 5, "Yes makes a death into a wound"),
    ]
    fields = [
        Field("name", "Name", sheet.name, LONGEST_CAST_NAME),
        *(one._replace(is_needed=False) for one in optional),
    ]
    if character:
        return Form(sheet.name, "gm.cast.changed", (character.id,), fields)
    return Form("A new character", "gm.cast.add", (), fields)
