"""What a GM sees as he changes the rules, and what his players are told."""

from collections.abc import Sequence

from rules.core.house_rules import Change
from rules.core.rulebook import Rulebook
from views.card import Button, Card, Download
from views.markup import joined, mention, small
from views.rules.rulebook import change_list
from views.rules.rules_file import rules_file
from views.text import count

_WHEN = "New games, careers and rolls at a real table use the new numbers. Games under way keep theirs."


def download_card(rulebook: Rulebook, game: str | None) -> Card:
    return Card(
        [
            "This campaign's tables and switches",
            "Edit the file in any text editor, and send it back with /gm rules upload. "
            "You will see the difference before anything changes.",
        ],
        downloads=[Download(rules_file(rulebook, game), f"house-rules{f'-{game}' if game else ''}.toml")],
    )


def problems_card(problems: str) -> Card:
    return Card(["That file was not taken, and nothing was changed.", *problems.splitlines()])


def proposal_card(proposal_id: int, changes: Sequence[Change]) -> Card:
    lines, downloads = change_list(changes)
    return Card(
        [f"Make {count(len(changes), 'change')} to the rules?", *lines, small(_WHEN)],
        downloads=downloads,
        buttons=[Button("Confirm", "gm.rules", (proposal_id,), style="danger"), Button("Cancel", "dismiss")],
    )


def announcement(user_id: int, changes: Sequence[Change], why: str) -> Card:
    lines, downloads = change_list(changes)
    who = joined(mention(user_id), f" made {count(len(changes), 'change')}{f': {why}' if why else '.'}")
    return Card(
        ["The house rules have changed", who, *lines, small(f"{_WHEN} /rules lists the house rules in force.")],
        downloads=downloads,
    )
