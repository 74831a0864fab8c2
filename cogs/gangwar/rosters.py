"""The commands that export a gang to a spreadsheet, and import one."""

import discord
from discord.app_commands import Choice, choices, describe

from cogs import replies, slash
from cogs.actions import action
from cogs.gangwar.typed_gangs import KIND, gang_of
from cogs.replies import Interaction, context
from cogs.sheets import Name
from cogs.uploads import read_upload
from referee.campaigns.access import rulebook_for
from referee.campaigns.characters import Character, free_name
from referee.errors import Forbidden, Stale
from referee.ledger import Ledger, amending, reading
from referee.names import same_name
from referee.slices import in_thread
from referee.trackers import add_tracker, tracking
from rules.core.errors import Illegal, Refusal
from rules.core.rulebook import current_rulebook
from rules.gangwar.gang import LONGEST_NAME
from rules.gangwar.importing import ProposedRoster, propose
from rules.gangwar.rosters import read_roster
from rules.gangwar.spreadsheets import check_size
from rules.gangwar.trade import Traded
from views.campaigns.sheets import sheet_card
from views.card import Card
from views.gangwar.rosters import export_card, mistakes_card, preview_card, template_card
from views.gangwar.sheet import GangSheet
from views.markup import small
from views.text import count

_FORMATS = [Choice(name=name, value=name) for name in ("csv", "xlsx")]
_FORMAT_HELP = "Leave it out for both"


async def _current_gang(ledger: Ledger, user_id: int) -> Character | None:
    character = await ledger.latest(KIND, user_id)
    if character is None or character.sheet.fate:
        return None
    await ledger.require_idle(character)
    return character


class Rosters:
    @slash.command(description="Download a gang's roster as a spreadsheet")
    @describe(format=_FORMAT_HELP)
    @choices(format=_FORMATS)
    async def export(
        self, interaction: Interaction, format: str | None = None, player: discord.Member | None = None
    ) -> None:
        async with reading(*context(interaction)) as ledger:
            character, rulebook = await ledger.latest(KIND, player.id if player else None), current_rulebook()
            if character is None and player:
                raise ledger.has_none(KIND, player.id)
        with rulebook.in_force():
            card = await in_thread(
                lambda: export_card(gang_of(character), format) if character else template_card(format)
            )
        await replies.send(interaction, card, private=True)

    @slash.command(description="Download a roster to fill in, with a price list")
    @describe(format=_FORMAT_HELP)
    @choices(format=_FORMATS)
    async def template(self, interaction: Interaction, format: str | None = None) -> None:
        with (await rulebook_for(*context(interaction))).in_force():
            card = await in_thread(lambda: template_card(format))
        await replies.send(interaction, card, private=True)

    @slash.command(
        name="import", description="Found or update your gang from a CSV, xlsx or JSON roster, after a preview"
    )
    @describe(
        file="A sheet with the columns Name and Type, as in /gang template, or a YakTribe export",
        name="A new gang's name",
    )
    async def import_roster(self, interaction: Interaction, file: discord.Attachment, name: Name | None = None) -> None:
        referee, caller = context(interaction)
        data = await read_upload(file, check_size)
        try:
            with (await rulebook_for(referee, caller)).in_force():
                roster = await in_thread(lambda: read_roster(data))
        except Refusal as problems:
            await replies.send(interaction, mistakes_card(str(problems)), private=True)
            return
        async with amending(referee, caller) as ledger:
            if (present := await _current_gang(ledger, caller.user_id)) is None:
                wanted = name or roster.gang_name[:LONGEST_NAME].strip() or None
                name = await free_name(ledger.session, ledger.campaign.id, KIND, wanted, ledger.dice)
            elif name is None or same_name(name, present.sheet.name):
                name = present.sheet.name
            else:
                raise Illegal(
                    f"You already have {present.sheet.name}. Leave the name out to update it, or /gang retire it."
                )
            proposal = propose(roster, name, gang_of(present) if present else None, ledger.dice)
            if proposal.before == proposal.after:
                kept = " A cell with n/a keeps what a fighter has." if any(roster.not_known.values()) else ""
                raise Refusal(f"That is the present roster of {name}: nothing to change.{kept}")
            needs_gm = bool(proposal.objection) and not await ledger.is_gm()
            card = preview_card(await add_tracker(ledger, proposal), roster, needs_gm=needs_gm)
        await replies.send(interaction, card, private=not needs_gm)

    @action("gang.import")
    async def confirm_import(self, interaction: Interaction, tracker_id: int) -> None:
        async with (
            amending(*context(interaction)) as ledger,
            tracking(ledger, ProposedRoster, tracker_id, None) as tracker,
        ):
            before, after = tracker.data.before, tracker.data.after
            if tracker.data.objection or tracker.owner_id != interaction.user.id:
                await ledger.require_gm()
                was = f"rating {before.rating}" if before else ""
                ledger.audit(f"Approved a roster for {after.name}", before=was, after=f"rating {after.rating}")
            character = await _current_gang(ledger, tracker.owner_id)
            if (character.sheet if character else None) != before:
                raise Stale("The gang has changed since that preview, so nothing was imported. Send the file again.")
            if character is None:
                character = await ledger.create(KIND, after.name, lambda _name, _dice: after, user_id=tracker.owner_id)
            else:
                character.sheet = after
                character.deeds.append(Traded(deal="imported", what=count(len(after.fighters), "fighter")))
            tracker.finished = True
            card = sheet_card(character, buttons=GangSheet().buttons(character))
        await replies.edit(interaction, card)

    @action("gang.unimport")
    async def cancel_import(self, interaction: Interaction, tracker_id: int) -> None:
        async with (
            amending(*context(interaction)) as ledger,
            tracking(ledger, ProposedRoster, tracker_id, None) as tracker,
        ):
            if tracker.owner_id != interaction.user.id and not await ledger.is_gm():
                raise Forbidden("Only whoever sent that roster, or a GM, can cancel it.")
            tracker.finished = True
        await replies.edit(interaction, Card([small("Nothing was imported.")]))
