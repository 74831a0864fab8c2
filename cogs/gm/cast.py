"""`/gm cast`: a campaign's own named characters."""

from typing import TypeAlias

from discord.app_commands import Range, autocomplete, describe

from cogs import forms, replies, slash
from cogs.actions import action
from cogs.autocomplete import Offers, containing, names_containing, suggesting
from cogs.gm.acting import Text, Why, perform
from cogs.replies import Interaction, context
from referee.gm.house_rules import rulebook_for_gm
from referee.gm.workshop import cast, uploads
from rules.cast.career import LONGEST_ABOUT, Skill
from rules.catalog import weapon_names
from rules.core.parts import LONGEST_CAST_NAME
from views.cast import cards

_Name: TypeAlias = Range[str, 1, LONGEST_CAST_NAME]
_About: TypeAlias = Range[str, 1, LONGEST_ABOUT]


@suggesting
async def _suggest_members(interaction: Interaction, typed: str) -> Offers:
    members = await cast.listing(*context(interaction))
    return containing(typed, ((f"{one.sheet.name} {one.sheet.fate}".strip(), f"#{one.id}") for one in members))


@suggesting
async def _suggest_weapons(interaction: Interaction, typed: str) -> Offers:
    with (await rulebook_for_gm(*context(interaction))).in_force():
        return names_containing(typed, weapon_names())


class CastTools:
    _cast = slash.Group(name="cast", description="The campaign's own named characters")

    @_cast.command(name="add", description="Make a character for your scenarios")
    @describe(
        name="What scenarios call the character",
        about="A line for the sheet",
        skill="Ordinary, unless said",
        weapon="From any game",
        cheats_death="A death counts as a wound",
    )
    @autocomplete(weapon=_suggest_weapons)
    async def add_to_cast(
        self,
        interaction: Interaction,
        name: _Name,
        about: _About | None = None,
        skill: Skill = "ordinary",
        weapon: Text | None = None,
        cheats_death: bool = False,
    ) -> None:
        details = {"name": name, "about": about or "", "skill": skill, "weapon": weapon or ""}
        await perform(interaction, cast.AddToCast(details | {"cheats_death": str(cheats_death)}), None)

    @_cast.command(name="list", description="See, make and change them with buttons")
    async def list_cast(self, interaction: Interaction) -> None:
        await self.show_cast(interaction, 0)

    @_cast.command(name="remove", description="Delete one. Games play on")
    @describe(name="Who")
    @autocomplete(name=_suggest_members)
    async def remove_from_cast(self, interaction: Interaction, name: Text, why: Why = None) -> None:
        await perform(interaction, cast.RemoveFromCast(name), why)

    @action("gm.cast.list")
    async def show_cast(self, interaction: Interaction, page: int) -> None:
        await replies.aside(interaction, cards.list_card(await cast.listing(*context(interaction)), page))

    @action("gm.cast.show")
    async def show_cast_member(self, interaction: Interaction, character_id: int) -> None:
        await replies.aside(
            interaction, cards.member_card(await cast.member_by_id(*context(interaction), character_id))
        )

    @action("gm.cast.new", opens_form=True)
    async def ask_new_details(self, interaction: Interaction) -> None:
        await uploads.require_gm(*context(interaction))
        await forms.show(interaction, cards.details_form(None))

    @action("gm.cast.add")
    async def add_from_form(self, interaction: Interaction) -> None:
        await perform(interaction, cast.AddToCast(forms.typed(interaction)), None)

    @action("gm.cast.change", opens_form=True)
    async def ask_details(self, interaction: Interaction, character_id: int) -> None:
        await forms.show(interaction, cards.details_form(await cast.member_by_id(*context(interaction), character_id)))

    @action("gm.cast.changed")
    async def change_from_form(self, interaction: Interaction, character_id: int) -> None:
        await perform(interaction, cast.ChangeInCast(f"#{character_id}", forms.typed(interaction)), None)

    @action("gm.cast.remove")
    async def remove_cast_member(self, interaction: Interaction, character_id: int) -> None:
        await perform(interaction, cast.RemoveFromCast(f"#{character_id}"), None)
