"""`/privacy` shows, downloads or erases the data of whoever asks, and of nobody else."""

from functools import partial

from discord.ext import commands

from cogs import panels, replies, slash
from cogs.actions import action
from cogs.progress import showing_progress
from cogs.replies import Interaction, context
from referee.callers import Caller
from referee.games import moves
from referee.privacy import erasure, holdings
from referee.slices import in_thread
from views.campaigns import privacy as cards


class Privacy(commands.Cog):
    @slash.command(description="What the bot stores about you: see, download or erase it")
    async def privacy(self, interaction: Interaction) -> None:
        summary = await holdings.summary(*context(interaction))
        await replies.send(interaction, cards.policy_card(summary), private=True)

    @action("privacy.export")
    async def export(self, interaction: Interaction) -> None:
        found = await holdings.holdings(interaction.client.referee, interaction.user.id)
        card = await in_thread(partial(cards.download_card, interaction.user.id, found))
        await replies.send(interaction, card, private=True)

    @action("privacy.ask")
    async def ask_to_erase(self, interaction: Interaction) -> None:
        summary = await holdings.summary(*context(interaction))
        await replies.aside(interaction, cards.question_card(summary))

    @action("privacy.erase")
    async def erase(self, interaction: Interaction, where: str) -> None:
        bot, caller, is_everywhere = interaction.client, replies.caller(interaction), where == "everywhere"
        servers = {caller.guild_id, *(await holdings.his_servers(bot.referee, caller.user_id) if is_everywhere else ())}
        await erasure.record(bot.referee, servers, caller.user_id)
        async with showing_progress(interaction):
            changed = {guild_id: await erasure.erase(bot.referee, guild_id, caller.user_id) for guild_id in servers}
        await replies.aside(interaction, cards.erased_card(is_everywhere))
        for guild_id, games in changed.items():
            for game_id, channel_id in games:
                if channel_id:
                    async with bot.channel_lock(channel_id):
                        snapshot = await moves.look(bot.referee, Caller(guild_id, channel_id, 0), game_id)
                        await panels.announce(bot, snapshot)
