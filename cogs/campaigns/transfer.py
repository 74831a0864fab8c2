"""The commands that export a campaign to a file and import it again."""

from functools import partial

import discord
from discord.app_commands import autocomplete, describe

from cogs import panels, replies, slash
from cogs.actions import action
from cogs.campaigns.joining import suggest_campaigns
from cogs.progress import showing_progress
from cogs.replies import Interaction, context
from cogs.sheets import Name
from cogs.uploads import read_upload
from referee import progress
from referee.games import moves
from referee.slices import in_slices
from referee.transfer import exporting, files, importing
from views.campaigns import transfer as cards
from views.card import Card
from views.gm.probe import ViewProbe


class Transfer:
    @slash.command(description="Download the whole campaign, and its history as a spreadsheet")
    @describe(campaign="Another of this server's campaigns, even an archived one")
    @autocomplete(campaign=suggest_campaigns)
    async def export(self, interaction: Interaction, campaign: Name | None = None) -> None:
        referee, caller = context(interaction)
        async with showing_progress(interaction), referee.long_work(caller.guild_id):
            export = await exporting.export(referee, caller, campaign)
            progress.report("Packing the files")
            card = await in_slices(partial(cards.export_card, export, referee.now()))
            # It is several times the size of the packed file, and the server's next export is about to begin.
            del export
        await replies.send(interaction, card, private=True)

    @slash.command(name="import", description="Bring in an exported campaign as a new one, after a preview")
    @describe(file="The JSON or zip file from /campaign export", name="What to call it, if not its own name")
    async def import_file(self, interaction: Interaction, file: discord.Attachment, name: Name | None = None) -> None:
        referee, caller = context(interaction)
        await importing.require_importer(referee, caller)
        async with showing_progress(interaction):
            preview = await importing.preview(
                referee, caller, await read_upload(file, files.check_size), name, ViewProbe()
            )
        await replies.send(interaction, cards.preview_card(preview), private=True)

    @action("gm.import")
    async def confirm_import(self, interaction: Interaction, preview_id: int) -> None:
        bot, caller = interaction.client, replies.caller(interaction)
        # Without the bot user, the server's roles are unknown but for the caller's own.
        roles = caller.role_ids | {role.id for role in (interaction.guild.roles if interaction.guild else ())}
        async with showing_progress(interaction):
            imported = await importing.confirm(bot.referee, caller, preview_id, roles, ViewProbe())
        try:
            await replies.edit(interaction, Card(["Imported."]))
            await replies.send(interaction, cards.imported_card(caller.user_id, imported))
        finally:
            if imported.here:
                replies.mark_saved(interaction, imported.here.id)
                async with bot.channel_lock(caller.channel_id):
                    await panels.show(interaction, await moves.look(bot.referee, caller, imported.here.id), anew=True)
