"""`/gang shop` opens the trading post."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from discord.app_commands import Choice, choices, describe

from cogs import replies, slash
from cogs.actions import action
from cogs.gangwar.gangs import FighterName, own_gang
from cogs.gangwar.typed_gangs import KIND, gang_of
from cogs.replies import Interaction, context
from cogs.sheets import clicked
from referee.errors import Stale
from referee.ledger import amending, reading
from referee.names import clean_name
from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.gangwar import trade
from rules.gangwar.gang import Gang, Member
from rules.gangwar.trade import Traded
from rules.gangwar.values import RECRUITS
from views.card import Card
from views.gangwar.shop import STASH, counter_card, dismissing_card, post_card
from views.narration import narrate

_Deal: TypeAlias = Callable[[Gang, Dice], Traded]


async def _trading_post(interaction: Interaction) -> Card:
    async with reading(*context(interaction)) as ledger:
        character = await own_gang(ledger)
        return post_card(character, gang_of(character), is_in_season=await ledger.is_in_season(character))


async def _card_after_deal(
    interaction: Interaction, control: tuple[int, int] | None, deal: _Deal, counter: int | None = None
) -> Card:
    """Make a deal, and show the counter at which it was made."""
    async with amending(*context(interaction)) as ledger:
        character = await (clicked(ledger, KIND, *control) if control else own_gang(ledger))
        await ledger.require_idle(character)
        character.deeds.append(deed := deal(sheet := gang_of(character), ledger.dice))
        await ledger.store()
        if deed.deal == "hired" and deed.what in RECRUITS:
            counter = len(sheet.fighters) - 1
        if counter is None:
            return post_card(character, sheet, narrate(deed), is_in_season=await ledger.is_in_season(character))
        return counter_card(character, sheet, counter, narrate(deed))


async def _deal(interaction: Interaction, control: tuple[int, int], deal: _Deal, counter: int | None = None) -> None:
    await replies.edit(interaction, await _card_after_deal(interaction, control, deal, counter))


def _hired(sheet: Gang, what: str, name: str | None, dice: Dice) -> Traded:
    if kind := next((kind for kind in RECRUITS if kind == what), None):
        return trade.hire(sheet, kind, name, dice)
    return trade.hire_gun(sheet, what.removeprefix("gun:"))


def _fighter(sheet: Gang, index: int) -> Member:
    if not 0 <= index < len(sheet.fighters):
        raise Stale("That fighter has left the gang. Use /gang shop again.")
    return sheet.fighters[index]


def _holder(sheet: Gang, index: int) -> Member | None:
    return None if index == STASH else _fighter(sheet, index)


def _at_counter(name: str, deal: Callable[[Gang, int, tuple[str, ...]], Traded]) -> Callable[..., Awaitable[None]]:
    """Make the method that handles one of a counter's drop-downs."""

    async def pick(self: object, click: Interaction, character_id: int, revision: int, index: int, *gear: str) -> None:
        await _deal(click, (character_id, revision), lambda sheet, _: deal(sheet, index, gear), index)

    return action(name)(pick)


class Shop:
    @slash.command(description="The trading post: buy and sell gear, hire fighters, pay a fine")
    @describe(hire="Hire a fighter straight away", name="What to call the new fighter")
    @choices(hire=[Choice(name=kind, value=str(kind)) for kind in RECRUITS[1:]])
    async def shop(self, interaction: Interaction, hire: str | None = None, name: FighterName | None = None) -> None:
        if hire:
            card = await _card_after_deal(
                interaction, None, lambda sheet, dice: _hired(sheet, hire, name and clean_name(name), dice)
            )
        elif name:
            raise Illegal("That name is for a new fighter. Pick what to hire as well.")
        else:
            card = await _trading_post(interaction)
        await replies.send(interaction, card, private=True)

    @action("gang.shop")
    async def open_shop(self, interaction: Interaction) -> None:
        await replies.aside(interaction, await _trading_post(interaction))

    @action("gang.counter")
    async def open_counter(self, interaction: Interaction, character_id: int, index: int) -> None:
        async with reading(*context(interaction)) as ledger:
            character = await clicked(ledger, KIND, character_id, None)
            _holder(gang_of(character), index)
            card = counter_card(character, gang_of(character), index)
        await replies.edit(interaction, card)

    @action("gang.hire")
    async def hire_fighter(self, interaction: Interaction, character_id: int, revision: int, what: str) -> None:
        await _deal(interaction, (character_id, revision), lambda sheet, dice: _hired(sheet, what, None, dice))

    @action("gang.unhire")
    async def dismiss_gun(self, interaction: Interaction, character_id: int, revision: int) -> None:
        await _deal(interaction, (character_id, revision), lambda sheet, _: trade.dismiss_gun(sheet))

    @action("gang.fine")
    async def pay_fine(self, interaction: Interaction, character_id: int, revision: int) -> None:
        await _deal(interaction, (character_id, revision), lambda sheet, _: trade.pay_fine(sheet))

    buy = _at_counter("gang.buy", lambda sheet, index, gear: trade.buy(sheet, gear, _holder(sheet, index)))
    sell = _at_counter("gang.sell", lambda sheet, index, gear: trade.sell(sheet, gear[0], _holder(sheet, index)))
    give = _at_counter("gang.give", lambda sheet, index, gear: trade.give(sheet, gear[0], _fighter(sheet, index)))
    stow = _at_counter("gang.stow", lambda sheet, index, gear: trade.stow(sheet, gear[0], _fighter(sheet, index)))

    @action("gang.dismissing")
    async def ask_to_dismiss(self, interaction: Interaction, character_id: int, revision: int, index: int) -> None:
        async with reading(*context(interaction)) as ledger:
            character = await clicked(ledger, KIND, character_id, revision)
            card = dismissing_card(character, gang_of(character), _fighter(gang_of(character), index), index)
        await replies.edit(interaction, card)

    @action("gang.dismiss")
    async def dismiss(self, interaction: Interaction, character_id: int, revision: int, index: int) -> None:
        await _deal(interaction, (character_id, revision), lambda gang, _: trade.dismiss(gang, _fighter(gang, index)))
