"""Takes a season's steps as they fall due, and posts what each has to say."""

import asyncio
import logging
import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cogs import apologies, panels, replies, threads
from cogs.client import Notorious
from cogs.front_pages import front_page_card
from referee.callers import Caller
from referee.games import moves
from referee.seasons import steps, stored
from referee.seasons.steps import DueSeason
from referee.seasons.stored import Notice, SeasonSnapshot
from referee.slices import off_loop
from views.card import Card
from views.render import render
from views.season import cards

_log = logging.getLogger(__name__)


async def draw(shown: SeasonSnapshot, card: Callable[[SeasonSnapshot], Card]) -> Card:
    with shown.rulebook.in_force():
        return await off_loop(partial(card, shown))


async def run_season(bot: Notorious, due: DueSeason) -> None:
    """Take every step that is due. What a step has to say is posted before the next, unless Discord is out."""
    async with bot.season_lock(due.id):
        while not bot.is_draining:
            if (step := await steps.take_game_step(bot.referee, due)) is None:
                while (notice := await steps.claim_notice(bot.referee, due)) and await _post(bot, due, notice):
                    await steps.finish_notice(bot.referee, due, notice)
                if not await steps.take_round_step(bot.referee, due):
                    break
            elif (game := step.played_out) and game.channel_id:
                async with bot.channel_lock(game.channel_id):
                    await panels.announce(bot, game, anew=True)


def run_in_flight(bot: Notorious, due: DueSeason) -> asyncio.Task[None]:
    """Run a season in a task of its own, which a bot that is closing waits for."""
    task = asyncio.create_task(run_season(bot, due))
    bot.in_flight.add(task)
    task.add_done_callback(bot.in_flight.discard)
    return task


async def _post(bot: Notorious, due: DueSeason, notice: Notice) -> bool:
    """Post a notice, and return False if it should be tried again."""
    caller = Caller(due.guild_id, 0, 0)
    shown = await stored.look(bot.referee, caller, due.id)
    if notice.kind == "game":
        if shown.channels.get(notice.number) == 0 and shown.closes_at > bot.referee.now():
            game = await moves.look(bot.referee, caller, shown.games[notice.number])
            with shown.rulebook.in_force():
                name = cards.thread_name(shown, notice.number)
            try:
                await threads.post_game(bot, shown.channel_id, game, name)
            except threads.NoThreadYet:
                return False
        return True
    if not _is_still_news(shown, notice):
        return True
    card = await _card(bot, notice, shown)
    try:
        # Discord drops a second message with the same nonce, so one that is sent again after a kill appears once.
        channel = bot.get_partial_messageable(shown.channel_id)
        await channel.send(**render(card), nonce=zlib.crc32(repr((due.id, shown.channel_id, notice)).encode()))
    except replies.UNDELIVERED as error:
        _log.warning("Season %d: a notice could not be posted: %r", due.id, error)
        if apologies.is_shut_out(error):
            await steps.lose_channel(bot.referee, due)
            return False
        return not apologies.is_outage(error)
    return True


def _is_still_news(shown: SeasonSnapshot, notice: Notice) -> bool:
    round = shown.season.round
    if notice.kind == "front page":
        return True
    if notice.number != round.number or round.is_closed:
        return False
    if notice.kind == "fixtures":
        return round.fixtures is not None
    return round.fixtures is None and (notice.kind == "choices" or bool(cards.to_remind(shown)))


async def _card(bot: Notorious, notice: Notice, shown: SeasonSnapshot) -> Card:
    if notice.kind == "front page":
        card = await front_page_card(bot.referee, shown, notice.number)
        return replace(card, pings=list(shown.users.values())) if shown.season.is_over else card
    by_kind = {"choices": cards.choices_card, "reminder": cards.reminder_card, "fixtures": cards.fixtures_card}
    return await draw(shown, by_kind[notice.kind])
