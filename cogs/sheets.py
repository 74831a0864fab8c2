"""Makes, finds and shows a character for the commands and buttons of any career."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

import discord
from discord import app_commands

from cogs import replies
from cogs.replies import Interaction, context
from referee.campaigns.characters import Character
from referee.errors import Forbidden, Stale
from referee.ledger import Ledger, amending, reading
from referee.names import LONGEST_NAME
from referee.slices import off_loop
from rules.core.careers import Sheet
from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.rulebook import current_rulebook
from views.campaigns.sheets import sheet_card
from views.card import Button
from views.presenter import sheet_presenters

Name: TypeAlias = app_commands.Range[str, 1, LONGEST_NAME]
Buttons: TypeAlias = Callable[[Character], Sequence[Button]]


async def clicked(ledger: Ledger, kind: str, character_id: int, revision: int | None) -> Character:
    """Return the character that a control names. Raises a `Refusal` if it is another player's, or has changed."""
    character = await ledger.by_id(character_id)
    if character.user_id != ledger.caller.user_id or character.kind != kind:
        raise Forbidden(f"{character.sheet.name} is not your {kind}. /{kind} sheet shows yours.")
    if revision not in (None, character.revision) or character.sheet.fate:
        raise Stale(f"Your {kind} has changed since that was shown, so nothing was done. Use the command again.")
    return character


async def create_character(
    interaction: Interaction,
    kind: str,
    name: str | None,
    build: Callable[[str, Dice], Sheet] | None = None,
    buttons: Buttons | None = None,
) -> None:
    async with amending(*context(interaction)) as ledger:
        await ledger.create(kind, name, build)
    await show_sheet(interaction, kind, None, buttons)


async def show_sheet(
    interaction: Interaction,
    kind: str,
    player: discord.abc.Snowflake | None,
    buttons: Buttons | None = None,
    name: str | None = None,
) -> None:
    if player and name:
        raise Illegal("Give a player or a character's name, not both.")
    async with reading(*context(interaction)) as ledger:
        if name:
            character: Character | None = await ledger.named(kind, name, ended_too=True)
        else:
            character = await ledger.latest(kind, player.id if player else None)
        if character is None:
            raise ledger.has_none(kind, player.id if player else None)
        scores, rulebook = await ledger.scores(character), current_rulebook()
    with rulebook.in_force():
        card = await off_loop(
            partial(sheet_card, character, scores, (buttons or sheet_presenters()[kind].buttons)(character))
        )
    await replies.send(interaction, card)
