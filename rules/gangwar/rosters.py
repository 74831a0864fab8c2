"""A gang's fighters to and from a spreadsheet."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from rules.core.errors import Refusal, Unreadable
from rules.gangwar import armoury, other_editions, roster_cells
from rules.gangwar.gang import (
    LONGEST_NAME,
    MOST_EXPERIENCE,
    MOST_FIGHTERS,
    MOST_INJURIES,
    MOST_NOTES,
    Member,
    check_gear,
    check_ranks,
    recruit,
)
from rules.gangwar.roster_cells import LISTS, Thing, field_of, is_blank, is_kind, is_not_known, key
from rules.gangwar.spreadsheets import MOST_ROWS, UNCALCULATED, Cell, Grid, cell_name, grids
from rules.gangwar.values import CHARACTERISTICS, FIGHTERS, SKILLS, Kind

_MOST_PROBLEMS = 8
_LEFT_OUT = "Left out as dead or gone"
_CONVERTED = "Converted from the newer edition, where low is good, to our number for the same chance (3+ on a die is 4)"
_TOTAL = re.compile(r"\W*(?:(?:grand|gang|sub)\W?)?(?:totals?|sum|rating|average)\b", re.I)
_LABEL = re.compile(r"#|.*:|(?:credits|cash|stash|territor|notes?\b|player|gang\b|campaign|source|updated)", re.I)
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


class Roster(Struct):
    fighters: list[Member] = []
    unrolled: list[str] = []
    """The names of the fighters whose experience was left blank."""
    notes: list[str] = []
    """A line for each thing in the file that was passed over, or read as something else."""
    not_known: dict[str, list[str]] = {}
    """For a fighter's name, the fields that the file gave as `n/a`."""
    gang_name: str = ""


def roster_rows(fighters: Sequence[Member]) -> list[list[Cell]]:
    heads = ["Name", "Type", "Experience", "Gear", "Skills", "Half", *map(str.title, CHARACTERISTICS)]
    rows: list[list[Cell]] = [[*heads, "Injuries", "Misses game", "Kept as notes", "Cost"]]
    for one in fighters:
        gear, skills, injuries = (", ".join(map(armoury.name_of, getattr(one, field))) for field in LISTS)
        numbers = [getattr(one, name) for name in CHARACTERISTICS]
        half, misses = one.half.replace("either", ""), "yes" if one.misses_game else ""
        last: list[Cell] = [injuries, misses, "; ".join(one.notes), one.cost]
        rows.append([one.name, one.kind, one.experience, gear, skills, half, *numbers, *last])
    return rows


def read_roster(data: bytes) -> Roster:
    """Read a CSV, xlsx or JSON roster. Raises `Unreadable`, with one line for each mistake."""
    for grid in grids(data):
        for number, cells in grid.rows.items():
            if {"name", "type"} <= set(map(field_of, cells)):
                return _Reader(grid, number).read()
    raise Unreadable("No row of that file has the headings Name and Type. /gang template gives a sheet to start from.")


