"""`python -m tests.wire.launch 127.0.0.1:PORT run` is the `notorious` command, pointed at a stand-in."""

import sys

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from cli.main import main


def point_at(address, set_attribute=setattr):
    assert address.startswith("127.0.0.1:")
    set_attribute(Route, "BASE", f"http://{address}/api/v10")
    set_attribute(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{address}/gateway"))


if __name__ == "__main__":
    point_at(sys.argv[1])
    main(sys.argv[2:])
