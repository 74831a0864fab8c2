"""The commands that keep the order of play, and work out handicaps, at a real table."""

from collections.abc import Callable

from discord.app_commands import Range, choices, describe

from cogs import replies, slash
from cogs.actions import action
from cogs.aids import Faces, finish_rolling
from cogs.gangwar.typed_gangs import Listing, contenders, latecomer, ratings_of
from cogs.gangwar.war import SCENARIO_CHOICES, game_named
from cogs.replies import Interaction, context
from cogs.sheets import Name
from referee.ledger import Ledger, amending, reading
from referee.names import find_name
from referee.trackers import Tracker, add_tracker, latest_tracker, tracking
from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.own_dice import own_dice
from rules.gangwar.handicaps import guns_that_come, with_gun
from rules.gangwar.table_order import TableOrder, start_order
from rules.gangwar.values import INITIATIVE
from views.gangwar.handicaps import handicap_card
from views.gangwar.table_order import order_card, passed_card

_DICE_HELP = "Two faces a gang, in order; then for ties, highest first, one a tied gang. Or the bot rolls"
_NOT_YOURS = "Only this table's players and a GM can do that. If you are playing, pick your gang first."


def _dice(ledger: Ledger, faces: str | None) -> Dice:
    return ledger.dice if faces is None else own_dice(faces)


async def _latest(ledger: Ledger) -> Tracker[TableOrder]:
    if (tracker := await latest_tracker(ledger, TableOrder)) is None:
        raise Illegal("This channel has no order of play. Start one with /initiative roll.")
    return tracker


async def _require_player(ledger: Ledger, tracker: Tracker[TableOrder]) -> None:
    players = {tracker.owner_id, *(gang.player for gang in tracker.data.gangs)}
    await ledger.require_player(players, _NOT_YOURS)


async def _change(
    interaction: Interaction, tracker_id: int, revision: int, change: Callable[[TableOrder, Dice], None]
) -> None:
    async with amending(*context(interaction)) as ledger:
        async with tracking(ledger, TableOrder, tracker_id, revision) as tracker:
            await _require_player(ledger, tracker)
            order = tracker.data
            before = order.round, order.place
            change(order, ledger.dice)
        is_news = before != (order.round, order.place) and order.gang(order.up.gang).player != interaction.user.id
        card = order_card(tracker, finish_rolling(ledger.referee, ledger.dice), ping=is_news)
    # Editing a message notifies nobody, so a ping needs a new one.
    if card.pings:
        await replies.send(interaction, card)
    await replies.edit(interaction, passed_card(order) if card.pings else card)


class OrderOfPlay:
    @slash.command(description="Roll the order of the gangs' halves, and track it turn by turn")
    @describe(
        gangs="Names with commas between, each with an @player if you like. Leave it out for the campaign's gangs",
        dice=_DICE_HELP,
        split="Whether each gang has a quick and a slow half. If not, it rolls one die",
    )
    async def roll(
        self,
        interaction: Interaction,
        gangs: Listing | None = None,
        dice: Faces | None = None,
        split: bool | None = None,
    ) -> None:
        async with amending(*context(interaction)) as ledger:
            rolling, is_split = _dice(ledger, dice), INITIATIVE().split if split is None else split
            order = start_order(await contenders(ledger, gangs), rolling, split=is_split)
            card = order_card(await add_tracker(ledger, order), finish_rolling(ledger.referee, rolling), ping=True)
        await replies.send(interaction, card)

    @slash.command(description="Post this channel's order of play again")
    async def show(self, interaction: Interaction) -> None:
        async with amending(*context(interaction)) as ledger:
            card = order_card(await _latest(ledger), finish_rolling(ledger.referee, ledger.dice), ping=False)
        await replies.send(interaction, card)

    @slash.command(name="round", description="Begin the next round with your own dice, for the gangs still in")
    @describe(dice=_DICE_HELP)
    async def next_round(self, interaction: Interaction, dice: Faces | None = None) -> None:
        async with amending(*context(interaction)) as ledger:
            async with tracking(ledger, TableOrder, (await _latest(ledger)).id, None) as tracker:
                await _require_player(ledger, tracker)
                tracker.data.new_round(rolling := _dice(ledger, dice), afresh=dice is not None)
            card = order_card(tracker, finish_rolling(ledger.referee, rolling), ping=True)
        await replies.send(interaction, card)

    @slash.command(description="Add a gang that comes late to the order of play that is under way")
    @describe(
        gang="Its name, with an @player if you like", dice="Its two dice, or one with no halves. Or the bot rolls"
    )
    async def add(self, interaction: Interaction, gang: Range[str, 1, 100], dice: Faces | None = None) -> None:
        async with amending(*context(interaction)) as ledger:
            async with tracking(ledger, TableOrder, (await _latest(ledger)).id, None) as tracker:
                await _require_player(ledger, tracker)
                late = await latecomer(ledger, gang, tracker.data.gangs)
                tracker.data.add(late, rolling := _dice(ledger, dice))
            card = order_card(tracker, finish_rolling(ledger.referee, rolling), ping=False)
        await replies.send(interaction, card)

    @slash.command(description="Work out each gang's handicap, a lone defender's, and who defends in an Alliance")
    @describe(
        ratings="Such as: Rats 1200, Saints 950. Leave it out for the campaign's gangs",
        defender="The gang that defends the hired gun in Giant Killer",
        scenario="What you will play. In the park, a hired gun counts only for an underdog",
    )
    @choices(scenario=SCENARIO_CHOICES)
    async def handicap(
        self,
        interaction: Interaction,
        ratings: Listing | None = None,
        defender: Name | None = None,
        scenario: str | None = None,
    ) -> None:
        async with reading(*context(interaction)) as ledger:
            gangs = await ratings_of(ledger, ratings)
            played = game_named(scenario).scenario if scenario else None
            guns = guns_that_come(played, [gang.rating for gang in gangs], [gang.has_gun for gang in gangs])
            rated = {gang.name: with_gun(gang.rating, gun) for gang, gun in zip(gangs, guns, strict=True)}
            with_guns = [gang.name for gang, gun in zip(gangs, guns, strict=True) if gun]
            card = handicap_card(rated, find_name(defender, rated, "gang") if defender else None, with_guns)
        await replies.send(interaction, card)

    @action("initiative.next")
    async def next_turn(self, interaction: Interaction, tracker_id: int, revision: int) -> None:
        await _change(interaction, tracker_id, revision, TableOrder.next)

    @action("initiative.back")
    async def step_back(self, interaction: Interaction, tracker_id: int, revision: int) -> None:
        await _change(interaction, tracker_id, revision, lambda order, _: order.back())

    @action("initiative.round")
    async def new_round(self, interaction: Interaction, tracker_id: int, revision: int) -> None:
        await _change(interaction, tracker_id, revision, TableOrder.new_round)

    @action("initiative.bottle")
    async def bottle(self, interaction: Interaction, tracker_id: int, revision: int, gang: int) -> None:
        await _change(interaction, tracker_id, revision, lambda order, dice: order.toggle_bottled(gang, dice))

    @action("initiative.claim")
    async def claim_gang(self, interaction: Interaction, tracker_id: int, index: int) -> None:
        async with amending(*context(interaction)) as ledger:
            async with tracking(ledger, TableOrder, tracker_id, None) as tracker:
                if (gang := tracker.data.gangs[index]).player not in (None, interaction.user.id):
                    raise Illegal(f"{gang.name} has a player already.")
                gang.player = interaction.user.id
            card = order_card(tracker, finish_rolling(ledger.referee, ledger.dice), ping=False)
        await replies.edit(interaction, card)
