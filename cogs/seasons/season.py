"""`/season`, and the buttons of its cards."""

from contextlib import suppress
from functools import partial
from typing import Literal, TypeAlias

from discord.app_commands import Range, autocomplete, describe
from discord.ext import commands

from cogs import replies, slash
from cogs.actions import action
from cogs.autocomplete import Offers, names_containing, suggesting
from cogs.client import Notorious
from cogs.front_pages import front_page_card
from cogs.gm import acting
from cogs.gm.acting import Text, Why
from cogs.hosting.advice import warn_if_unable_to_post
from cogs.hosting.seasons import draw, run_in_flight
from cogs.progress import showing_progress
from cogs.replies import Interaction, context
from referee.games.snapshots import Snapshot
from referee.gm import seasons as gm_acts
from referee.gm.acts import Act
from referee.seasons import choosing, stored
from referee.seasons.steps import DueSeason
from referee.seasons.stored import SeasonSnapshot
from referee.workshop.shelf import titles_for
from rules.core.errors import Refusal
from rules.season.values import FEWEST_ROUNDS, MOST_DAYS, MOST_ROUNDS
from views.season import cards

_Game: TypeAlias = Literal["gangsters", "gangwar", "western", "platoon", "riot"]
_Round: TypeAlias = Range[int, 1, MOST_ROUNDS]
_WHO = "A character in the season, or a mention of his player"


@suggesting
async def _suggest_contenders(interaction: Interaction, typed: str) -> Offers:
    with suppress(Refusal):
        shown = await stored.look(*context(interaction))
        return names_containing(typed, [one.name for one in shown.season.contenders if one.name])
    return []


@suggesting
async def _suggest_scenarios(interaction: Interaction, typed: str) -> Offers:
    return names_containing(typed, await titles_for(*context(interaction)))


async def _run(interaction: Interaction, shown: SeasonSnapshot) -> None:
    if shown.channel_id:
        async with showing_progress(interaction):
            await run_in_flight(interaction.client, DueSeason(shown.id, shown.guild_id))


async def _perform(interaction: Interaction, act: Act, why: str | None = None) -> None:
    await acting.perform(interaction, act, why)
    await _run(interaction, await stored.look(*context(interaction)))


async def _perform_if_able_to_post(interaction: Interaction, act: Act, why: str | None = None) -> None:
    """Give a season this channel, unless the bot could not post its rounds there."""
    if not await warn_if_unable_to_post(interaction, "A season is run by the bot's own posts, so nothing was changed."):
        await _perform(interaction, act, why)


async def _show_own_card(interaction: Interaction, shown: SeasonSnapshot) -> None:
    contender = shown.contender_of(interaction.user.id)
    assert contender is not None
    await replies.aside(interaction, await draw(shown, partial(cards.private_card, contender=contender)))


