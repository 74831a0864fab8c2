"""A gang's fighters to and from a spreadsheet."""

import re
import unicodedata
from collections.abc import Sequence

from msgspec import Struct

from rules.core.errors import Refusal, Unreadable
from rules.gangwar import armoury, roster_cells
from rules.gangwar.gang import (
    LONGEST_NAME,
    MOST_EXPERIENCE,
    MOST_FIGHTERS,
    MOST_INJURIES,
    Member,
    check_gear,
    check_ranks,
    recruit,
)
from rules.gangwar.roster_cells import LISTS, field_of, is_blank, is_kind, key
from rules.gangwar.spreadsheets import MOST_ROWS, UNCALCULATED, Cell, Grid, cell_name, grids
from rules.gangwar.values import CHARACTERISTICS, FIGHTERS, SKILLS

_MOST_PROBLEMS = 8
_TOTAL = re.compile(r"\W*(?:(?:grand|gang|sub)\W?)?(?:totals?|sum|rating|average)\b", re.I)
_LABEL = re.compile(r"#|.*:|(?:credits|cash|stash|territor|notes?\b|player|gang\b|campaign|source|updated)", re.I)
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


class Roster(Struct):
    fighters: list[Member] = []
    unrolled: list[str] = []
    """The names of the fighters whose experience was left blank."""
    notes: list[str] = []
    """A line for each thing in the file that was passed over."""


def roster_rows(fighters: Sequence[Member]) -> list[list[Cell]]:
    heads = ["Name", "Type", "Experience", "Gear", "Skills", "Half", *map(str.title, CHARACTERISTICS)]
    rows: list[list[Cell]] = [[*heads, "Injuries", "Misses game", "Cost"]]
    for one in fighters:
        gear, skills, injuries = (", ".join(map(armoury.name_of, getattr(one, field))) for field in LISTS)
        numbers = [getattr(one, name) for name in CHARACTERISTICS]
        half, misses = one.half.replace("either", ""), "yes" if one.misses_game else ""
        rows.append([one.name, one.kind, one.experience, gear, skills, half, *numbers, injuries, misses, one.cost])
    return rows


def read_roster(data: bytes) -> Roster:
    """Read a CSV or xlsx roster. Raises `Unreadable`, with one line for each mistake."""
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
        self.roster = Roster(notes=[f"Read the sheet “{grid.sheet}”."] if grid.sheet else [])
        self.problems: list[str] = []

    def read(self) -> Roster:
        if len(self.grid.rows) > MOST_ROWS:
            raise Unreadable(f"That sheet has over {MOST_ROWS} filled rows, which is the most that a roster can have.")
        self._check_headings()
        rows = {number: cells + [""] * (len(self.fields) - len(cells)) for number, cells in self.grid.rows.items()}
        kinds = self.fields.index("type")
        last = max((number for number, cells in rows.items() if is_kind(cells[kinds])), default=self.header)
        for number, cells in rows.items():
            is_apart = number > last and not all(above in rows for above in range(last, number))
            if number > self.header and not self._is_not_a_fighter(number, cells, is_apart):
                self._read_fighter(number, cells)
        if self.problems:
            if (more := len(self.problems) - _MOST_PROBLEMS) > 0:
                self.problems[_MOST_PROBLEMS:] = [f"And {more} more."]
            raise Unreadable("\n".join(self.problems))
        if (found := len(self.roster.fighters)) < FIGHTERS().fewest or found > MOST_FIGHTERS:
            raise Unreadable(
                f"A gang has {FIGHTERS().fewest} to {MOST_FIGHTERS} fighters, and that roster has {found}."
            )
        check_ranks(self.roster.fighters)
        return self.roster

    def _check_headings(self) -> None:
        for column, field in enumerate(self.fields):
            if field and field not in (*LISTS, "cost") and (first := self.fields.index(field)) != column:
                cells = f"{cell_name(self.header, first)} and {cell_name(self.header, column)}"
                raise Unreadable(f"Row {self.header}: cells {cells} both head a column of {field}. Rename one.")
        if unknown := [head[:20] for head, field in zip(self.headings, self.fields, strict=True) if head and not field]:
            self.roster.notes.append(f"Columns not used: {', '.join(unknown[:8])}.")

    def _is_not_a_fighter(self, number: int, cells: list[str], is_apart: bool) -> bool:
        """Say whether a row is a total, a heading or a note. A note is recorded as passed over."""
        name, kind = cells[self.fields.index("name")], cells[self.fields.index("type")]
        filled = [cell for cell in cells if not is_blank(cell)]
        if is_kind(kind):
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
        self.problems.append(f"Row {row}, cell {cell_name(row, column)}{heading}: {problem}".replace("\n", " "))

    def _read_fighter(self, row: int, cells: list[str]) -> None:
        column = self.fields.index("type")
        try:
            member = recruit("This fighter", roster_cells.kind(_calculated(cells[column])))
        except Refusal as problem:
            self._complain(row, column, str(problem))
            return
        for column, cell in enumerate(cells):
            try:
                if column >= len(self.fields) and cell and cell != UNCALCULATED:
                    raise Unreadable(f"“{cell[:40]}” has no heading. Put quotation marks round a list of gear.")
                if column < len(self.fields) and (field := self.fields[column]) and field not in ("type", "cost"):
                    self._fill(member, field, _calculated(cell))
            except Refusal as problem:
                self._complain(row, column, str(problem))
        if "experience" not in self.fields or is_blank(cells[self.fields.index("experience")]):
            self.roster.unrolled.append(member.name)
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
            found = getattr(member, field) + roster_cells.things(cell, field)
            setattr(member, field, [skill for skill in SKILLS if skill in found] if field == "skills" else found)
            if field == "gear":
                check_gear(member)
            elif len(member.injuries) > MOST_INJURIES:
                raise Unreadable(f"a fighter has {MOST_INJURIES} injuries at most.")
        elif field == "half":
            member.half = roster_cells.half(cell)
        elif field == "misses":
            member.misses_game = roster_cells.yes(cell)
        else:
            setattr(
                member, field, roster_cells.number(cell, *((0, MOST_EXPERIENCE) if field == "experience" else (1, 10)))
            )

    def _name(self, cell: str) -> str:
        name = unicodedata.normalize("NFC", _INVISIBLE.sub("", " ".join(cell.split()))).strip()
        if not 0 < len(name) <= LONGEST_NAME:
            raise Unreadable(f"a name has 1 to {LONGEST_NAME} characters, and this has {len(name)}.")
        if any(other.name.casefold() == name.casefold() for other in self.roster.fighters):
            raise Unreadable(f"there is already a fighter called {name}.")
        return name


def _calculated(cell: str) -> str:
    if cell == UNCALCULATED:
        raise Unreadable("this formula has no saved value. Open the file in a spreadsheet, and save it again.")
    return cell