class _Reader:
    def __init__(self, grid: Grid, header: int) -> None:
        self.headings = grid.rows[header]
        self.fields = [field_of(heading) for heading in self.headings]
        self.header = header
        self.grid = grid
        self.rows = {number: cells + [""] * (len(self.fields) - len(cells)) for number, cells in grid.rows.items()}
        self.roster = Roster(
            notes=[f"Read the sheet “{grid.sheet}”."] if grid.sheet else [], gang_name=_plain(grid.gang_name)
        )
        self.problems: list[tuple[tuple[int, int], str]] = []
        self.remarks: dict[str, list[str]] = defaultdict(list)
        """The things for the preview to list, under the words that lead each list."""
        newer = [
            column for column, heading in enumerate(self.headings) if other_editions.is_newer_heading(key(heading))
        ]
        self.is_newer_edition = any(
            re.fullmatch(r"(?!0)\d\d?(?:[.,]0+)? ?\+?", cells[column])
            for cells in self.rows.values()
            for column in newer
        )

    def read(self) -> Roster:
        if len(self.grid.rows) > MOST_ROWS:
            raise Unreadable(f"That sheet has over {MOST_ROWS} filled rows, which is the most that a roster can have.")
        self._check_headings()
        if guess := self.grid.guessed_encoding:
            advice = "If the names look wrong, save it as CSV UTF-8 and send it again."
            self.roster.notes.insert(0, f"The file is not UTF-8, so it was read as {guess}. {advice}")
        living = self._living_fighters()
        for number, kind in self._kinds(living).items():
            self._read_fighter(number, kind)
        self.roster.notes += [f"{lead}: {', '.join(dict.fromkeys(found))}." for lead, found in self.remarks.items()]
        if problems := [problem for _, problem in sorted(self.problems)]:
            if (more := len(problems) - _MOST_PROBLEMS) > 0:
                problems[_MOST_PROBLEMS:] = [f"And {more} more."]
            raise Unreadable("\n".join(problems))
        if (found := len(self.roster.fighters)) < FIGHTERS().fewest or found > MOST_FIGHTERS:
            has = f"{found} who are not dead or gone" if _LEFT_OUT in self.remarks else found
            raise Unreadable(f"A gang has {FIGHTERS().fewest} to {MOST_FIGHTERS} fighters, and that roster has {has}.")
        check_ranks(self.roster.fighters)
        return self.roster

    def _check_headings(self) -> None:
        for column, field in enumerate(self.fields):
            if field and field not in (*LISTS, "cost", "status") and (first := self.fields.index(field)) != column:
                cells = f"{cell_name(self.header, first)} and {cell_name(self.header, column)}"
                raise Unreadable(f"Row {self.header}: cells {cells} both head a column of {field}. Rename one.")
        if unknown := [head[:20] for head, field in zip(self.headings, self.fields, strict=True) if head and not field]:
            self.roster.notes.append(f"Columns not used: {', '.join(unknown[:8])}.")

    def _cells(self, row: int, field: str) -> list[str]:
        return [cell for cell, its in zip(self.rows[row], self.fields, strict=False) if its == field]

    def _living_fighters(self) -> list[int]:
        """List the rows that hold a fighter who is still with the gang."""
        rows, living = self.rows, []
        last = max((row for row in rows if _has_rank(self._cells(row, "type")[0])), default=self.header)
        for row, cells in rows.items():
            is_apart = row > last and not all(above in rows for above in range(last, row))
            if row <= self.header or self._is_not_a_fighter(row, cells, is_apart):
                continue
            if any(map(roster_cells.is_gone, self._cells(row, "status"))) or any(
                map(roster_cells.is_ticked, self._cells(row, "dead"))
            ):
                self.remarks[_LEFT_OUT].append(_plain(self._cells(row, "name")[0])[:LONGEST_NAME])
            else:
                living.append(row)
        return living

    def _kinds(self, rows: Sequence[int]) -> dict[int, Kind]:
        """Give each row its type. A type that we lack becomes the nearest that the gang has room for."""
        titles = {row: self._cells(row, "type")[0] for row in rows}
        kinds, borrowed = dict[int, Kind](), []
        for row, title in titles.items():
            is_from_elsewhere = (self.grid.is_json or self.is_newer_edition) and title not in ("", UNCALCULATED)
            if not is_kind(title) and (is_from_elsewhere or _has_rank(title)):
                borrowed.append(row)
                continue
            try:
                kinds[row] = roster_cells.kind(_calculated(title))
            except Refusal as problem:
                self._complain(row, self.fields.index("type"), str(problem))
        nearest = {row: other_editions.nearest_kind(titles[row]) or "ganger" for row in borrowed}
        if borrowed and "leader" not in (kinds | nearest).values():
            nearest[borrowed[0]] = "leader"
        room = {"leader": 1, "heavy": FIGHTERS().most_heavies}
        for row in sorted(borrowed, key=lambda row: not self._has_heavy_weapon(row)):
            has_room = list(kinds.values()).count(nearest[row]) < room.get(nearest[row], len(rows))
            kinds[row] = nearest[row] if has_room else "ganger"
            self.remarks["Given our nearest type"].append(f"{_plain(titles[row])[:LONGEST_NAME]} as {kinds[row]}")
        return dict(sorted(kinds.items()))

    def _has_heavy_weapon(self, row: int) -> bool:
        gear = (thing for cell in self._cells(row, "gear") for thing in roster_cells.things(cell, "gear"))
        return any(armoury.is_heavy(thing.id) for thing in gear)

    def _is_not_a_fighter(self, number: int, cells: list[str], is_apart: bool) -> bool:
        """Say whether a row is a total, a heading or a note. A note is recorded as passed over."""
        name, kind = cells[self.fields.index("name")], cells[self.fields.index("type")]
        filled = [cell for cell in cells if not is_blank(cell)]
        if is_kind(kind) or self.grid.is_json:
            return False
        if not filled or (field_of(name), field_of(kind)) == ("name", "type"):
            return True
        if any(_TOTAL.match(cell) for cell in (filled[0], name, kind)):
            return True
        if all(cell == UNCALCULATED or re.fullmatch(r"[\d\W]+|=.*", cell) for cell in filled) and is_blank(name):
            return True
        if len(filled) == 1:
            is_heading = is_kind(filled[0]) or key(filled[0]).removesuffix("half") in ("quick", "slow")
            is_note = is_heading or is_apart or len(filled[0]) > LONGEST_NAME or bool(_LABEL.match(filled[0]))
        else:
            is_note = bool(_LABEL.match(filled[0])) and (is_apart or len(filled) == 2)
        if is_note:
            self.roster.notes.append(f"Row {number} is not a fighter: “{filled[0][:40]}”.")
        return is_note

    def _complain(self, row: int, column: int, problem: str) -> None:
        heading = f" ({self.headings[column][:20]})" if column < len(self.headings) else ""
        place = f"Fighter {row - self.header}" if self.grid.is_json else f"Row {row}, cell {cell_name(row, column)}"
        self.problems.append(((row, column), f"{place}{heading}: {problem}".replace("\n", " ")))

    def _read_fighter(self, row: int, kind: Kind) -> None:
        member, cells = recruit("This fighter", kind), self.rows[row]
        for column, cell in enumerate(cells):
            try:
                if column >= len(self.fields) and cell and cell != UNCALCULATED:
                    raise Unreadable(f"“{cell[:40]}” has no heading. Put quotation marks round a list of gear.")
                if (
                    column < len(self.fields)
                    and (field := self.fields[column])
                    and field not in ("type", "cost", "dead")
                ):
                    self._fill(member, field, _calculated(cell))
            except Refusal as problem:
                self._complain(row, column, str(problem))
        if "experience" not in self.fields or is_blank(cells[self.fields.index("experience")]):
            self.roster.unrolled.append(member.name)
        self.roster.not_known[member.name] = [
            field
            for field in (*CHARACTERISTICS, *LISTS)
            if any(map(is_not_known, written := self._cells(row, field))) and all(map(is_blank, written))
        ]
        self.roster.fighters.append(member)
        if member.kind in ("leader", "heavy"):
            most = 1 if member.kind == "leader" else FIGHTERS().most_heavies
            if sum(other.kind == member.kind for other in self.roster.fighters) > most:
                self._complain(row, self.fields.index("type"), f"one {member.kind} too many: a gang may have {most}.")

    def _fill(self, member: Member, field: str, cell: str) -> None:
        if field == "name":
            member.name = self._name(cell)
        elif is_blank(cell):
            return
        elif field in LISTS:
            for thing in roster_cells.things(_visible(cell), field):
                self._give(member, field, thing)
        elif field == "notes":
            for note in roster_cells.notes(_visible(cell)):
                self._note(member, note)
        elif field == "status":
            member.misses_game |= roster_cells.is_laid_up(cell)
        elif field == "half":
            member.half = roster_cells.half(cell)
        elif field == "misses":
            member.misses_game |= roster_cells.yes(cell)
        elif field == "experience":
            member.experience = roster_cells.number(cell, 0, MOST_EXPERIENCE)
        else:
            value, is_converted = roster_cells.characteristic(cell, field, self.is_newer_edition)
            setattr(member, field, value)
            if is_converted:
                self.remarks[_CONVERTED].append(field.title())

    def _give(self, member: Member, field: str, thing: Thing) -> None:
        """Add a thing to one of his lists. What we lack, or the published game lets others carry, becomes a note."""
        if not thing.id or (thing.is_renamed and armoury.is_heavy(thing.id) and member.kind != "heavy"):
            why = " (for heavies only)" if thing.id else f" (or did you mean {thing.perhaps}?)" if thing.perhaps else ""
            self.remarks["Kept as notes with no effect"].append(thing.written + why)
            self._note(member, thing.written)
            return
        if thing.is_renamed:
            self.remarks["Read by our names"].append(f"{thing.written} as {armoury.name_of(thing.id)}")
        found = [*getattr(member, field), thing.id]
        setattr(member, field, [skill for skill in SKILLS if skill in found] if field == "skills" else found)
        if field == "gear":
            check_gear(member, [thing.id])
        elif len(member.injuries) > MOST_INJURIES:
            raise Unreadable(f"a fighter has {MOST_INJURIES} injuries at most.")

    def _note(self, member: Member, note: str) -> None:
        if len(member.notes) < MOST_NOTES:
            member.notes.append(note)
        else:
            self.remarks[f"Left out, since a fighter keeps {MOST_NOTES} notes at most"].append(note)

    def _name(self, cell: str) -> str:
        name = _plain(cell)
        if not 0 < len(name) <= LONGEST_NAME:
            raise Unreadable(f"a name has 1 to {LONGEST_NAME} characters, and this has {len(name)}.")
        if any(other.name.casefold() == name.casefold() for other in self.roster.fighters):
            raise Unreadable(f"there is already a fighter called {name}.")
        return name


def _has_rank(title: str) -> bool:
    return is_kind(title) or (len(title) <= LONGEST_NAME and other_editions.nearest_kind(title) is not None)


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", " ".join(cell.split()))).strip()


def _visible(cell: str) -> str:
    return "\n".join(map(_plain, cell.splitlines()))


def _calculated(cell: str) -> str:
    if cell == UNCALCULATED:
        raise Unreadable("this formula has no saved value. Open the file in a spreadsheet, and save it again.")
    return cell
