"""Shows what only a GM may see: the audit log, and his secret rolls."""

from dataclasses import replace
from functools import partial

from discord.app_commands import Range, describe

from cogs import replies, slash
from cogs.actions import action
from cogs.gm.acting import Why
from cogs.replies import Interaction, context
from referee.gm import log
from referee.slices import in_thread
from rules.core.roll_lines import read_line
from views.dice.rolls import roll_card
from views.gm.cards import audit_file, audit_log
from views.markup import small


class SecretTools:
    @slash.command(name="log", description="The audit log: what every GM has done")
    async def show_log(self, interaction: Interaction) -> None:
        await self.turn_log_page(interaction, 0)

    @action("gm.log")
    async def turn_log_page(self, interaction: Interaction, page: int) -> None:
        await replies.aside(interaction, audit_log(await log.read(*context(interaction), page)))

    @action("gm.log-file")
    async def download_log(self, interaction: Interaction) -> None:
        page = await log.read_for_file(*context(interaction))
        await replies.send(interaction, await in_thread(partial(audit_file, page)), private=True)

    @slash.command(name="roll", description="Roll in secret")
    @describe(expression="Such as 2d6+1")
    async def roll_in_secret(self, interaction: Interaction, expression: Range[str, 1, 200], why: Why = None) -> None:
        line = read_line(expression)
        card = roll_card(await log.secret_roll(*context(interaction), line, why or ""), line)
        note = small("Only GMs can see this roll, in the audit log.")
        await replies.send(interaction, replace(card, footer=[note]), private=True)
