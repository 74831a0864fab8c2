"""`/rules` gives any rule in our own words, with the campaign's numbers."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TypeAlias

from discord.app_commands import Range, autocomplete, describe
from discord.ext import commands

from cogs import replies, slash
from cogs.actions import action
from cogs.autocomplete import Offers, suggesting
from cogs.replies import Interaction, context
from referee.campaigns.access import rulebook_for
from referee.gm.house_rules import rulebook_in_play
from rules.core.errors import Refusal
from rules.core.gear import rules_with_gear
from rules.core.rule_search import best_matches, search
from rules.core.rulebook import Rulebook, printed_rules, printed_tables, rule_of
from views.card import Card
from views.markup import joined, mention, small
from views.render import MOST_ITEMS
from views.rules.rule_words import title_of
from views.rules.rulebook import index_card, rule_card

Words: TypeAlias = Range[str, 1, 200]

_OTHER_MATCHES = 8
_HOUSE_RULES = ("house rules", "house", "house rule")


def suggestions(typed: str, among: Collection[str]) -> Offers:
    ids = [match.id for match in search(typed, among)] if typed.strip() else list(among)
    return [(f"{id} · {title_of(id)}", id) for id in ids[:MOST_ITEMS]]


@suggesting
async def suggest_rules(interaction: Interaction, typed: str) -> Offers:
    return suggestions(typed, printed_rules())


async def campaign_rulebook(interaction: Interaction) -> Rulebook:
    return await rulebook_for(*context(interaction))


def still_known(id: str) -> str:
    """Return the id that a control names. Raises a `Refusal` if this release has no such rule or table."""
    if id not in printed_rules() and id not in printed_tables():
        raise Refusal("This release of the bot has no such rule. Use the command again.")
    return id


def signed_by(interaction: Interaction, card: Card) -> Card:
    """Add who pressed the button to a card, since Discord says that only for a command."""
    if not replies.is_click(interaction):
        return card
    return replace(card, footer=[*card.footer, small(joined("For ", mention(interaction.user.id), "."))])


async def _card(interaction: Interaction, rule_id: str, page: int = 0, others: Sequence[str] = ()) -> Card:
    in_play = await rulebook_in_play(*context(interaction))
    return rule_card(still_known(rule_id), await campaign_rulebook(interaction), in_play, page, others=others)


class Rules(commands.Cog):
    @slash.command(description="Look up any rule, or see this campaign's house rules")
    @describe(query="A rule's name or a few words about it. Leave it out for the house rules and the list")
    @autocomplete(query=suggest_rules)
    async def rules(self, interaction: Interaction, query: Words | None = None) -> None:
        if query is None or query.strip().casefold() in _HOUSE_RULES:
            await self.show_index(interaction)
            return
        among, found = printed_rules() | printed_tables(), rules_with_gear(query, await campaign_rulebook(interaction))
        matches = search(query, among) if found else best_matches(query, among)
        best, *others = dict.fromkeys([*found, *(rule_of(match.id) for match in matches)])
        await replies.aside(interaction, await _card(interaction, best, others=others[:_OTHER_MATCHES]))

    @action("rules.index")
    @action("rules.chapter")
    async def show_index(self, interaction: Interaction, chapter: str = "") -> None:
        await replies.aside(interaction, index_card(await campaign_rulebook(interaction), chapter))

    @action("rules.page")
    @action("rules.pick")
    async def show_page(self, interaction: Interaction, rule_id: str, page: int = 0) -> None:
        await replies.aside(interaction, await _card(interaction, rule_id, page))

    @action("rules.share")
    async def share(self, interaction: Interaction, rule_id: str, page: int) -> None:
        card = await _card(interaction, rule_id, page)
        buttons = [button for button in card.buttons if button.action == "rules.page"]
        await replies.send(interaction, signed_by(interaction, replace(card, buttons=buttons, menus=())))
