"""The underworld's shop."""

from collections.abc import Callable

from discord.ext import commands

from cogs import replies
from cogs.actions import action
from cogs.replies import Interaction, context
from referee.campaigns.characters import Character
from referee.errors import Stale
from referee.ledger import Ledger, amending, reading
from rules.core.errors import Illegal
from rules.core.events import Deed
from rules.gangsters import underworld
from rules.gangsters.career import Gangster
from rules.gangsters.goods import UNDERWORLD, Good
from views.gangsters.underworld import shop_card
from views.narration import narrate


async def _customer(ledger: Ledger) -> tuple[Character, bool]:
    """Return the caller's gangster, and whether he is in a season. Raises `Illegal` if the shop is shut to him."""
    character = await ledger.active("gangster")
    is_in_season = await ledger.is_in_season(character)
    if not (is_in_season or UNDERWORLD().always_open):
        raise Illegal(
            "The underworld is open to gangsters in a season. A GM starts one with /season start, or opens it for "
            "good with the house rule season.underworld."
        )
    return character, is_in_season


async def show_shop(interaction: Interaction) -> None:
    async with reading(*context(interaction)) as ledger:
        character, is_in_season = await _customer(ledger)
        card = shop_card(character, [], is_in_season)
    await replies.aside(interaction, card)


async def _trade(
    interaction: Interaction, seen: tuple[int, int], good: Good, do: Callable[[Gangster, Good], Deed]
) -> None:
    async with amending(*context(interaction)) as ledger:
        character, is_in_season = await _customer(ledger)
        if (character.id, character.revision) != seen:
            raise Stale("That card was for an earlier moment, so nothing was changed. Open the underworld again.")
        await ledger.require_idle(character)
        assert isinstance(character.sheet, Gangster)
        character.deeds.append(deed := do(character.sheet, good))
        await ledger.store()
        card = shop_card(character, [narrate(deed)], is_in_season)
    await replies.aside(interaction, card)


class Underworld(commands.Cog):
    @action("underworld.show")
    async def show(self, interaction: Interaction) -> None:
        await show_shop(interaction)

    @action("underworld.buy")
    async def buy(self, interaction: Interaction, character_id: int, revision: int, good: str) -> None:
        await _trade(interaction, (character_id, revision), Good(good), underworld.buy)

    @action("underworld.give-back")
    async def give_back(self, interaction: Interaction, character_id: int, revision: int, good: str) -> None:
        await _trade(interaction, (character_id, revision), Good(good), underworld.give_back)
