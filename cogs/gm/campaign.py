"""`/gm campaign` acts on the whole campaign."""

from typing import Literal, TypeAlias

from discord.app_commands import Range, autocomplete, describe

from cogs import slash
from cogs.autocomplete import Offers, names_containing, suggesting
from cogs.gm.acting import Text, Why, perform
from cogs.hosting.advice import warn_if_unable_to_post
from cogs.replies import Interaction, context
from referee.gm import campaign

_Hours: TypeAlias = Range[int, 0, 720]


@suggesting
async def _suggest_archived(interaction: Interaction, typed: str) -> Offers:
    return names_containing(typed, await campaign.archived_names(*context(interaction)))


class CampaignTools:
    _campaign = slash.Group(name="campaign", description="The whole campaign")

    @_campaign.command(description="Set the usual pace, reminders, the deadline and when games get threads")
    @describe(
        remind="Hours between reminders; 0 for none",
        deadline="Hours until the bot moves for a player; 0 for never",
        usual="The pace of a game for which none is chosen",
        threads="When a new game gets a thread of its own; when-busy means that the channel has a game already",
    )
    async def pace(
        self,
        interaction: Interaction,
        remind: _Hours | None = None,
        deadline: _Hours | None = None,
        why: Why = None,
        usual: Literal["live", "daily"] | None = None,
        threads: Literal["always", "when-busy", "never"] | None = None,
    ) -> None:
        await perform(interaction, campaign.SetPace(remind, deadline, usual, threads), why)
        if remind or deadline:
            await warn_if_unable_to_post(interaction)

    @_campaign.command(description="Rename the campaign")
    @describe(name="Its new name")
    async def rename(self, interaction: Interaction, name: Text, why: Why = None) -> None:
        await perform(interaction, campaign.Rename(name), why)

    @_campaign.command(description="Close the campaign, and keep its history")
    async def archive(self, interaction: Interaction, why: Why = None) -> None:
        await perform(interaction, campaign.Archive(), why)

    @_campaign.command(description="Reopen an archived campaign")
    @describe(name="Which")
    @autocomplete(name=_suggest_archived)
    async def restore(self, interaction: Interaction, name: Text, why: Why = None) -> None:
        await perform(interaction, campaign.Restore(name), why)

    @_campaign.command(description="Delete every character and game, and start afresh")
    async def reset(self, interaction: Interaction, why: Why = None) -> None:
        await perform(interaction, campaign.Reset(), why)

    @_campaign.command(description="Delete the campaign and all that is in it")
    async def delete(self, interaction: Interaction, why: Why = None) -> None:
        await perform(interaction, campaign.Delete(), why)
