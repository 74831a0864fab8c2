"""`/gm character` corrects a character's sheet."""

from typing import Literal, TypeAlias

from discord.app_commands import Range, autocomplete, describe

from cogs import slash
from cogs.autocomplete import Offers, containing, names_containing, suggesting
from cogs.gm.acting import Text, Why, perform
from cogs.replies import Interaction, context
from referee.gm import corrections, fields
from referee.gm.fields import Field
from rules.core.careers import Verdict
from views.text import clip

_Number: TypeAlias = Range[int, -(10**9), 10**9] | None
_Fraction: TypeAlias = Range[float, -1e9, 1e9] | None
_AMOUNTS = {"to": "The new figure", "by": "Or what to add; minus takes away"}


@suggesting
async def _suggest_characters(interaction: Interaction, typed: str) -> Offers:
    offers = [
        (f"{clip(one.name, 60)} ({', '.join(filter(None, [one.kind, one.fate]))})", f"#{one.id}")
        for one in await corrections.everyone(*context(interaction))
    ]
    return containing(typed, offers)


async def _sheet(interaction: Interaction) -> list[Field]:
    return await corrections.fields_of(*context(interaction), str(interaction.namespace.character or ""))


@suggesting
async def _suggest_fields(interaction: Interaction, typed: str) -> Offers:
    found = fields.matching([field for field in await _sheet(interaction) if field.key not in corrections.CREW], typed)
    return [(f"{clip(field.label, 70)} (now {fields.shown(field.value)})", field.key) for field in found]


@suggesting
async def _suggest_members(interaction: Interaction, typed: str) -> Offers:
    crew = corrections.crew_of(await _sheet(interaction), interaction.namespace.among)
    return names_containing(typed, dict.fromkeys(fields.member_names(crew)))


class CharacterTools:
    _character = slash.Group(name="character", description="Correct a character's sheet")

    @_character.command(name="set", description="Change any field of a sheet, or of one of its crew")
    @describe(field="Type to search", value="Commas between items; none for nothing")
    @autocomplete(field=_suggest_fields)
    async def set_field(
        self,
        interaction: Interaction,
        character: Text,
        field: Range[str, 1, 200],
        value: Range[str, 1, 500],
        why: Why = None,
    ) -> None:
        await perform(interaction, corrections.SetField(character, field, value), why)

    @_character.command(description="Correct notoriety")
    @describe(**_AMOUNTS)
    async def notoriety(
        self, interaction: Interaction, character: Text, to: _Fraction = None, by: _Fraction = None, why: Why = None
    ) -> None:
        await perform(interaction, corrections.SetNumber(character, "notoriety", to, by), why)

    @_character.command(description="Correct cash or credits")
    @describe(**_AMOUNTS)
    async def cash(
        self, interaction: Interaction, character: Text, to: _Number = None, by: _Number = None, why: Why = None
    ) -> None:
        await perform(interaction, corrections.SetNumber(character, "cash", to, by), why)

    @_character.command(name="add", description="Add to a crew, a gang or another list")
    @describe(name="Who or what", like="A member to copy", among="Another list, such as wounds")
    @autocomplete(like=_suggest_members)
    async def add_member(
        self,
        interaction: Interaction,
        character: Text,
        name: Text,
        like: Text | None = None,
        why: Why = None,
        among: Text | None = None,
    ) -> None:
        await perform(interaction, corrections.AddMember(character, name, like, among), why)

    @_character.command(name="remove", description="Take someone out of a crew or gang")
    @describe(name="Who", among="Another list on the sheet")
    @autocomplete(name=_suggest_members)
    async def remove_member(
        self, interaction: Interaction, character: Text, name: Text, among: Text | None = None, why: Why = None
    ) -> None:
        await perform(interaction, corrections.RemoveMember(character, name, among), why)

    @_character.command(description="End a career")
    @describe(fate="Killed, unless said")
    async def death(
        self, interaction: Interaction, character: Text, fate: Literal["killed", "retired"] = "killed", why: Why = None
    ) -> None:
        await perform(interaction, corrections.SetFate(character, fate), why)

    @_character.command(description="Overrule a trial, or decide one")
    @describe(verdict="The new verdict")
    async def verdict(self, interaction: Interaction, character: Text, verdict: Verdict, why: Why = None) -> None:
        await perform(interaction, corrections.SetVerdict(character, verdict), why)

    @_character.command(description="Take back a death, or any other end of a career")
    async def revive(self, interaction: Interaction, character: Text, why: Why = None) -> None:
        await perform(interaction, corrections.SetFate(character, ""), why)

    for _command in _character.commands:
        autocomplete(character=_suggest_characters)(_command)
