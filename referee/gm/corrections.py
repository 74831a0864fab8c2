"""Corrects a character. Each correction is a line in his history, so that it still adds up to his score."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

import msgspec
from sqlalchemy import select

from models.campaigns import CharacterRow
from referee.callers import Caller
from referee.campaigns import characters
from referee.games.past_games import others_in_last_game
from referee.gm import fields
from referee.gm.acts import Act, GmTransaction, looking
from referee.gm.fields import Field
from referee.names import clean_name, find_name
from referee.referee import Referee
from rules.catalog import careers
from rules.core import saves
from rules.core.careers import Career, Sheet, Verdict
from rules.core.errors import Ambiguous, Illegal, Refusal, Unreadable
from rules.core.rulebook import in_plain_words
from rules.core.rulings import Corrected

_CASH = ("cash", "credits", "money")
_IN_A_GAME = (
    "The game under way keeps its figures as they are: /gm figure changes those. "
    "Its result may change the sheet again, so check it afterwards."
)
CREW = ("crew", "fighters")


class Listed(NamedTuple):
    id: int
    name: str
    kind: str
    fate: str


async def _everyone(gm: GmTransaction) -> list[Listed]:
    rows = await gm.session.execute(
        select(CharacterRow.id, CharacterRow.name, CharacterRow.kind, CharacterRow.fate)
        .filter_by(campaign_id=(await gm.campaign()).id)
        .order_by(CharacterRow.fate != "", CharacterRow.id.desc())
    )
    return [Listed(*row) for row in rows]


async def _find(gm: GmTransaction, typed: str) -> CharacterRow:
    """Find a character by `#number` or by name. Of several with one name, prefer the one whose career goes on."""
    known = await _everyone(gm)
    found = [one for one in known if typed.strip() == f"#{one.id}"]
    if not found:
        name = find_name(typed, (one.name for one in known), "character")
        found = [one for one in known if one.name == name]
        found = [one for one in found if not one.fate] or found
    if len(found) > 1:
        raise Ambiguous(f"Several characters are called {found[0].name}. Pick one from the list.")
    return await gm.session.get_one(CharacterRow, found[0].id)


async def everyone(referee: Referee, caller: Caller) -> list[Listed]:
    async with looking(referee, caller) as gm:
        return await _everyone(gm)


async def fields_of(referee: Referee, caller: Caller, character: str) -> list[Field]:
    async with looking(referee, caller) as gm:
        row = await _find(gm, character)
        with (await gm.rulebook()).in_force():
            return fields.fields(characters.sheet_of(row), careers()[row.kind])


class Correction(Act):
    character: str

    def changes(self, gm: GmTransaction, row: CharacterRow, known: list[Field]) -> Mapping[str, Any]:
        """Return the new values, by their fields' keys."""
        raise NotImplementedError

    def told(self, row: CharacterRow, changes: list[tuple[Field, Any]]) -> tuple[str, str, str]:
        """Say what was corrected, from what, and to what."""
        ((field, value),) = changes
        return field.label.replace("_", " ").replace(".", " "), fields.shown(field.value), fields.shown(value)

    async def do(self, gm: GmTransaction) -> None:
        row = await _find(gm, self.character)
        with (await gm.rulebook()).in_force():
            old, career = characters.sheet_of(row), careers()[row.kind]
            known = {field.key: field for field in fields.fields(old, career)}
            try:
                wanted = self.changes(gm, row, list(known.values()))
                changes = [(known[key], value) for key, value in wanted.items() if value != known[key].value]
                new = _corrected(gm, career, old, changes)
            except msgspec.ValidationError as error:
                raise Unreadable(f"That does not fit the sheet. {in_plain_words(error)}") from None
            if new == old:
                raise Illegal(f"{row.name}'s sheet says that already.")
            _require_no_new_fault(career, old, new)
            await _check_fate_and_name(gm, row, new)
            what, before, after = self.told(row, changes)
            if any(field.member_type and len(value) < len(field.value) for field, value in changes):
                gm.ask(f"Take that off {row.name}'s sheet?", f"That leaves in {what}: {after}.")
            gm.log(f"corrected {row.name}'s {what}", before, after)
            try:
                await characters.require_idle(gm.session, row)
            except characters.Busy:
                gm.note = f"{gm.note} {_IN_A_GAME}".strip()
            deed = Corrected(what, before, after, gm.why)
            characters.store_character(gm.referee, gm.session, row, new, [deed])


def _corrected(gm: GmTransaction, career: Career[Any], old: Sheet, changes: list[tuple[Field, Any]]) -> Sheet:
    """Return the changed sheet, once it has been saved, opened, scored and shown."""
    try:
        sheet = saves.copy(old)
        for field, value in changes:
            sheet = fields.put(sheet, field.path, value)
        sheet = saves.copy(sheet)
        gm.note = career.follow_correction(old, sheet)
        career.score(sheet)
        if gm.probe:
            gm.probe.sheet(career.kind, sheet)
    except msgspec.ValidationError:
        raise
    except (LookupError, ValueError, TypeError, ArithmeticError, StopIteration):
        labels = ", ".join(field.label for field, _ in changes)
        raise Refusal(f"The rules have no such value for {labels}. Spell it as other sheets do.") from None
    return sheet