class Seasons(commands.GroupCog, name="season", description="A season: rounds of games that add up to a champion"):
    def __init__(self, bot: Notorious) -> None:
        self._bot = bot

    @commands.Cog.listener()
    async def on_season_changed(self, interaction: Interaction) -> None:
        """Act on whatever a confirmed act has done to the season, such as a fixture that is to be replayed."""
        with suppress(Refusal):
            shown = await stored.look(*context(interaction))
            if shown.channel_id:
                await run_in_flight(self._bot, DueSeason(shown.id, shown.guild_id))

    @commands.Cog.listener()
    async def on_fixture_ended(self, game: Snapshot) -> None:
        # Its Game over is posted under this lock, and should come before the front page.
        async with self._bot.channel_lock(game.channel_id):
            assert game.season_id is not None
        await run_in_flight(self._bot, DueSeason(game.season_id, game.guild_id))

    @slash.command(description="The round, your fixture, the season's map and the standings")
    @action("season.show")
    async def show(self, interaction: Interaction) -> None:
        await _run(interaction, await stored.look(*context(interaction)))
        shown = await stored.look(*context(interaction))
        card = await draw(shown, partial(cards.show_card, user_id=interaction.user.id))
        await (replies.aside if replies.is_click(interaction) else replies.send)(interaction, card)

    @slash.command(description="A round's front page. A GM can add an item to the next")
    @describe(round="Leave it out for the latest", item="For a GM: a sentence or two for the next front page")
    async def news(
        self, interaction: Interaction, round: _Round | None = None, item: Range[str, 1, 200] | None = None
    ) -> None:
        if item is not None:
            await _perform(interaction, gm_acts.AddNews(item))
            return
        shown = await stored.look(*context(interaction))
        await replies.send(interaction, await front_page_card(interaction.client.referee, shown, round))

    @action("season.news")
    async def show_front_page(self, interaction: Interaction, season_id: int, number: int) -> None:
        shown = await stored.look(*context(interaction), season_id)
        await replies.aside(interaction, await front_page_card(interaction.client.referee, shown, number))

    @action("season.mine")
    async def come_in(self, interaction: Interaction, season_id: int) -> None:
        await _show_own_card(interaction, await choosing.come_in(*context(interaction), season_id or None))

    @action("season.pick")
    async def pick(self, interaction: Interaction, season_id: int, number: int, key: str) -> None:
        await _show_own_card(interaction, await choosing.choose(*context(interaction), season_id, number, key))

    @action("season.confirm")
    async def confirm(self, interaction: Interaction, season_id: int, number: int) -> None:
        await _show_own_card(
            interaction, shown := await choosing.choose(*context(interaction), season_id, number, None)
        )
        await _run(interaction, shown)

    @action("season.career")
    async def change_career(self, interaction: Interaction, season_id: int, career: str) -> None:
        await _show_own_card(interaction, await choosing.change_career(*context(interaction), season_id, career))

    @action("season.sit-out")
    async def sit_out(self, interaction: Interaction, season_id: int) -> None:
        await _show_own_card(interaction, shown := await choosing.sit_out(*context(interaction), season_id))
        await _run(interaction, shown)

    @slash.command(description="GM: start a season here. The bot runs it from then on")
    @describe(
        game="Which game. Leave it out for the gangsters",
        rounds="How many rounds. Leave it out for 6",
        days="The most days that a round may take. Leave it out for 7",
    )
    async def start(
        self,
        interaction: Interaction,
        game: _Game = "gangsters",
        rounds: Range[int, FEWEST_ROUNDS, MOST_ROUNDS] | None = None,
        days: Range[int, 1, MOST_DAYS] | None = None,
    ) -> None:
        await _perform_if_able_to_post(interaction, gm_acts.StartSeason(game, rounds, days))

    @action("season.about")
    async def show_seasons(self, interaction: Interaction, game: str) -> None:
        await replies.aside(interaction, cards.about_card(game))

    @action("season.start")
    async def start_from_menu(self, interaction: Interaction, game: str) -> None:
        await _perform_if_able_to_post(interaction, gm_acts.StartSeason(game, None, None))

    @slash.command(description="GM: close this round now. The bot makes missing choices and plays out the fixtures")
    @describe(only_choices="Stop waiting for choices, and leave the fixtures for the players")
    async def advance(self, interaction: Interaction, only_choices: bool = False, why: Why = None) -> None:
        await _perform(interaction, gm_acts.AdvanceSeason(only_choices), why)

    @slash.command(description="GM: call the season off, with no champion")
    async def end(self, interaction: Interaction, why: Why = None) -> None:
        await _perform(interaction, gm_acts.EndSeason(), why)

    @slash.command(description="GM: have the season post in this channel from now on")
    async def move(self, interaction: Interaction, why: Why = None) -> None:
        await _perform_if_able_to_post(interaction, gm_acts.MoveSeason(), why)

    @slash.command(description="GM: put a scenario in a round")
    @describe(name="Ours or the campaign's. Leave it out to take it away", round="Leave it out for the next to be set")
    @autocomplete(name=_suggest_scenarios)
    async def scenario(
        self, interaction: Interaction, name: Text | None = None, round: _Round | None = None, why: Why = None
    ) -> None:
        await _perform(interaction, gm_acts.PutScenario(name, round), why)

    @slash.command(description="GM: take back a player's latest fixture, and have it played again")
    @describe(who=_WHO, overwrite="Throw away what has changed on the characters' sheets since")
    @autocomplete(who=_suggest_contenders)
    async def replay(self, interaction: Interaction, who: Text, overwrite: bool = False, why: Why = None) -> None:
        await _perform(interaction, gm_acts.ReplayFixture(who, overwrite), why)

    @slash.command(description="GM: say whether a player won his fixture, and what it scored")
    @describe(
        who=_WHO,
        won="Whether he won. If he had not, the others now lose",
        points="Before the finale doubles them. Leave it out to keep them",
        round="Leave it out for his latest fixture",
    )
    @autocomplete(who=_suggest_contenders)
    async def overrule(
        self,
        interaction: Interaction,
        who: Text,
        won: bool,
        points: Range[float, -1000, 1000] | None = None,
        round: _Round | None = None,
        why: Why = None,
    ) -> None:
        await _perform(interaction, gm_acts.OverruleFixture(who, round, won, points), why)

    @slash.command(description="GM: add to a player's points, or take some away")
    @describe(who=_WHO, by="How many to add. A minus takes them away")
    @autocomplete(who=_suggest_contenders)
    async def points(self, interaction: Interaction, who: Text, by: Range[float, -1000, 1000], why: Why = None) -> None:
        await _perform(interaction, gm_acts.CorrectStandings(who, by), why)
