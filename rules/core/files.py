"""Files as people save them, and cells as spreadsheets read them."""

import math
import re

from charset_normalizer import CharsetMatch, from_bytes

from rules.core import released
from rules.core.errors import Unreadable

_ENCODINGS = [
    *("utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"),
    *(
        "cp1252",
        "mac_roman",
        "cp850",
        "cp1250",
        "cp1251",
        "cp1253",
        "cp1255",
        "cp1256",
        "cp932",
        "gb18030",
        "big5",
        "cp949",
    ),
]
"""The commonest first."""
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"{\\rtf": "a rich text (RTF) document",
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "a gzip archive",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"SQLite format 3": "a database",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[-=+@\uff1d\uff0b\uff0d\uff20])")


def decode_text(data: bytes) -> str:
    """Return the text of a file in any usual encoding, with no byte order mark and every line ending in `\\n`."""
    return text_and_guess(data)[0]


def text_and_guess(data: bytes) -> tuple[str, str]:
    """Return a file's text, and the name of its encoding if that had to be guessed."""
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise Unreadable(f"That file is {kind}. Save it as plain text (UTF-8) and try again.")
    # No threshold: names and dice look as messy to the library as a wrong encoding does.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    reading = min(readings, key=_unlikeliness)
    # Old Windows tools end a file with Ctrl-Z, and some pad it with zeros.
    text = str(reading).lstrip("\ufeff").rstrip("\x1a\x00")
    if _CONTROL.search(text):
        raise Unreadable("That file is cut short, damaged or not text. Save it as plain text (UTF-8) and try again.")
    encoding = _encoding_of(reading)
    guess = "" if text.isascii() or encoding.startswith("utf") else encoding.replace("cp125", "Windows-125")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"), guess


def _encoding_of(reading: CharsetMatch) -> str:
    return min(reading.could_be_from_charset, key=_ENCODINGS.index)


def _unlikeliness(reading: CharsetMatch) -> tuple[bool, float, int]:
    """Rank one reading of a file. The library's own `best` takes UTF-8 with one Greek name in it for a code page."""
    is_unicode = reading.bom or (reading.encoding == "utf_8" and reading.multi_byte_usage > 0)
    encoding = _encoding_of(reading)
    chaos = -1 if released.was_read_as(encoding, str(reading)) else reading.chaos
    return not is_unicode, chaos, _ENCODINGS.index(encoding)


def spreadsheet_text(cell: str) -> str:
    """A CSV cell that a spreadsheet shows as text, though it starts like a formula. Write numbers as numbers."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def from_spreadsheet_text(cell: str) -> str:
    """Undo `spreadsheet_text`, for a CSV that comes back."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
