"""Which servers are this process's to look after, when several processes share a database."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement

from models.campaigns import CampaignRow

_TIMESTAMP_UNIT = 2**22


class Shards(NamedTuple):
    total: int = 1
    ids: Sequence[int] | None = None
    """None stands for every shard."""

    def campaigns(self) -> ColumnElement[bool]:
        """Select the campaigns on these shards, leaving out the hidden ones."""
        is_shown = CampaignRow.guild_id > 0
        if self.ids is None:
            return is_shown
        return is_shown & (CampaignRow.guild_id // _TIMESTAMP_UNIT % self.total).in_(self.ids)

    def has(self, guild_id: int) -> bool:
        """Tell whether a server is on one of these shards. Discord puts it on shard `(id >> 22) % count`."""
        return self.ids is None or guild_id // _TIMESTAMP_UNIT % self.total in self.ids
