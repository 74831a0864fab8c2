"""The ids by which a sheet knows its fighters or crew, so that a renamed man is still the same man."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Protocol

from msgspec import Meta

from rules.core.careers import Fault

MemberId = Annotated[int, Meta(ge=0, extra={"hidden": True})]
"""It is 0 until he is on a sheet. A GM is not offered it as a field."""


class _Member(Protocol):
    id: int
    name: str


def first_id(name: str) -> int:
    """Make the id of a man who joins under this name.

    It follows from the name so that a sheet and a game that were both saved without ids still agree on who is who.
    """
    return zlib.crc32(name.encode()) % 1_000_000 + 1


def give_ids(members: Sequence[_Member]) -> None:
    """Give each member who has no id one that no other has."""
    taken = {member.id for member in members}
    for member in members:
        if not member.id:
            member.id = first_id(member.name)
            while member.id in taken:
                member.id += 1
            taken.add(member.id)


def namesakes(members: Sequence[_Member]) -> Iterator[Fault]:
    """Find the names that more than one member has."""
    names = {member.name.casefold(): member.name for member in members}
    for name, number in Counter(member.name.casefold() for member in members).items():
        if number > 1:
            yield Fault(f"name {name}", f"Two would be called {names[name]}. Pick another name.", number - 1)
