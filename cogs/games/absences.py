"""`/game concede` gives a game up, and `/game away` and `/game back` say who plays meanwhile."""

from functools import partial

import discord
from discord.app_commands import Range, describe

from cogs import panels, replies, slash
from cogs.actions import action
from cogs.replies import Interaction, context
from referee.games import away, career_steps, giving_up
from rules.core.errors import Illegal
from views.card import Button
from views.panel.absence import notice_card
from views.panel.asides import are_you_sure

_FOR_ANOTHER = "For a GM: another player than yourself"


async def _announce(interaction: Interaction, notice: away.Notice) -> None:
    bot, caller = interaction.client, replies.caller(interaction)
    try:
        await replies.send(interaction, notice_card(notice))
    finally:
        for game_id in notice.game_ids:
            await panels.refresh(bot, caller.guild_id, game_id, only_if_covered=True)
    for campaign_id in notice.campaign_ids if notice.until else ():
        steps = await career_steps.take_for(bot.referee, caller.guild_id, campaign_id, notice.user_id)
        await panels.tell_of_steps(bot, caller.channel_id, steps)


class Absences:
    @slash.command(description="Give this game up. With several sides left, it goes on without yours")
    async def concede(self, interaction: Interaction) -> None:
        game = await giving_up.game_to_concede(*context(interaction))
        cost = "Your men give up the fight, and any other players go on without them."
        if not game.friendly:
            cost += " What comes of that, such as a defeat or an arrest, counts for your character."
        yes = Button("Concede", "game.concede", (game.id,))
        await replies.aside(interaction, are_you_sure("Concede this game?", cost, yes))

    @action("game.concede")
    async def confirm_conceding(self, interaction: Interaction, game_id: int) -> None:
        snapshot = await panels.play(interaction, partial(giving_up.concede, game_id=game_id))
        await panels.close_aside(interaction, snapshot, "You have conceded.")

    @slash.command(name="away", description="Say that you are away, so that a friend or the bot plays for you")
    @describe(
        until="The day that you are back: 10 Jan, friday or 2 weeks",
        stand_in="A friend who plays for you. Leave it out and the bot does",
        player=_FOR_ANOTHER,
    )
    async def go_away(
        self,
        interaction: Interaction,
        until: Range[str, 1, 40],
        stand_in: discord.Member | None = None,
        player: discord.Member | None = None,
    ) -> None:
        if stand_in and stand_in.bot:
            raise Illegal(f"{stand_in.display_name} is a bot. Leave the stand-in out, and Notorious plays.")
        who, friend = player or interaction.user, stand_in.id if stand_in else None
        await _announce(interaction, await away.go_away(*context(interaction), who.id, until, friend))

    @slash.command(name="back", description="Take your seats back from the bot or your stand-in")
    @describe(player=_FOR_ANOTHER)
    async def come_back(self, interaction: Interaction, player: discord.Member | None = None) -> None:
        await _announce(interaction, await away.come_back(*context(interaction), (player or interaction.user).id))

    @action("game.back")
    async def press_back(self, interaction: Interaction) -> None:
        await _announce(interaction, await away.come_back(*context(interaction), interaction.user.id))
