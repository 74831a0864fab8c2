"""The names that users, scripts and stored data rely on, and the command reference, read from the bot itself.

`python -m tests.upgrades.promises` adds new names to `names.txt` and writes `docs/commands.md`. It never takes a
name away: a released one must go on working.
"""

from pathlib import Path

import typer
from discord import app_commands

from bot import create_bot
from cli.main import _app
from cogs.actions import handlers
from rules.catalog import careers, games
from rules.core import saves
from rules.core.rulebook import printed_rules, printed_tables
from settings import Settings

NAMES = Path(__file__).with_name("names.txt")
REFERENCE = Path(__file__).parents[2] / "docs" / "commands.md"


def bot_tree():
    return create_bot(Settings(database_url="sqlite:///unused.db", shard_count=1, shard_ids=None)).tree


def slash_commands():
    found = [command for command in bot_tree().walk_commands() if isinstance(command, app_commands.Command)]
    return sorted(found, key=lambda command: command.qualified_name)


def names():
    terminal = typer.main.get_command(_app()).commands
    found = set()
    for command in slash_commands():
        needed = [option.display_name for option in command.parameters if option.required]
        found.add(" ".join([f"/{command.qualified_name}", *(f"<{name}>" for name in needed)]))
        for option in command.parameters:
            name = f"/{command.qualified_name} {option.display_name}:"
            found |= {f"{name}{option.type.name}", *(f"{name} {choice.value}" for choice in option.choices)}
    found |= {f"button {name}" for name in handlers(bot_tree().client.own_cogs)}
    for name, command in terminal.items():
        found |= {f"notorious {name}", *(f"notorious {name} {flag}" for param in command.params for flag in param.opts)}
    found |= {f"setting {name.upper()}" for name in Settings.model_fields}
    found |= {f"game {name}" for name in games()} | {f"career {name}" for name in careers()}
    found |= {f"rule {name}" for name in [*printed_rules(), *printed_tables()]}
    kinds = [kind for kind in saves.descendants(saves.Named) if not kind.__module__.startswith("tests.")]
    return found | {f"saved {saves.name_of(kind)}" for kind in kinds}


def is_loosened(name):
    """Whether a listed command only asks for fewer options than it did, which breaks no use of it."""
    command, _, needed = name.partition(" <")
    return bool(needed) and any(
        f"/{one.qualified_name}" == command
        and all(f"<{option.display_name}>" in name for option in one.parameters if option.required)
        for one in slash_commands()
    )


def reference():
    lines = [
        "# Commands",
        "",
        "Generated from the bot by `python -m tests.upgrades.promises`. Options in bold are required.",
    ]
    top = None
    for command in slash_commands():
        if (root := command.root_parent or command) is not top:
            top = root
            lines += ["", f"## /{top.name}", "", "| Command | Does | Options |", "|---|---|---|"]
        options = "<br>".join(map(_option, command.parameters))
        lines.append(f"| `/{command.qualified_name}` | {command.description} | {options} |")
    return "\n".join([*lines, "", "The terminal's commands are in [terminal.md](terminal.md).", ""])


def _option(option):
    name = f"**`{option.display_name}`**" if option.required else f"`{option.display_name}`"
    choices = ", ".join(f"`{choice.value}`" for choice in option.choices)
    return f"{name}: {option.description}".replace("|", "\\|") + (f" ({choices})" if choices else "")


if __name__ == "__main__":
    kept = set(NAMES.read_text("utf-8").splitlines()) if NAMES.exists() else set()
    NAMES.write_text("\n".join(sorted(kept | names())) + "\n", "utf-8")
    REFERENCE.write_text(reference(), "utf-8")
