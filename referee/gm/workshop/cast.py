"""A GM's acts that add to his cast, change one of them or remove one."""

from itertools import count

import msgspec

from models.campaigns import CharacterRow
from referee.callers import Caller
from referee.campaigns import characters
from referee.campaigns.cast import cast_of
from referee.campaigns.characters import Character
from referee.errors import Stale
from referee.gm import fields
from referee.gm.acts import Act, GmTransaction
from referee.gm.corrections import Correction
from referee.gm.fields import Field
from referee.gm.workshop.uploads import gm_campaign_id
from referee.names import clean_name, find_name
from referee.referee import Referee
from rules.cast.career import CAST, MOST_CAST, CastMember, id_for
from rules.catalog import weapon_names
from rules.core.errors import Illegal
from rules.core.schemas import fit, known_key, schema_of

_DETAILS = ("name", "about", "skill", "weapon", "cheats_death")


def _read_details(typed: dict[str, str], weapon_held: str = "") -> CastMember:
    """Make a fresh sheet from what a GM typed. A detail that he left empty is the usual one."""
    details = {key: " ".join(text.split()) for key, text in typed.items() if key in _DETAILS and text.strip()}
    details["name"] = clean_name(details.get("name", ""))
    if details.get("weapon", weapon_held) != weapon_held:
        details["weapon"] = known_key(details["weapon"], weapon_names(), details["name"], "weapon")
    return msgspec.convert(fit(details, schema_of(CastMember), details["name"][:40]), CastMember)


class AddToCast(Act):
    details: dict[str, str]

    async def do(self, gm: GmTransaction) -> None:
        campaign = await gm.campaign(or_start=True)
        cast = await cast_of(gm.session, campaign.id)
        if len(cast) >= MOST_CAST:
            raise Illegal(f"A cast can have {MOST_CAST}, living and dead. Make room with /gm cast remove.")
        with (await gm.rulebook()).in_force():
            sheet, taken = _read_details(self.details), {member.id for _, member in cast}
            await characters.free_name(gm.session, campaign.id, CAST, sheet.name, gm.referee.dice())
            sheet.id = next(id for id in count(id_for(sheet.name)) if id not in taken)
            await characters.add_character(gm.referee, gm.session, campaign.id, None, CAST, sheet)
        gm.log(f"added {sheet.name} to the cast")
        gm.note = "The cast turn up in the scenarios that name them: see /gm scenario list."


class ChangeInCast(Correction):
    """Corrects all the details that a form has, at once."""

    details: dict[str, str]

    def changes(self, gm: GmTransaction, row: CharacterRow, known: list[Field]) -> dict[str, object]:
        if not isinstance(sheet := characters.sheet_of(row), CastMember):
            raise Illegal(f"{row.name} is not one of the cast.")
        typed = _read_details(self.details, sheet.weapon)
        return {key: getattr(typed, key) for key in _DETAILS}

    def told(self, row: CharacterRow, changes: list[tuple[Field, object]]) -> tuple[str, str, str]:
        return (
            ", ".join(field.label.replace("_", " ") for field, _ in changes),
            "; ".join(fields.shown(field.value) for field, _ in changes),
            "; ".join(fields.shown(value) for _, value in changes),
        )


class RemoveFromCast(Act):
    member: str
    """His name, or `#` and the id of his row."""

    async def do(self, gm: GmTransaction) -> None:
        rows = [row for row, _ in await cast_of(gm.session, (await gm.campaign()).id)]
        found = [row for row in rows if self.member.strip() == f"#{row.id}"]
        if not found:
            name = find_name(self.member, (row.name for row in rows), "cast member")
            found = [row for row in rows if row.name == name]
        row = found[-1]
        await gm.session.delete(row)
        gm.log(f"removed {row.name} from the cast")
        gm.ask(
            f"Remove {row.name}{f' ({row.fate})' if row.fate else ''} from the cast?",
            "The sheet and its history are deleted. Games under way play on, and later ones go without that figure.",
            "To keep the record, end the career with /gm character death instead.",
        )


async def listing(referee: Referee, caller: Caller) -> list[Character]:
    """List a GM's cast, with those whose careers have ended last."""
    async with referee.read() as session:
        cast = await cast_of(session, await gm_campaign_id(session, caller))
    return sorted((Character.of(row) for row, _ in cast), key=lambda one: bool(one.sheet.fate))


async def member_by_id(referee: Referee, caller: Caller, character_id: int) -> Character:
    for character in await listing(referee, caller):
        if character.id == character_id:
            return character
    raise Stale("That character is no longer in the cast. /gm cast list shows who is.")
