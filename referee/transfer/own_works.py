"""A campaign's own maps and scenarios in its file. Only their sources travel, and an import reads them afresh."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import structs
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import undefer

from models.workshop import WorkRow
from referee.slices import fetch_all, giving_way
from referee.transfer.faults import checking, require
from referee.transfer.format import OwnWork, as_number, as_text
from referee.workshop.reading import map_work, scenario_work
from referee.workshop.works import LIMITS, Work, check_size, name_from
from rules.catalog import games
from rules.core.maps import Map
from rules.core.scenario_game import ScenarioGame


async def write_works(session: AsyncSession, campaign_id: int) -> list[OwnWork]:
    query = select(WorkRow).options(undefer(WorkRow.source)).filter_by(campaign_id=campaign_id).order_by(WorkRow.id)
    return [
        OwnWork(
            kind=row.kind,
            name=row.name,
            game=row.game,
            made_for=row.made_for,
            author=as_text(row.author_id),
            at=row.at,
            source=row.source,
        )
        for row in await fetch_all(session, query)
    ]


def read_works(records: Sequence[OwnWork]) -> list[Work]:
    """Hold each work to the limits and checks of an upload, and return them in the file's order."""
    with checking("its maps and scenarios"):
        for kind, limit in LIMITS.items():
            names = [record.name for record in records if record.kind == kind]
            require(len(names) <= limit.most, f"The limit is {limit.most} {kind}s.")
            require(len(names) == len(set(names)), f"Two {kind}s have the same name.")
    maps, works = list[Map](), dict[tuple[str, str], Work]()
    for record in giving_way(sorted(records, key=lambda record: record.kind != "map")):
        with checking(f"its {record.kind} {record.name[:40]}"):
            works[record.kind, record.name] = _read(record, maps)
    return [works[record.kind, record.name] for record in records]


def _read(record: OwnWork, maps: list[Map]) -> Work:
    require(record.name and record.name == name_from(record.name), "Its name must be small letters, digits and dashes.")
    check_size(record.kind, len(record.source))
    if record.kind == "scenario":
        work, _ = scenario_work(record.name, record.source, maps)
        require(record.name not in games() or games()[record.name].kind == work.game, "Another game has that name.")
        return work
    work, map = map_work(record.name, record.source, record.game, record.made_for)
    if isinstance(ours := games().get(record.made_for), ScenarioGame):
        ours.on_map(map).check_alone()
    maps.append(map)
    return work


def work_rows(records: Sequence[OwnWork], works: Sequence[Work]) -> Iterator[dict[str, Any]]:
    for record, work in zip(records, works, strict=True):
        yield structs.asdict(work) | {"author_id": as_number(record.author), "at": record.at}