def _require_no_new_fault(career: Career[Any], old: Sheet, new: Sheet) -> None:
    """Refuse a correction that breaks a rule. A sheet that broke one already can be put right a step at a time."""
    allowed = Counter[str]()
    for fault in career.faults(old):
        allowed[fault.key] += fault.size
    for fault in career.faults(new):
        allowed[fault.key] -= fault.size
        if allowed[fault.key] < 0:
            raise Illegal(f"{fault.message} Nothing was changed.")


async def _check_fate_and_name(gm: GmTransaction, row: CharacterRow, sheet: Sheet) -> None:
    if sheet.fate != row.fate:
        await characters.require_idle(gm.session, row)
        if not row.fate:
            gm.ask(f"End {row.name}'s career?", f"The record will say: {sheet.fate}.")
    await characters.require_place(gm.session, row, sheet)


class SetField(Correction):
    field: str
    value: str

    def changes(self, gm: GmTransaction, row: CharacterRow, known: list[Field]) -> Mapping[str, Any]:
        field = fields.find(known, self.field)
        return {field.key: fields.read(field, self.value, careers()[row.kind])}


class SetNumber(Correction):
    what: Literal["notoriety", "cash"]
    to: float | None
    by: float | None

    def changes(self, gm: GmTransaction, row: CharacterRow, known: list[Field]) -> Mapping[str, Any]:
        names = _CASH if self.what == "cash" else (self.what,)
        field = next((field for field in known if field.key in names), None)
        if field is None:
            raise Illegal(f"{row.name} has no {self.what}. /gm character set lists what that sheet has.")
        if (self.to is None) == (self.by is None):
            raise Unreadable(f"{row.name} has {fields.shown(field.value)}. Give one of the options “to” and “by”.")
        value = field.value + self.by if self.to is None else self.to
        if value < 0:
            raise Illegal(f"{row.name} has {fields.shown(field.value)}, and {self.what} cannot go below 0.")
        return {field.key: fields.read(field, f"{value:.2f}".removesuffix(".00"), careers()[row.kind])}


def crew_of(known: list[Field], typed: str | None) -> Field:
    """Return the list that is named, or else his crew."""
    lists = [field for field in known if isinstance(field.value, list) and field.path[0] != "paid"]
    if typed:
        return fields.find(lists, typed)
    if crew := next((one for one in lists if one.key in CREW), None):
        return crew
    others = f" To change {' or '.join(one.label for one in lists)}, give the option “among”." if lists else ""
    raise Illegal(f"That character has no crew.{others}")


class AddMember(Correction):
    name: str
    like: str | None
    among: str | None = None

    def changes(self, gm: GmTransaction, row: CharacterRow, known: list[Field]) -> Mapping[str, Any]:
        crew, career = crew_of(known, self.among), careers()[row.kind]
        if crew.key not in CREW:
            return {crew.key: [*crew.value, *fields.read(crew, self.name, career)]}
        name = clean_name(self.name)
        newcomer = career.newcomer(characters.sheet_of(row), name, gm.referee.dice())
        return {crew.key: fields.with_member(crew, name, self.like, newcomer)}


class RemoveMember(Correction):
    name: str
    among: str | None = None

    def changes(self, gm: GmTransaction, row: CharacterRow, known: list[Field]) -> Mapping[str, Any]:
        crew = crew_of(known, self.among)
        return {crew.key: fields.without_member(crew, self.name, careers()[row.kind])}


class SetFate(Correction):
    fate: str

    def changes(self, gm: GmTransaction, row: CharacterRow, known: list[Field]) -> Mapping[str, Any]:
        return {"fate": self.fate}

    def told(self, row: CharacterRow, changes: list[tuple[Field, Any]]) -> tuple[str, str, str]:
        return "fate", row.fate or "active", self.fate or "active"


class SetVerdict(Correction):
    verdict: Verdict

    def changes(self, gm: GmTransaction, row: CharacterRow, known: list[Field]) -> Mapping[str, Any]:
        sheet = characters.sheet_of(row)
        careers()[row.kind].overrule(sheet, self.verdict)
        return {field.key: field.value for field in fields.fields(sheet)}

    def told(self, row: CharacterRow, changes: list[tuple[Field, Any]]) -> tuple[str, str, str]:
        return "verdict", row.fate or "not convicted", self.verdict

    async def do(self, gm: GmTransaction) -> None:
        row = await _find(gm, self.character)
        accused = characters.sheet_of(row)
        await super().do(gm)
        with (await gm.rulebook()).in_force():
            for other in await others_in_last_game(gm.session, row.id):
                sheet, career, before = characters.sheet_of(other), careers()[other.kind], fields.shown(other.score)
                career.follow_verdict(sheet, accused, characters.sheet_of(row))
                if sheet != characters.sheet_of(other):
                    after = fields.shown(career.score(sheet))
                    gm.note = f"{other.name}'s {career.score_name} follows, from {before} to {after}."
                    deed = Corrected(career.score_name, before, after, "a verdict was overruled")
                    characters.store_character(gm.referee, gm.session, other, sheet, [deed])
