"""Shows again, once Discord can be reached, each panel that an outage left behind its game."""

import logging

from discord.ext import commands, tasks

from cogs import panels
from cogs.client import Notorious
from referee.callers import Caller
from referee.errors import Unavailable
from referee.games import moves
from rules.core.errors import Illegal

_log = logging.getLogger(__name__)


class PanelRepairs(commands.Cog):
    """The loop runs only while `bot.stale_panels` has something in it."""

    def __init__(self, bot: Notorious) -> None:
        self._bot = bot

    async def cog_unload(self) -> None:
        self.retry.cancel()

    @commands.Cog.listener()
    async def on_panel_lost(self) -> None:
        if not self.retry.is_running():
            self.retry.start()

    @tasks.loop(seconds=15)
    async def retry(self) -> None:
        # The first round comes straight after the failure.
        if self.retry.current_loop == 0:
            return
        for game_id, place in list(self._bot.stale_panels.items()):
            async with self._bot.channel_lock(place.channel_id):
                if self._bot.stale_panels.pop(game_id, None):
                    await self._show(game_id, place)
        if not self._bot.stale_panels:
            self.retry.stop()

    async def _show(self, game_id: int, place: Caller) -> None:
        try:
            await panels.announce(self._bot, await moves.look(self._bot.referee, place, game_id))
        except Unavailable:
            self._bot.stale_panels[game_id] = place
        except Illegal:
            _log.info("Game %d was deleted before its panel could be shown", game_id)
        except Exception:
            _log.exception("Game %d: its panel could not be shown again", game_id)
