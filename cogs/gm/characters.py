"""`/gm character` corrects a character's sheet."""

from typing import Literal, TypeAlias, TypeVar

from discord import app_commands

from cogs import slash
from cogs.autocomplete import Offers, containing, names_containing, suggesting
from cogs.gm.acting import Text, Why, perform
from cogs.replies import Interaction, context
from referee.gm import corrections, fields
from referee.gm.fields import Field
from rules.core.careers import Verdict
from views.text import clip

T = TypeVar("T")

_Number: TypeAlias = app_commands.Range[int, -(10**9), 10**9]
_Fraction: TypeAlias = app_commands.Range[float, -1e9, 1e9]
_AMOUNTS = {"to": "The new figure", "by": "Or what to add; minus takes away"}


@suggesting
async def _suggest_characters(interaction: Interaction, typed: str) -> Offers:
    offers = [
        (f"{clip(one.name, 60)} ({', '.join(filter(None, [one.kind, one.fate]))})", f"#{one.id}")
        for one in await corrections.everyone(*context(interaction))
    ]
    return containing(typed, offers)


def _correcting(callback: T) -> T:
    """Describe and suggest the character whom a command corrects."""
    described = app_commands.describe(character="Whose sheet")(callback)
    return app_commands.autocomplete(character=_suggest_characters)(described)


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
    @_correcting
    @app_commands.describe(field="Type to search", value="Commas between items; none for nothing")
    @app_commands.autocomplete(field=_suggest_fields)
    async def set_field(
        self,
        interaction: Interaction,
        character: Text,
        field: app_commands.Range[str, 1, 200],
        value: app_commands.Range[str, 1, 500],
        why: Why = None,
    ) -> None:
        await perform(interaction, corrections.SetField(character, field, value), why)

    @_character.command(description="Correct notoriety")
    @_correcting
    @app_commands.describe(**_AMOUNTS)
    async def notoriety(
        self,
        interaction: Interaction,
        character: Text,
        to: _Fraction | None = None,
        by: _Fraction | None = None,
        why: Why = None,
    ) -> None:
        await perform(interaction, corrections.SetNumber(character, "notoriety", to, by), why)

    @_character.command(description="Correct cash or credits")
    @_correcting
    @app_commands.describe(**_AMOUNTS)
    async def cash(
        self,
        interaction: Interaction,
        character: Text,
        to: _Number | None = None,
        by: _Number | None = None,
        why: Why = None,
    ) -> None:
        await perform(interaction, corrections.SetNumber(character, "cash", to, by), why)

    @_character.command(name="add", description="Add to a crew, a gang or another list")
    @_correcting
    @app_commands.describe(name="Who or what", like="A member to copy", among="Another list, such as wounds")
    @app_commands.autocomplete(like=_suggest_members)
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
    @_correcting
    @app_commands.describe(name="Who", among="Another list on the sheet")
    @app_commands.autocomplete(name=_suggest_members)
    async def remove_member(
        self, interaction: Interaction, character: Text, name: Text, among: Text | None = None, why: Why = None
    ) -> None:
        await perform(interaction, corrections.RemoveMember(character, name, among), why)

    @_character.command(description="End a career")
    @_correcting
    @app_commands.describe(fate="Killed, unless said")
    async def death(
        self, interaction: Interaction, character: Text, fate: Literal["killed", "retired"] = "killed", why: Why = None
    ) -> None:
        await perform(interaction, corrections.SetFate(character, fate), why)

    @_character.command(description="Overrule a trial, or decide one")
    @_correcting
    @app_commands.describe(verdict="The new verdict")
    async def verdict(self, interaction: Interaction, character: Text, verdict: Verdict, why: Why = None) -> None:
        await perform(interaction, corrections.SetVerdict(character, verdict), why)

    @_character.command(description="Take back a death, or any other end of a career")
    @_correcting
    async def revive(self, interaction: Interaction, character: Text, why: Why = None) -> None:
        await perform(interaction, corrections.SetFate(character, ""), why)
