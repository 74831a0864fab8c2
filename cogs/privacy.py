"""`/privacy`. Each button works on the data of whoever presses it, and of nobody else."""

from functools import partial

from cogs import panels, replies, slash
from cogs.actions import action
from cogs.groups import Commands
from cogs.progress import showing_progress
from cogs.replies import Interaction
from referee import moves
from referee.desk import Caller
from referee.privacy import erasure, holdings
from referee.slices import in_thread
from views import privacy as cards


@slash.command(name="privacy", description="What the bot stores about you: see, download or erase it")
async def _privacy(interaction: Interaction) -> None:
    summary = await holdings.summary(interaction.client.referee, replies.caller(interaction))
    await replies.send(interaction, cards.policy_card(summary), private=True)


@action("privacy.export")
async def _export(interaction: Interaction) -> None:
    found = await holdings.holdings(interaction.client.referee, interaction.user.id)
    card = await in_thread(partial(cards.download_card, interaction.user.id, found))
    await replies.send(interaction, card, private=True)


@action("privacy.ask")
async def _ask(interaction: Interaction) -> None:
    summary = await holdings.summary(interaction.client.referee, replies.caller(interaction))
    await replies.aside(interaction, cards.question_card(summary))


@action("privacy.erase")
async def _erase(interaction: Interaction, where: str) -> None:
    bot, caller, is_everywhere = interaction.client, replies.caller(interaction), where == "everywhere"
    servers = {caller.guild_id, *(await holdings.his_servers(bot.referee, caller.user_id) if is_everywhere else ())}
    await erasure.record(bot.referee, servers, caller.user_id)
    async with showing_progress(interaction):
        changed = {guild_id: await erasure.erase(bot.referee, guild_id, caller.user_id) for guild_id in servers}
    await replies.aside(interaction, cards.erased_card(is_everywhere))
    for guild_id, games in changed.items():
        for game_id, channel_id in games:
            if channel_id:
                async with bot.table(channel_id):
                    await panels.announce(bot, await moves.look(bot.referee, Caller(guild_id, channel_id, 0), game_id))


COMMANDS: Commands = [_privacy]
