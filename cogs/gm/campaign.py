"""`/gm campaign`."""

from typing import TypeAlias

from discord import app_commands

from cogs.gm.acting import Offers, Text, containing, context, explained, perform, subgroup, suggesting
from cogs.replies import Interaction
from referee.gm import campaign

_campaign = subgroup("campaign", "The whole campaign")
_Hours: TypeAlias = app_commands.Range[int, 0, 720]


@_campaign.command(name="pace", description="Set reminders and a deadline for slow games")
@app_commands.describe(
    remind="Hours between reminders; 0 for none", deadline="Hours until the bot moves for a player; 0 for never"
)
@explained
async def _pace(
    interaction: Interaction, remind: _Hours | None = None, deadline: _Hours | None = None, why: Text | None = None
) -> None:
    await perform(interaction, campaign.SetPace(remind, deadline), why)
    if remind or deadline:
        await interaction.client.presence.warn_if_unable_to_post(interaction)


@_campaign.command(name="rename", description="Rename the campaign")
@app_commands.describe(name="Its new name")
@explained
async def _rename(interaction: Interaction, name: Text, why: Text | None = None) -> None:
    await perform(interaction, campaign.Rename(name), why)


@_campaign.command(name="archive", description="Close the campaign, and keep its history")
@explained
async def _archive(interaction: Interaction, why: Text | None = None) -> None:
    await perform(interaction, campaign.Archive(), why)


@suggesting
async def _archived(interaction: Interaction, typed: str) -> Offers:
    return containing(typed, ((name, name) for name in await campaign.archived_names(*context(interaction))))


@_campaign.command(name="restore", description="Reopen an archived campaign")
@app_commands.describe(name="Which")
@app_commands.autocomplete(name=_archived)
@explained
async def _restore(interaction: Interaction, name: Text, why: Text | None = None) -> None:
    await perform(interaction, campaign.Restore(name), why)


@_campaign.command(name="reset", description="Delete every character and game, and start afresh")
@explained
async def _reset(interaction: Interaction, why: Text | None = None) -> None:
    await perform(interaction, campaign.Reset(), why)


@_campaign.command(name="delete", description="Delete the campaign and all that is in it")
@explained
async def _delete(interaction: Interaction, why: Text | None = None) -> None:
    await perform(interaction, campaign.Delete(), why)
