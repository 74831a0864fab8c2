"""Rosters as files, and the preview of one that was sent in."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from referee.trackers import Tracker
from rules.gangwar import armoury
from rules.gangwar.gang import MOST_FIGHTERS, Gang, Member, recruit
from rules.gangwar.importing import ProposedRoster
from rules.gangwar.rosters import Roster, roster_rows
from rules.gangwar.spreadsheets import MOST_BYTES, MOST_ROWS, Cell, as_csv, as_xlsx
from rules.gangwar.values import ARMOURY, CHARACTERISTICS, FIGHTERS, RECRUITS, SKILLS
from views.card import Button, Card, Download
from views.gangwar.sheet import KEY, member_line, use_of
from views.markup import bullet, joined, mention, small
from views.text import count, listed

_ROOM_FOR_REMARKS = 1300
_ROOM_IN_ALL = 3400


def _price_list() -> list[list[Cell]]:
    rows: list[list[Cell]] = [["What you can write", "In the column", "Credits", "What it does"]]
    rows += [[kind, "Type", FIGHTERS().profiles[kind].cost, ""] for kind in RECRUITS]
    for gear in (*ARMOURY().weapons, *armoury.objects()):
        rarity = "" if gear in ARMOURY().weapons else "rare: "
        rows.append([armoury.name_of(gear), "Gear", armoury.worth(gear), rarity + use_of(gear)])
    return rows + [[armoury.name_of(skill), "Skills", "", ""] for skill in SKILLS]


def _files(name: str, rows: list[list[Cell]], form: str | None) -> list[Download]:
    stem = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:40] or "gang"
    files = [] if form == "xlsx" else [Download(as_csv(rows), f"{stem}.csv")]
    if form != "csv":
        files.append(Download(as_xlsx({"Roster": rows, "Price list": _price_list()}), f"{stem}.xlsx"))
    return files


def export_card(gang: Gang, form: str | None) -> Card:
    lines = [f"The roster of {gang.name}", "/gang import takes it back, with your changes."]
    return Card(lines, downloads=_files(gang.name, roster_rows(gang.fighters), form))


def template_card(form: str | None) -> Card:
    examples = [
        recruit("Rook", "leader", ["laser-rifle", "sword"]),
        recruit("Brick", "heavy", ["machine-gun"]),
        recruit("Mags", "ganger", ["shotgun"]),
        recruit("Skiv", "kid", ["revolver"]),
    ]
    heads, *fighters = roster_rows(examples)
    rows: list[list[Cell]] = [
        heads,
        *([name, kind, "", gear] + [""] * len(rest) for name, kind, _, gear, *rest in fighters),
    ]
    return Card(
        [
            "A roster to fill in, for /gang import",
            "One row a fighter. Only Name and Type are needed: a blank cell gets a new fighter's value.",
            small(f"Up to {MOST_FIGHTERS} fighters, {MOST_ROWS} filled rows and {MOST_BYTES // 1000} kB."),
        ],
        downloads=_files("roster-template", rows, form),
    )


def mistakes_card(problems: str) -> Card:
    return Card(["That roster was not imported", *map(bullet, problems.splitlines())])


def _differences(old: Member, new: Member) -> Iterator[str]:
    for field in ("kind", "experience", *CHARACTERISTICS, "half"):
        if (was := getattr(old, field)) != (now := getattr(new, field)):
            yield f"{'type' if field == 'kind' else field.title()} {was} → {now}"
    for field, wording in {
        "gear": "{}",
        "skills": "{}",
        "injuries": "an old wound to {}",
        "notes": "the note “{}”",
    }.items():
        had, has = Counter(getattr(old, field)), Counter(getattr(new, field))
        for verb, things in (("loses", had - has), ("gains", has - had)):
            names = [wording.format(one if field == "notes" else armoury.name_of(one)) for one in things.elements()]
            if names:
                yield f"{verb} {listed(names)}"
    if old.misses_game != new.misses_game:
        yield "misses the next game" if new.misses_game else "no longer misses the next game"


def _changes(before: Gang, after: Gang, roster: Roster) -> Iterator[str]:
    """List all that a roster changes in the fighters of a gang, and what `n/a` left as it was."""
    for new in after.fighters:
        if old := before.member(new.name):
            if changes := "; ".join(_differences(old, new)):
                yield f"{new.name}: {changes}."
            if kept := [field.title() for field in roster.not_known.get(new.name, ())]:
                yield f"{new.name}: no change to {listed(kept)}, which the file gives as n/a."
    if joining := [one.name for one in after.fighters if not before.member(one.name)]:
        yield f"These join the gang: {listed(joining)}."
    if leaving := [one.name for one in before.fighters if not after.member(one.name)]:
        yield f"These leave the gang: {listed(leaving)}."


def preview_card(tracker: Tracker[ProposedRoster], roster: Roster, *, needs_gm: bool) -> Card:
    """Show the gang that a roster would make. What a message has no room for goes in a file."""
    before, after = tracker.data.before, tracker.data.after
    was = f" (now {before.rating:,})" if before else ""
    fighters = list(map(member_line, after.fighters))
    remarks = [*(_changes(before, after, roster) if before else ()), *roster.notes]
    footer, downloads = list(remarks), []
    if len("".join([*fighters, *remarks])) > _ROOM_IN_ALL:
        footer = [
            line for line, end in zip(remarks, accumulate(map(len, remarks)), strict=True) if end < _ROOM_FOR_REMARKS
        ]
        footer.append("The preview is too long to show whole. The files have every fighter and every change.")
        changes = Download("\n".join(remarks or ["No changes."]).encode("utf-8-sig"), "changes.txt")
        downloads = [*_files(after.name, roster_rows(after.fighters), "csv"), changes]
    if needs_gm:
        footer.append(joined("A GM must approve this for ", mention(tracker.owner_id), f": {tracker.data.objection}."))
    return Card(
        [
            f"Import {after.name}?",
            f"{len(after.fighters)} fighters, rating {after.rating:,}{was}, {count(after.credits, 'credit')} left",
            *fighters,
        ],
        footer=[small(KEY), *footer],
        downloads=downloads,
        buttons=[
            Button("Approve (GM)" if needs_gm else "Import", "gang.import", (tracker.id,), "primary"),
            Button("Cancel", "gang.unimport", (tracker.id,)),
        ],
    )
