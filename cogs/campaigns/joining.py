"""The commands that make or join a campaign, and show its history and leaderboard."""

import discord
from discord.app_commands import autocomplete, describe

from cogs import panels, replies, slash
from cogs.actions import action
from cogs.autocomplete import Offers, names_containing, suggesting
from cogs.replies import Interaction, context
from cogs.sheets import Name
from referee.campaigns import membership, records
from referee.games import giving_up
from rules.catalog import careers
from views.campaigns.records import history_card, leaderboard_card
from views.card import Button, Card
from views.markup import joined, mention, small
from views.panel.asides import are_you_sure
from views.text import count

_WHICH = "Another of this server's campaigns, even an archived one"


@suggesting
async def suggest_campaigns(interaction: Interaction, typed: str) -> Offers:
    return names_containing(typed, await membership.campaign_names(*context(interaction)))


@suggesting
async def _suggest_careers(interaction: Interaction, typed: str) -> Offers:
    return names_containing(typed, (career.noun or kind for kind, career in careers().items()))


class Joining:
    @slash.command(description="Start a new campaign, with you as its GM")
    @describe(name="What to call it")
    async def create(self, interaction: Interaction, name: Name) -> None:
        name = await membership.create(*context(interaction), name)
        who = joined(
            mention(interaction.user.id),
            " is its GM. Others come in with /campaign join, or by joining one of its games.",
        )
        await replies.send(
            interaction, Card([f"{name} begins.", who, "/help shows the games, and /gm has the GM's tools."])
        )

    @slash.command(description="Join a campaign, or switch to another; your characters stay in each")
    @describe(name="Which one, if the server has several")
    @autocomplete(name=suggest_campaigns)
    async def join(self, interaction: Interaction, name: Name | None = None) -> None:
        campaign = await membership.join(*context(interaction), name)
        line = joined(mention(interaction.user.id), f" is in. It has {count(campaign.players, 'player')}.")
        await replies.send(interaction, Card([campaign.name, line]))

    @slash.command(description="Leave the campaign. Your characters and their history stay")
    async def leave(self, interaction: Interaction) -> None:
        membership = await giving_up.campaign_to_leave(*context(interaction))
        cost, games = "Your characters and their history stay, and you can join again.", len(membership.game_ids)
        if games:
            cost += f" You lose your seat in {count(games, 'game')}. The bot plays on for you, and the results count."
        yes = Button("Leave", "campaign.leave", (membership.campaign_id, games))
        await replies.aside(interaction, are_you_sure(f"Leave {membership.campaign}?", cost, yes))

    @action("campaign.leave")
    async def confirm_leaving(self, interaction: Interaction, campaign_id: int, games: int) -> None:
        referee, caller = context(interaction)
        left = await giving_up.leave_campaign(referee, caller, campaign_id, games)
        try:
            await replies.edit(interaction, Card([small("Done.")]))
            await replies.send(interaction, Card([joined(mention(caller.user_id), f" has left {left.campaign}.")]))
        finally:
            for game_id in left.game_ids:
                await panels.refresh(interaction.client, caller.guild_id, game_id)

    @slash.command(description="What has happened to the campaign's characters, and why")
    @describe(player="Only this player's characters", campaign=_WHICH)
    @autocomplete(campaign=suggest_campaigns)
    async def history(
        self, interaction: Interaction, player: discord.User | None = None, campaign: Name | None = None
    ) -> None:
        user_id = player.id if player else None
        history = await records.history(*context(interaction), campaign, user_id)
        await replies.send(interaction, history_card(history, user_id))

    @action("campaign.history")
    async def turn_history_page(self, interaction: Interaction, campaign_id: int, user_id: int, cursor: int) -> None:
        history = await records.history(*context(interaction), campaign_id, user_id, cursor)
        await replies.edit(interaction, history_card(history, user_id))

    @slash.command(description="The campaign's best characters, living and dead")
    @describe(career="Only one kind of character, and more of them", campaign=_WHICH)
    @autocomplete(career=_suggest_careers, campaign=suggest_campaigns)
    async def leaderboard(
        self, interaction: Interaction, career: Name | None = None, campaign: Name | None = None
    ) -> None:
        name, boards = await records.leaderboard(*context(interaction), campaign, career)
        await replies.send(interaction, leaderboard_card(name, boards))
