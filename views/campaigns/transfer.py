"""A campaign's export, its history as a spreadsheet, and the two cards of an import."""

import csv
import io
import re
from collections import Counter, defaultdict
from datetime import datetime

from msgspec import json

from referee.slices import giving_way
from referee.transfer import files
from referee.transfer.exporting import Export
from referee.transfer.format import Campaign
from referee.transfer.importing import Imported, Preview
from rules.catalog import careers
from rules.core import saves
from rules.core.events import Deed
from rules.core.files import spreadsheet_text
from rules.core.house_rules import difference
from rules.core.rulebook import standard_rulebook
from views.card import Button, Card, Download
from views.markup import bullet, joined, mention, small
from views.narration import narrate
from views.presenter import title_of
from views.text import clip, count, listed

_MOST_NAMED = 8
_COLUMNS = ["time_utc", "character", "kind", "player", "game", "event", "points", "total", "score"]


def file_stem(campaign: str, now: datetime) -> str:
    return f"{re.sub(r'[^a-z0-9]+', '-', campaign.lower())[:40].strip('-') or 'campaign'}-{now:%Y-%m-%d}"


def export_card(export: Export, now: datetime) -> Card:
    campaign = export.campaign
    stem = file_stem(campaign.name, now)
    with export.rulebook.in_force():
        downloads = [
            Download(*files.attachable(files.write(campaign), f"{stem}.json")),
            Download(*files.attachable(_history_csv(campaign), f"{stem}-history.csv")),
        ]
    lines = [
        f"{campaign.name}: export",
        f"{_contents(campaign)}.",
        "/campaign import brings the first file back, here or on any server. The second is for a spreadsheet.",
    ]
    if export.hidden:
        titles = listed(title_of(scenario) for scenario in export.hidden[:_MOST_NAMED])
        lines.append(
            f"Left out, since it would show you what is hidden: {count(len(export.hidden), 'unfinished game')} "
            f"({titles}). Export again when it ends, or ask a GM who has no seat in it."
        )
    if export.too_old:
        lines.append(f"Left out, to fit: the logs of the {count(export.too_old, 'oldest game')}. All history is in.")
    if export.has_secrets:
        lines.append("It shows what is hidden in an unfinished game, so keep it from the players. This is logged.")
    if any(game.is_open for game in campaign.games):
        lines.append(small("No unfinished game's dice secret is in it. An imported game gets a new one."))
    if not export.is_gm:
        lines.append(small("The audit log and bans are only in a GM's export."))
    return Card(lines, downloads=downloads)


def _history_csv(campaign: Campaign) -> bytes:
    writer = csv.writer(text := io.StringIO())
    writer.writerow(_COLUMNS)
    characters = {found.character: (found, json.decode(found.sheet)["name"]) for found in campaign.characters}
    totals = defaultdict[int, float](float)
    for line in giving_way(campaign.history):
        (character, name), (deed,) = characters[line.character], saves.load_all(bytes(line.deed), Deed)
        totals[line.character] += line.points
        writer.writerow(
            [
                f"{line.at:%Y-%m-%d %H:%M:%S}",
                spreadsheet_text(name),
                character.kind,
                # A spreadsheet would round a bare id.
                f"<@{character.player}>" if character.player else "",
                line.game,
                spreadsheet_text(narrate(deed)),
                f"{line.points:.12g}",
                f"{totals[line.character]:.12g}",
                careers()[character.kind].score_name,
            ]
        )
    # Without the mark, Excel garbles accents.
    return text.getvalue().encode("utf-8-sig")


def _contents(campaign: Campaign) -> str:
    unfinished = sum(game.is_open for game in campaign.games)
    return listed(
        [
            count(sum(not member.banned for member in campaign.members), "player"),
            count(len(campaign.characters), "character"),
            count(len(campaign.history), "line of history", "lines of history"),
            count(len(campaign.games), "game") + (f" ({unfinished:,} unfinished)" if unfinished else ""),
            *(count(number, kind) for kind, number in Counter(work.kind for work in campaign.works).items()),
            *(
                [count(len(campaign.tables), "real table’s tracker", "real tables’ trackers")]
                if campaign.tables
                else []
            ),
        ]
    )


def preview_card(preview: Preview) -> Card:
    campaign, sheets = preview.checked.campaign, list(preview.checked.sheets.values())
    lines: list[str] = [f"Import {campaign.name}?", bullet(_contents(campaign))]
    if sheets:
        others = [f"{len(sheets) - _MOST_NAMED:,} more"] if sheets[_MOST_NAMED:] else []
        lines.append(bullet(listed([*(clip(sheet.name, 40) for sheet in sheets[:_MOST_NAMED]), *others])))
    if changes := difference(standard_rulebook(), preview.checked.house_rules):
        lines.append(bullet(count(len(changes), "house rule")))
    gms = list(dict.fromkeys(filter(None, [campaign.owner, *(m.player for m in campaign.members if m.gm)])))
    if gms:
        named = (part for gm in gms[:_MOST_NAMED] for part in (" ", mention(int(gm))))
        more = f" and {len(gms) - _MOST_NAMED} more" if len(gms) > _MOST_NAMED else ""
        lines.append(bullet(joined("Run by", *named, more)))
    lines.append("It comes in as a new campaign, and nothing that this server has is changed.")
    if preview.is_renamed:
        lines.append(small("Its own name is taken here. The name option picks another."))
    return Card(lines, buttons=[Button("Import", "gm.import", (preview.id,), "primary"), Button("Cancel", "dismiss")])


def imported_card(user_id: int, imported: Imported) -> Card:
    campaign = imported.campaign
    lines = [f"{campaign.name} is imported", joined(mention(user_id), f" brought in {_contents(campaign)}.")]
    if campaign.archived:
        return Card([*lines, "It is archived, as it was when exported. /gm campaign restore opens it for play."])
    lines.append("Anyone who is in another of this server's campaigns switches to it with /campaign join.")
    if waiting := sum(game.is_open for game in campaign.games) - (imported.here is not None):
        lines.append(
            f"Waiting for a channel: {count(waiting, 'unfinished game')}. "
            "A GM gives each one a free channel or thread, with /gm game move there."
        )
    return Card(lines)
