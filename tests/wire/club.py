"""A server on the stand-in: what its members send, and what they see."""

from dataclasses import dataclass

import discord

from tests.table import BUTTON, PRIMARY, TEXT
from tests.wire import payloads
from tests.wire.payloads import new_id
from tests.wire.stand_in import EPHEMERAL

INVITED_WITH = discord.Permissions(274877959168)
_COMMAND, _CLICK, _ROLE = 2, 3, 8


@dataclass
class Member:
    id: int
    role_ids: tuple[int, ...] = ()


def parts(holder):
    return [found for part in holder.get("components", []) for found in (part, *parts(part))]


def words(message):
    texts = [message["content"], *(part["content"] for part in parts(message) if part["type"] == TEXT)]
    return "\n".join(filter(None, texts)).replace("\\", "")


def buttons(message):
    return [part for part in parts(message) if part["type"] == BUTTON]


def said(exchange):
    return "\n".join(map(words, exchange.answers))


class Club:
    """One server with one channel. Whoever first plays makes the campaign, and so is a GM of it."""

    def __init__(self, stand_in, *, has_bot_user=True):
        self.stand_in = stand_in
        self.id, self.channel_id = new_id(), new_id()
        self.ann, self.bob = Member(new_id()), Member(new_id())
        self.app_permissions = INVITED_WITH
        if has_bot_user:
            stand_in.guild_ids.append(self.id)
        else:
            stand_in.fail(f"* /channels/{self.channel_id}/*", 403)

    def history(self):
        here = [message for message in self.stand_in.messages.values() if message["channel_id"] == str(self.channel_id)]
        return [message for message in here if not message["flags"] & EPHEMERAL]

    def panel(self):
        """The last public message that has buttons, if there is one."""
        return next(filter(buttons, reversed(self.history())), None)

    async def slash(self, member, command, /, **values):
        name, *path = command.split()
        (spec,) = (command for command in self.stand_in.commands if command["name"] == name)
        data = node = {"id": spec["id"], "name": name, "type": 1}
        for name in path:
            (spec,) = (option for option in spec["options"] if option["name"] == name)
            node["options"] = [{"name": name, "type": spec["type"]}]
            node = node["options"][0]
        kinds = {option["name"]: option["type"] for option in spec.get("options", [])}
        node["options"] = [{"name": name, "type": kinds[name], "value": value} for name, value in values.items()]
        data["resolved"] = {"roles": {id: payloads.role(id) for name, id in values.items() if kinds[name] == _ROLE}}
        return await self._interact(member, {"type": _COMMAND, "data": data})

    async def suggested(self, member):
        """Press the panel's first primary button."""
        first = next(button for button in buttons(self.panel()) if button["style"] == PRIMARY)
        data = {"component_type": BUTTON, "custom_id": first["custom_id"]}
        return await self._interact(member, {"type": _CLICK, "data": data, "message": self.panel()})

    async def _interact(self, member, payload):
        payload |= {
            "guild_id": str(self.id),
            "guild": {"id": str(self.id), "locale": "en-US", "features": []},
            "channel_id": str(self.channel_id),
            "channel": payloads.channel(self.channel_id, self.id),
            "member": payloads.member(member.id, member.role_ids) | {"permissions": str(INVITED_WITH.value)},
            "app_permissions": str(self.app_permissions.value),
            "authorizing_integration_owners": {"0": str(self.id)},
            "context": 0,
            "locale": "en-US",
            "entitlements": [],
            "attachment_size_limit": 10 * 2**20,
        }
        return await self.stand_in.interact(payload)
