"""`/gm rules` downloads the campaign's numbers, uploads changes, or goes back to the standard ones."""

import discord
from discord.app_commands import Choice, autocomplete, choices, describe

from cogs import replies, slash
from cogs.actions import action
from cogs.replies import Interaction, context
from cogs.rules import Words, suggest_rules
from cogs.uploads import read_upload
from referee.gm import house_rules
from referee.slices import in_thread
from rules.core.errors import Refusal
from rules.core.house_rules import check_size, difference, read_house_rules, with_standard
from rules.core.rule_search import the_one
from rules.core.rulebook import Rulebook, chapters, printed_rules, standard_rulebook
from views.card import Card
from views.rules import house_rules as cards

_WHY = "The reason, for the players and the audit log"


async def _current(interaction: Interaction) -> Rulebook:
    return await house_rules.rulebook_for_gm(*context(interaction))


async def _propose(interaction: Interaction, before: Rulebook, after: Rulebook, why: str | None, if_same: str) -> None:
    if not (changes := difference(before, after)):
        raise Refusal(if_same)
    referee, caller = context(interaction)
    proposal = await house_rules.propose(referee, caller, before, after, why or "")
    await replies.send(interaction, cards.proposal_card(proposal, changes), private=True)


class HouseRuleTools:
    _rules = slash.Group(name="rules", description="The campaign's house rules")

    @_rules.command(name="download", description="Get the campaign's tables and switches as a file to edit")
    @describe(game="Only this game's rules")
    @choices(game=[Choice(name=name, value=name) for name in chapters()])
    async def download_rules(self, interaction: Interaction, game: str | None = None) -> None:
        rulebook = await _current(interaction)
        await replies.send(interaction, await in_thread(lambda: cards.download_card(rulebook, game)), private=True)

    @_rules.command(name="upload", description="Send back an edited rules file, see the difference, and confirm it")
    @describe(file="The file from /gm rules download, or any part of it", why=_WHY)
    async def upload_rules(self, interaction: Interaction, file: discord.Attachment, why: Words | None = None) -> None:
        before = await _current(interaction)
        data = await read_upload(file, check_size)
        try:
            after = await in_thread(lambda: read_house_rules(data, before))
        except Refusal as problems:
            await replies.send(interaction, cards.problems_card(str(problems)), private=True)
        else:
            await _propose(
                interaction, before, after, why, "That file has the campaign's present rules: nothing to change."
            )

    @_rules.command(name="reset", description="Go back to the standard rules")
    @describe(rule="Only this rule. Leave it out to reset them all", why=_WHY)
    @autocomplete(rule=suggest_rules)
    async def reset_rules(self, interaction: Interaction, rule: Words | None = None, why: Words | None = None) -> None:
        before = await _current(interaction)
        if rule is None:
            await _propose(interaction, before, standard_rulebook(), why, "This campaign has no house rules to reset.")
        else:
            rule_id = the_one(rule, printed_rules())
            await _propose(interaction, before, with_standard(rule_id, before), why, f"{rule_id} is standard already.")

    @action("gm.rules")
    async def confirm_rules(self, interaction: Interaction, proposal_id: int) -> None:
        changes, why = await house_rules.confirm(*context(interaction), proposal_id)
        await replies.edit(interaction, Card(["The house rules are saved."]))
        await replies.send(interaction, cards.announcement(interaction.user.id, changes, why))
