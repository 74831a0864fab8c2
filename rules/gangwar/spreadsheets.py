"""The cells of a CSV, xlsx or JSON file, within limits."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.core.errors import Refusal, Unreadable
from rules.core.files import from_spreadsheet_text, spreadsheet_text, text_and_guess
from rules.gangwar.json_rosters import is_json, read_json

MOST_BYTES = 256_000
MOST_ROWS = 200
"""Only rows that have anything in them count."""
_MOST_UNPACKED = 2_000_000
_MOST_PARTS = 200
_MOST_TAGS = 100_000
_MOST_SHEETS = 12
_MOST_COLUMNS = 100
_LAST_ROW = 20_000
_LONGEST_CELL = 1000
_ODD_WORKBOOK = "That workbook is not as a spreadsheet saves one. Save it again as .xlsx or CSV."
_CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
UNCALCULATED = "\0"
"""This stands for a formula whose value the file does not hold."""

Cell = str | int


class Grid(NamedTuple):
    """One way to read a file: a sheet of a workbook, or a text cut at one kind of separator."""

    sheet: str
    rows: dict[int, list[str]]
    """The rows that are not empty, by the number that a spreadsheet shows."""
    guessed_encoding: str = ""
    is_json: bool = False
    gang_name: str = ""


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Unreadable(f"That file is {-(-size // 1000):,} kB, and a roster can be {MOST_BYTES // 1000} kB at most.")


def cell_name(row: int, column: int) -> str:
    laps, letter = divmod(column, 26)
    return f"{chr(64 + laps) if laps else ''}{chr(65 + letter)}{row}"


def grids(data: bytes) -> Iterator[Grid]:
    """Yield each way to read the file as rows of cells, starting with the likeliest."""
    check_size(len(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("That is an old .xls file, or one with a password. Save it as .xlsx or CSV, with none.")
    if data.startswith(b"PK") and data[2:4] in (b"\3\4", b"\5\6"):
        return _sheets(data)
    text, guess = text_and_guess(data)
    text = _CODE_FENCE.sub("", text)
    if is_json(text):
        name, rows = read_json(text, MOST_ROWS, _MOST_COLUMNS)
        return iter([Grid("", _filled(rows), guess, is_json=True, gang_name=name)])
    return (grid._replace(guessed_encoding=guess) for grid in _csv_readings(text))


def _filled(rows: Iterable[Sequence[str]]) -> dict[int, list[str]]:
    found = {}
    for number, row in enumerate(rows, 1):
        if any(cells := [re.sub(r"[^\S\n]+", " ", cell[:_LONGEST_CELL]).strip() for cell in row[:_MOST_COLUMNS]]):
            found[number] = cells
            # One too many is enough to refuse it by, if this turns out to be the roster.
            if len(found) > MOST_ROWS:
                break
    return found


def _csv_readings(text: str) -> Iterator[Grid]:
    for separator in sorted(",;\t|", key=lambda separator: -text.count(separator)):
        try:
            rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
            yield Grid("", _filled([from_spreadsheet_text(cell.strip()) for cell in row] for row in rows))
        except csv.Error:
            raise Unreadable("That file has a cell of enormous length. Look for a quotation mark left open.") from None


def _check_archive(data: bytes) -> None:
    """Refuse a workbook past the limits. `zipfile` unpacks no more than a part declares, so its sizes hold."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts) > _MOST_UNPACKED:
            raise Unreadable(
                f"That workbook unpacks to over {_MOST_UNPACKED // 1_000_000} MB or {_MOST_PARTS} parts. "
                "Copy the roster into a new one, or save it as CSV."
            )
        if "xl/workbook.xml" not in archive.namelist():
            raise Unreadable("That file is not an Excel workbook. Save the roster as .xlsx or CSV.")
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise Unreadable(_ODD_WORKBOOK)
        tags = 0
        for part in parts:
            with archive.open(part) as packed:
                content = packed.read(_MOST_UNPACKED)
            if b"<!DOCTYPE" in content.replace(b"\0", b""):
                raise Unreadable(_ODD_WORKBOOK)
            tags += content.count(b"<")
        if tags > _MOST_TAGS:
            raise Unreadable("That workbook has too many cells. Copy the roster into a new one, or save it as CSV.")


def _text(value: object, written: object) -> str:
    if value is None:
        return UNCALCULATED if written is not None and '""' not in str(written) else ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()


def _sheets(data: bytes) -> Iterator[Grid]:
    """Read a workbook's visible sheets. Formulas are never run: a cell gives the value that was saved with it."""
    from openpyxl import load_workbook

    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):
            values, written = (
                load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (True, False)
            )
            shown = [sheet.title for sheet in values.worksheets if sheet.sheet_state == "visible"]
            active, found = getattr(values.active, "title", ""), []
            for title in sorted(shown, key=lambda title: title != active)[:_MOST_SHEETS]:
                both = (
                    book[title].iter_rows(1, _LAST_ROW, 1, _MOST_COLUMNS, values_only=True)
                    for book in (values, written)
                )
                rows = (list(map(_text, *pair)) if any(pair[1]) else [] for pair in zip(*both, strict=True))
                found.append(Grid(title if len(shown) > 1 else "", _filled(rows)))
    except Refusal:
        raise
    # A damaged workbook fails in openpyxl with almost any kind of error.
    except Exception as error:
        raise Unreadable("That workbook is damaged or cut short. Save it again as .xlsx or CSV.") from error
    return iter(found)


def as_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """Write rows as CSV, with the byte-order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(sheets: dict[str, list[list[Cell]]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book, saved = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                cell = sheet.cell(number, column, None if value == "" else value)
                cell.font = Font(bold=number == 1)
                if value and isinstance(value, str):
                    cell.data_type = "s"
                size = sheet.column_dimensions[cell.column_letter]
                size.width = min(60, max(len(str(value)) + 2, size.width if number > 1 else 0))
        sheet.freeze_panes = "B2"
    book.save(saved)
    return saved.getvalue()
