"""The JSON that Discord sends, with every field that its OpenAPI description requires."""

import itertools
from datetime import UTC, datetime

import discord

from tests.table import GALLERY, SELECT

APPLICATION = 123456789012345678
_CONTAINER, _FILE = 17, 13
_counter = itertools.count()


def new_id():
    return discord.utils.time_snowflake(datetime.now(UTC)) + next(_counter)


def user(user_id):
    named = {"id": str(user_id), "username": f"user{user_id % 1000}", "discriminator": "0", "global_name": None}
    return named | {"avatar": None, "public_flags": 0, "flags": 0, "primary_guild": None, "bot": user_id == APPLICATION}


def own_user():
    return user(APPLICATION) | {"mfa_enabled": False, "locale": "en-US"}


def application():
    return {
        **dict.fromkeys(["icon", "type", "interactions_endpoint_url", "role_connections_verification_url", "team"]),
        **{f"approximate_{what}_count": 0 for what in ("guild", "user_install", "user_authorization")},
        "id": str(APPLICATION),
        "name": "Notorious",
        "description": "",
        "verify_key": "",
        "flags": 0,
        "flags_new": "0",
        "bot_public": True,
        "bot_require_code_grant": False,
        "redirect_uris": [],
        "owner": user(1),
        "explicit_content_filter": 0,
        "eligible_oauth2_scopes": ["bot"],
    }


def command(sent):
    """A command as Discord gives it back: with ids of its own, and without what is false or empty."""

    def trimmed(part):
        kept = {name: value for name, value in part.items() if value is not False and value not in (None, [])}
        return kept | ({"options": [trimmed(option) for option in part["options"]]} if part.get("options") else {})

    ids = {"id": str(new_id()), "application_id": str(APPLICATION), "version": "1"}
    return {"default_member_permissions": None} | trimmed(sent) | ids


def member(user_id, role_ids):
    return {
        **dict.fromkeys(["avatar", "banner", "communication_disabled_until", "nick", "premium_since"]),
        **dict.fromkeys(["pending", "mute", "deaf"], False),
        "user": user(user_id),
        "roles": [str(role_id) for role_id in role_ids],
        "joined_at": "2020-01-01T00:00:00+00:00",
        "flags": 0,
    }


def role(role_id):
    return {
        **dict.fromkeys(["hoist", "managed", "mentionable"], False),
        **dict.fromkeys(["position", "color", "flags"], 0),
        "id": str(role_id),
        "name": "role",
        "permissions": "0",
        "colors": {"primary_color": 0, "secondary_color": None, "tertiary_color": None},
        "icon": None,
        "unicode_emoji": None,
    }


def channel(channel_id, guild_id):
    return {"id": str(channel_id), "guild_id": str(guild_id), "type": 0, "flags": 0, "name": "table", "position": 0}


def guild(guild_id):
    return {"id": str(guild_id), "name": "Club", "owner_id": "1", "roles": [role(guild_id)], "member_count": 3}


def message(channel_id):
    return {
        **{name: [] for name in ("mentions", "mention_roles", "attachments", "embeds", "components")},
        **dict.fromkeys(["pinned", "mention_everyone", "tts"], False),
        "id": str(new_id()),
        "channel_id": str(channel_id),
        "author": user(APPLICATION),
        "type": 0,
        "content": "",
        "flags": 0,
        "timestamp": datetime.now(UTC).isoformat(),
        "edited_timestamp": None,
    }


def written(sent, files):
    """The fields of a message that a request sets. `files` has the size of each upload, by its name."""
    ids = itertools.count(1)

    def media(name):
        return {"id": str(new_id()), "url": f"https://cdn.invalid/{name}", "proxy_url": f"https://cdn.invalid/{name}"}

    def uploaded(reference):
        name = reference["url"].removeprefix("attachment://")
        assert name in files, f"{name} is shown, and was not uploaded"
        return media(name)

    def component(part):
        defaults = {_CONTAINER: {"spoiler": False}, SELECT: {"min_values": 1, "max_values": 1}}.get(part["type"], {})
        whole = defaults | part | {"id": part.get("id") or next(ids)}
        if "components" in part:
            whole["components"] = [component(child) for child in part["components"]]
        if part["type"] == GALLERY:
            whole["items"] = [{"spoiler": False} | item | {"media": uploaded(item["media"])} for item in part["items"]]
        if part["type"] == _FILE:
            whole["file"] = uploaded(part["file"])
        return whole

    return {
        "content": sent.get("content") or "",
        "components": [component(part) for part in sent.get("components") or []],
        "attachments": [media(name) | {"filename": name, "size": size} for name, size in files.items()],
    }
