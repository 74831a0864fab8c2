"""What `/privacy` says, and the file of one person's data."""

from collections.abc import Sequence
from typing import Any

from msgspec import Raw, json

from referee.privacy.holdings import Holding, Summary
from referee.privacy.removal import KEPT_FOR
from referee.transfer.files import attachable
from rules.core import saves
from views.card import Button, Card, Download
from views.markup import bold, bullet, small
from views.narration import narrate
from views.text import count, listed


def policy_card(summary: Summary) -> Card:
    others = summary.other_servers
    elsewhere = f" You also have data on {count(others, 'other server')}." if others else ""
    return Card(
        [
            "What Notorious stores about you",
            bullet("Your Discord id, and which campaigns you play in or run."),
            bullet("Your characters, with the names that you gave them and their history."),
            bullet("Your seats and orders in games, and a GM's acts by you or about you."),
            "It cannot read your messages, and keeps neither your Discord name nor your picture. A campaign's "
            "players and GMs can see and export its data, and whoever runs the bot holds the database.",
            f"If the bot is removed from a server, all of that server's data is deleted {KEPT_FOR.days} days later, "
            "unless its commands are still used there.",
            bold(f"On this server: {_amount(summary)}.{elsewhere}"),
        ],
        buttons=[Button("Download my data", "privacy.export"), Button("Erase my data…", "privacy.ask", style="danger")],
    )


def _amount(summary: Summary) -> str:
    parts = [count(summary.campaigns, "campaign"), count(summary.characters, "character"), count(summary.games, "game")]
    return listed(parts) if summary.campaigns else "nothing"


def question_card(summary: Summary) -> Card:
    unfinished = f": {summary.unfinished} here" if summary.unfinished else ""
    lines = [
        "Erase your data, for good?",
        f"On this server the bot holds {_amount(summary)} of yours.",
        bullet("Your characters and their history are deleted, and your id is taken out of games and logs."),
        bullet("The others keep their games and history, where names that you typed become “Stranger”."),
        bullet(f"The bot takes your seat in any unfinished game{unfinished}."),
    ]
    if summary.owned or summary.other_servers:
        lines.append(bullet("A campaign that you own is left to its other GMs and those with Manage Server."))
    lines.append(small("A ban stays. So do messages already in Discord, and exports that others have downloaded."))
    buttons = [Button("Erase it on this server", "privacy.erase", ("here",), "danger")]
    if summary.other_servers:
        buttons.append(Button("Erase it on every server", "privacy.erase", ("everywhere",), "danger"))
    return Card(lines, buttons=[*buttons, Button("Keep it", "dismiss")])


def erased_card(is_everywhere: bool) -> Card:
    where = "every server" if is_everywhere else "this server"
    return Card([f"Your data is erased on {where}.", "If you play again, you start afresh."])


def download_card(user_id: int, holdings: Sequence[Holding]) -> Card:
    document = {
        "format": "notorious-player",
        "version": 1,
        "player": str(user_id),
        "campaigns": [_campaign(holding) for holding in holdings],
    }
    file = Download(*attachable(json.format(json.encode(document), indent=1), "my-notorious-data.json"))
    return Card(["Your data", f"From {count(len(holdings), 'campaign')}, on every server."], downloads=[file])


def _campaign(holding: Holding) -> dict[str, Any]:
    with holding.rulebook.in_force():
        characters = [
            {
                "kind": life.kind,
                "sheet": Raw(saves.save(life.sheet)),
                "history": [{"at": at, "event": narrate(deed), "points": points} for at, deed, points in life.history],
            }
            for life in holding.characters
        ]
    return holding.facts | {"characters": characters}
