"""A campaign's file as bytes, and the limits on it."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO

import msgspec
from msgspec import Raw, Struct, structs

from referee.slices import giving_way
from referee.transfer.format import FORMAT, VERSION, Campaign
from rules.core.errors import Unreadable
from rules.core.files import decode_text
from rules.core.rulebook import in_plain_words

_LARGEST_UPLOAD = 25_000_000
LARGEST_UNZIPPED = 64_000_000
LARGEST_DOWNLOAD = 10_000_000
"""What Discord lets a bot attach on any server."""
MOST_OF_STATES = 500_000_000
"""Bytes of earlier states in one file, once they are unpacked."""

_PIECE = 2**18
"""How many bytes are decoded or zipped at one go."""
_NEW_LINE = re.compile(
    rb'(?<=[\[,])(?=\{"(?:player|character|gm|game|entry|values)":)'
    rb'|(?<=,)(?="(?:house_rules|members|characters|history|audit|games|rulebooks|state|earlier_states)":)'
)
_FOREIGN = "That file is not a Notorious campaign. /campaign import takes the JSON file that /campaign export gives."


class _Heading(Struct):
    format: object = None
    version: object = None


def write(campaign: Campaign) -> bytes:
    """Write a campaign with a record to a line, so that a person can read it too."""
    file = io.BytesIO()
    for part in _json_parts(campaign):
        start = 0
        # One call of `sub` would keep every other thread waiting until it had been through a long history.
        for found in giving_way(_NEW_LINE.finditer(part)):
            file.write(part[start : found.start()] + b"\n")
            start = found.start()
        file.write(part[start:])
    return file.getvalue()


def _json_parts(campaign: Campaign) -> Iterator[bytes]:
    """Yield a campaign's JSON a game at a time, so that the whole of it is never in memory twice."""
    encode = msgspec.json.encode
    fields = msgspec.json.decode(encode(structs.replace(campaign, games=[])), type=dict[str, Raw])
    for number, (key, value) in enumerate(fields.items()):
        opening = (b"," if number else b"{") + encode(key) + b":"
        if key == "games" and campaign.games:
            for place, game in enumerate(campaign.games):
                yield (b"," if place else opening + b"[") + encode(game)
            yield b"]"
        else:
            yield opening + bytes(value)
    yield b"}\n"


def attachable(data: bytes, filename: str) -> tuple[bytes, str]:
    """Return the file and its name, zipped if Discord would refuse it as it is."""
    if len(data) > LARGEST_DOWNLOAD:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive, archive.open(filename, "w") as file:
            for start in giving_way(range(0, len(data), _PIECE)):
                file.write(data[start : start + _PIECE])
        data, filename = packed.getvalue(), f"{filename}.zip"
    if len(data) > LARGEST_DOWNLOAD:
        raise Unreadable("That is too much for Discord to carry, even zipped. Ask whoever runs the bot for a backup.")
    return data, filename


def check_size(size: int) -> None:
    if size > _LARGEST_UPLOAD:
        raise Unreadable(f"That file is too big. The limit is {_LARGEST_UPLOAD // 10**6} MB; a zip of it may fit.")


def read(data: bytes) -> Campaign:
    check_size(len(data))
    text = _text_of(data)
    if not text.startswith(b"{"):
        text = text.strip().removeprefix(b"```json").strip(b"`").strip()
    if not text:
        raise Unreadable("That file is empty.")
    try:
        _check_heading(text)
        return msgspec.json.decode(text, type=Campaign)
    except RecursionError:
        raise Unreadable("That file is nested too deeply to be a campaign.") from None
    except msgspec.ValidationError as error:
        raise Unreadable(f"That campaign's file is damaged: {in_plain_words(error)[:400]}") from None
    except msgspec.DecodeError as error:
        raise Unreadable(_not_json(text, str(error))) from None


def _as_utf8(file: IO[bytes]) -> bytes:
    """Return a file's text as UTF-8. Decoded whole, a large one would hold up every thread and double the memory."""
    utf8 = io.BytesIO()
    for piece in _pieces(file):
        text = decode_text(piece)
        if not unicodedata.is_normalized("NFC", text):
            # A Mac may have split the accents off. One must not join the letter of an escape such as \n.
            text = re.sub(r"\\.|[^\\]+", lambda run: unicodedata.normalize("NFC", run[0]), text)
        utf8.write(text.encode())
    return utf8.getvalue()


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    """Cut a file after four bytes of ASCII, which ends a character in every encoding that is read."""
    while piece := bytearray(file.read(_PIECE)):
        while not piece[-4:].isascii() and (more := file.read(4)):
            piece += more
        yield bytes(piece)


def _check_heading(text: bytes) -> None:
    try:
        heading = msgspec.json.decode(text, type=_Heading)
    except msgspec.ValidationError:
        raise Unreadable(_FOREIGN) from None
    if heading.format != FORMAT:
        raise Unreadable(_FOREIGN)
    if isinstance(heading.version, int) and heading.version > VERSION:
        raise Unreadable(
            f"That file is from a newer release of Notorious: this one reads up to version {VERSION} of the format. "
            "Ask whoever runs the bot to upgrade it."
        )
    if heading.version not in range(1, VERSION + 1):
        raise Unreadable(f"That campaign's file is damaged: its version should be a number from 1 to {VERSION}.")


def _not_json(text: bytes, complaint: str) -> str:
    if "truncated" in complaint:
        return "That file is cut short. Download the export again, and attach it whole."
    if FORMAT.encode() not in text:
        return _FOREIGN
    byte = re.search(r"byte (\d+)", complaint)
    line = text[: int(byte[1]) if byte else 0].count(b"\n") + 1
    cause = complaint.removeprefix("JSON is malformed: ").partition(" (byte")[0]
    return f"That campaign's file is damaged: line {line:,} is not JSON ({cause})."


def _text_of(data: bytes) -> bytes:
    """Return the text of an upload, or of the one JSON file in it if it is a zip."""
    if not data.startswith(b"PK\x03\x04"):
        return _as_utf8(io.BytesIO(data))
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # A Mac adds a hidden twin of each file.
            found = [part for part in archive.infolist() if re.search(r"(?i)(?:^|/)[^./][^/]*\.json$", part.filename)]
            if len(found) != 1 or found[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Unreadable("That is not a plain zip of one JSON file. Attach the campaign's file by itself.")
            # The library reads no more than the size that the zip declares.
            if found[0].file_size > LARGEST_UNZIPPED:
                limit = LARGEST_UNZIPPED // 10**6
                raise Unreadable(f"That file is too big. The limit is {limit} MB once it is unzipped.")
            with archive.open(found[0]) as file:
                return _as_utf8(file)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Unreadable("That zip is cut short, damaged or locked. Download the export again.") from None
