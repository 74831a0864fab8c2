"""Lists of gangs and ratings, as people type them."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from discord.app_commands import Range

from referee.campaigns.characters import Character
from referee.ledger import Ledger
from referee.names import clean_name, same_name
from rules.core.errors import Ambiguous, Illegal, Unreadable
from rules.gangwar.gang import Gang
from rules.gangwar.table_order import Contender

KIND = "gang"
Listing: TypeAlias = Range[str, 1, 1500]

_MOST_GANGS = 12
_HIGHEST_RATING = 1_000_000
_MENTION = re.compile(r"<@!?(\d{1,19})>")
_THOUSANDS = re.compile(r"(?<![\d,.])(\d{1,2})[,.'\xa0\u202f](\d{3})(?!\d)")
_RATING_LAST = re.compile(r"(?P<name>.*?)[\s:=(–—-]*(?<![\d.])(?P<rating>\d+) ?(?:pts?|points|credits|cr)?\)?", re.I)
_RATING_FIRST = re.compile(r"(?P<rating>\d+)[\s:=]+(?P<name>\D.*)")


def gang_of(character: Character) -> Gang:
    assert isinstance(character.sheet, Gang)
    return character.sheet


def _pieces(typed: str) -> list[str]:
    pieces = [piece.strip() for piece in re.split(r"[,;\n，、]|\s(?:vs?\.?|versus|/)\s", typed.rstrip(". "))]  # noqa: RUF001
    if len(pieces) == 1:
        pieces = re.split(r"\s+(?:and|&)\s+|(?<=>)\s*(?=<@)", pieces[0])
    return [piece.removeprefix("and ") for piece in pieces if piece]


def _check(names: Sequence[str]) -> None:
    if not 2 <= len(names) <= _MOST_GANGS:
        raise Illegal(f"Give 2 to {_MOST_GANGS} gangs, with commas between. That is {len(names)}.")
    for index, name in enumerate(names):
        if any(same_name(name, other) for other in names[:index]):
            raise Ambiguous(f"“{name}” is listed twice. Give each gang a name of its own.")


async def _whole_campaign(ledger: Ledger, example: str) -> list[Character]:
    gangs = await ledger.everyone(KIND)
    if not 2 <= len(gangs) <= _MOST_GANGS:
        have = "no gangs" if not gangs else "only one gang" if len(gangs) == 1 else f"{len(gangs)} gangs"
        raise Illegal(f"This campaign has {have}. List those at your table, such as {example}")
    return gangs


async def contenders(ledger: Ledger, typed: str | None) -> list[Contender]:
    """A gang's player is whoever is mentioned beside it, or else whoever has a gang of that name."""
    if typed is None:
        gangs = await _whole_campaign(ledger, "gangs: Rats, Saints, Kings")
        return [Contender(gang.sheet.name, gang.user_id) for gang in gangs]
    found = [await _contender(ledger, piece) for piece in _pieces(typed)]
    _check([gang.name for gang in found])
    return found


async def _contender(ledger: Ledger, typed: str) -> Contender:
    player = int(mentioned[1]) if (mentioned := _MENTION.search(typed)) else None
    name = _MENTION.sub("", typed).replace("()", "").strip(" :=-") if player else typed
    if not name:
        return Contender((await ledger.active(KIND, player)).sheet.name, player)
    owners = (gang.user_id for gang in await ledger.everyone(KIND) if same_name(gang.sheet.name, clean_name(name)))
    return Contender(clean_name(name), player or next(owners, None))


async def latecomer(ledger: Ledger, typed: str, playing: Sequence[Contender]) -> Contender:
    """Read one more gang for an order of play that has these."""
    gang = await _contender(ledger, typed)
    if any(same_name(gang.name, other.name) for other in playing):
        raise Ambiguous(f"“{gang.name}” is in the order already. If it has bottled, the tracker can put it back.")
    if len(playing) >= _MOST_GANGS:
        raise Illegal(f"An order of play holds {_MOST_GANGS} gangs at most.")
    return gang


async def campaign_gangs(ledger: Ledger, typed: str | None) -> list[Character]:
    if typed is None:
        if len(gangs := await ledger.everyone(KIND)) < 2:
            raise Illegal("A result needs two or more of the campaign's gangs. Use /gang create or /gang import first.")
        return gangs
    gangs = [await _known(ledger, piece) for piece in _pieces(typed)]
    _check([gang.sheet.name for gang in gangs])
    return gangs


async def _known(ledger: Ledger, piece: str) -> Character:
    mentioned = _MENTION.search(piece)
    return await (ledger.active(KIND, int(mentioned[1])) if mentioned else ledger.named(KIND, piece))


class Rated(NamedTuple):
    name: str
    rating: int
    has_gun: bool = False
    """Whether a hired gun, whose fee is not in the rating, is engaged for its next game."""

    @classmethod
    def of(cls, character: Character) -> "Rated":
        gang = gang_of(character)
        return cls(gang.name, gang.rating, bool(gang.hired_gun))


async def ratings_of(ledger: Ledger, typed: str | None) -> list[Rated]:
    """A gang of the campaign needs no rating typed."""
    if typed is None:
        return list(map(Rated.of, await _whole_campaign(ledger, "ratings: Rats 1200, Saints 950")))
    pieces = _pieces(_THOUSANDS.sub(r"\1\2", typed))
    if len(pieces) == 1:
        pieces = re.split(r"(?<=\d{3})\s+|(?<=\d\))\s+", pieces[0])
    rated = [await _rated(ledger, piece, number) for number, piece in enumerate(pieces, 1)]
    _check([gang.name for gang in rated])
    return rated


async def _rated(ledger: Ledger, piece: str, number: int) -> Rated:
    is_known = any(same_name(gang.sheet.name, piece) for gang in await ledger.everyone(KIND))
    if not is_known and (match := _RATING_LAST.fullmatch(piece) or _RATING_FIRST.fullmatch(piece)):
        if int(match["rating"]) > _HIGHEST_RATING or re.search(r"(?:^|\s)[-−]\d+$", piece):
            raise Unreadable(f"“{piece[:60]}”: a rating is from 0 to {_HIGHEST_RATING:,}.")
        return Rated(clean_name(match["name"] or f"Gang {number}"), int(match["rating"]))
    try:
        gang = await _known(ledger, piece)
    except Unreadable:
        raise Unreadable(f"“{piece[:60]}” needs a whole number as its rating, as in Rats 1200, Saints 950.") from None
    return Rated.of(gang)
