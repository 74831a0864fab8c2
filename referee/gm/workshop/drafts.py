"""A scenario that a GM is changing with buttons and forms. It is a file like any other, and is saved as one is."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import count
from typing import Any

from msgspec import Struct, json

from referee import pending
from referee.callers import Caller
from referee.campaigns.cast import members_of
from referee.errors import Stale
from referee.gm.workshop import downloads
from referee.gm.workshop.uploads import gm_campaign_id
from referee.referee import Referee
from referee.slices import giving_way, in_slices
from referee.workshop import shelf
from referee.workshop.works import LONGEST_WORK_NAME, name_from
from rules.catalog import games, read_scenario
from rules.core.bundled import our_map
from rules.core.errors import Refusal, Unreadable
from rules.core.maps import Map
from rules.core.scenario_game import ScenarioGame
from rules.core.scenario_lines import without_the_line
from rules.core.schemas import same_word

_KIND = "draft"


class _Saved(Struct):
    source: str
    own_name: str = ""
    """The campaign's scenario that it replaces. A copy has none, and is named after its title."""


@dataclass
class Draft:
    id: int
    source: str
    game: ScenarioGame[Any, Any, Any]
    is_copy: bool
    maps: dict[str, Map]
    """Ours and the campaign's that are for its game, though not all of them may fit it."""
    cast: list[str]
    """The names that its cast has, and then the others that it could have."""


async def begin(referee: Referee, caller: Caller, scenario: str, *, is_copy: bool) -> Draft:
    file = await downloads.scenario_file(referee, caller, scenario)
    return await _keep(referee, caller, _Saved(file.source, file.game.name if file.is_own and not is_copy else ""))


async def find(referee: Referee, caller: Caller, id: int) -> Draft:
    async with referee.read() as session:
        await gm_campaign_id(session, caller)
        if (row := await pending.find(referee, session, caller, _KIND, id)) is None:
            raise Stale(
                "That draft has been changed since, or left for over an hour. /gm scenario list begins another."
            )
    return await _read(referee, caller, json.decode(row.saved, type=_Saved), id)


async def change(referee: Referee, caller: Caller, id: int, edit: Callable[[Draft], str]) -> Draft:
    """Give a draft the source that `edit` returns. If that is refused, the draft stays as it was."""
    draft = await find(referee, caller, id)
    return await _keep(referee, caller, _Saved(edit(draft), "" if draft.is_copy else draft.game.name))


async def maps_that_fit(draft: Draft) -> list[Map]:
    def fits(map: Map) -> bool:
        try:
            draft.game.on_map(map).check_alone()
        except Refusal:
            return False
        return True

    return await in_slices(lambda: list(filter(fits, giving_way(draft.maps.values()))))


async def _keep(referee: Referee, caller: Caller, saved: _Saved) -> Draft:
    draft = await _read(referee, caller, saved, 0)
    draft.id = await pending.keep(referee, caller, _KIND, json.encode(saved))
    return draft


async def _read(referee: Referee, caller: Caller, saved: _Saved, id: int) -> Draft:
    async with referee.read() as session:
        campaign_id = await gm_campaign_id(session, caller)
        own, taken = await shelf.own_maps(session, campaign_id), await shelf.scenario_titles(session, campaign_id)
        members = [member.name for member in await members_of(session, campaign_id) if not member.fate]

    def read() -> Draft:
        try:
            game = read_scenario(saved.own_name or "draft", saved.source, own.values())
        except Refusal as refusal:
            raise Unreadable(f"The draft is as it was. {without_the_line(str(refusal))}") from None
        game = game.renamed(saved.own_name or _free_name(game.scenario.title, taken))
        alike = [one for one in games().values() if isinstance(one, ScenarioGame) and one.kind == game.kind]
        ours = {name: our_map(name) for one in alike for name in one.scenario.maps if name not in own}
        called = [one.name for one in game.scenario.cast]
        cast = [*called, *(name for name in members if not same_word(name, called))]
        return Draft(id, saved.source, game, not saved.own_name, own | ours, list(dict.fromkeys(cast)))

    return await in_slices(read)


def _free_name(title: str, taken: Collection[str]) -> str:
    name = name_from(title) or "my-scenario"
    stem = name[: LONGEST_WORK_NAME - 4].strip("-")
    return next(one for number in count(1) if (one := name if number == 1 else f"{stem}-{number}") not in taken)
