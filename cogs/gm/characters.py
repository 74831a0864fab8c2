"""`/gm character`."""

from collections.abc import Callable
from typing import Literal, TypeAlias, TypeVar

from discord import app_commands

from cogs.gm.acting import Offers, Text, containing, context, describing, explained, perform, subgroup, suggesting
from cogs.replies import Interaction
from referee.gm import corrections, fields
from referee.gm.fields import Field
from rules.core.careers import Verdict
from views.text import clip

T = TypeVar("T")

_character = subgroup("character", "Correct a character's sheet")
_Number: TypeAlias = app_commands.Range[int, -(10**9), 10**9]
_Fraction: TypeAlias = app_commands.Range[float, -1e9, 1e9]
_amounts = describing(to="The new figure", by="Or what to add; minus takes away")


@suggesting
async def _characters(interaction: Interaction, typed: str) -> Offers:
    offers = [
        (f"{clip(one.name, 60)} ({', '.join(filter(None, [one.kind, one.fate]))})", f"#{one.id}")
        for one in await corrections.everyone(*context(interaction))
    ]
    return containing(typed, offers)


def _correcting(name: str, description: str) -> Callable[[T], T]:
    """A command whose options include the character and the reason."""

    def register(callback: T) -> T:
        app_commands.describe(character="Whose sheet")(explained(callback))
        app_commands.autocomplete(character=_characters)(callback)
        _character.command(name=name, description=description)(callback)  # type: ignore[arg-type]
        return callback

    return register


async def _sheet(interaction: Interaction) -> list[Field]:
    return await corrections.fields_of(*context(interaction), str(interaction.namespace.character or ""))


@suggesting
async def _fields(interaction: Interaction, typed: str) -> Offers:
    found = fields.matching([field for field in await _sheet(interaction) if field.key not in corrections.CREW], typed)
    return [(f"{clip(field.label, 70)} (now {fields.shown(field.value)})", field.key) for field in found]


@suggesting
async def _members(interaction: Interaction, typed: str) -> Offers:
    crew = corrections.crew_of(await _sheet(interaction), interaction.namespace.among)
    return containing(typed, ((name, name) for name in dict.fromkeys(fields.member_names(crew))))


@_correcting("set", "Change any field of a sheet, or of one of its crew")
@app_commands.describe(field="Type to search", value="Commas between items; none for nothing")
@app_commands.autocomplete(field=_fields)
async def _set(
    interaction: Interaction,
    character: Text,
    field: app_commands.Range[str, 1, 200],
    value: app_commands.Range[str, 1, 500],
    why: Text | None = None,
) -> None:
    await perform(interaction, corrections.SetField(character, field, value), why)


@_correcting("notoriety", "Correct notoriety")
@_amounts
async def _notoriety(
    interaction: Interaction,
    character: Text,
    to: _Fraction | None = None,
    by: _Fraction | None = None,
    why: Text | None = None,
) -> None:
    await perform(interaction, corrections.SetNumber(character, "notoriety", to, by), why)


@_correcting("cash", "Correct cash or credits")
@_amounts
async def _cash(
    interaction: Interaction,
    character: Text,
    to: _Number | None = None,
    by: _Number | None = None,
    why: Text | None = None,
) -> None:
    await perform(interaction, corrections.SetNumber(character, "cash", to, by), why)


@_correcting("add", "Add to a crew, a gang or another list")
@app_commands.describe(name="Who or what", like="A member to copy", among="Another list, such as wounds")
@app_commands.autocomplete(like=_members)
async def _add(
    interaction: Interaction,
    character: Text,
    name: Text,
    like: Text | None = None,
    why: Text | None = None,
    among: Text | None = None,
) -> None:
    await perform(interaction, corrections.AddMember(character, name, like, among), why)


@_correcting("remove", "Take someone out of a crew or gang")
@app_commands.describe(name="Who", among="Another list on the sheet")
@app_commands.autocomplete(name=_members)
async def _remove(
    interaction: Interaction, character: Text, name: Text, among: Text | None = None, why: Text | None = None
) -> None:
    await perform(interaction, corrections.RemoveMember(character, name, among), why)


@_correcting("death", "End a career")
@app_commands.describe(fate="Killed, unless said")
async def _death(
    interaction: Interaction, character: Text, fate: Literal["killed", "retired"] = "killed", why: Text | None = None
) -> None:
    await perform(interaction, corrections.SetFate(character, fate), why)


@_correcting("verdict", "Overrule a trial, or decide one")
@app_commands.describe(verdict="The new verdict")
async def _verdict(interaction: Interaction, character: Text, verdict: Verdict, why: Text | None = None) -> None:
    await perform(interaction, corrections.SetVerdict(character, verdict), why)


@_correcting("revive", "Take back a death, or any other end of a career")
async def _revive(interaction: Interaction, character: Text, why: Text | None = None) -> None:
    await perform(interaction, corrections.SetFate(character, ""), why)
