"""Reads, tries and offers a GM's file. Nothing is stored in the campaign until he confirms."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from sqlalchemy.ext.asyncio import AsyncSession

from referee.callers import Caller
from referee.campaigns import access
from referee.campaigns.cast import members_of
from referee.gm import acts
from referee.gm.workshop.acts import Save, scenarios_on
from referee.probe import Probe
from referee.referee import Referee
from referee.rulebooks import load_rulebook
from referee.slices import giving_way, in_slices, in_thread
from referee.workshop import shelf, works
from referee.workshop.reading import map_work, scenario_work
from referee.workshop.trial import Trial, require_known_sides, try_out
from referee.workshop.works import Kind, Work
from rules.cast.career import CastMember, parts_for
from rules.catalog import games
from rules.core.bundled import map_files
from rules.core.errors import Illegal, Refusal
from rules.core.files import decode_text
from rules.core.rulebook import Rulebook
from rules.core.scenario_game import ScenarioGame
from rules.core.scenario_lines import naming_the_line

TRIAL_GAMES: dict[Kind, int] = {"map": 6, "scenario": 24}


@dataclass
class Offer:
    """A work that has passed its trial, and waits for Confirm."""

    work: Work
    game: ScenarioGame[Any, Any, Any]
    """The scenario that was played. For a map, it is played on that map alone."""
    trial: Trial
    cast: Sequence[CastMember] = ()
    """All of the campaign's cast."""
    question_id: int = 0
    replaces: bool = False


async def gm_campaign_id(session: AsyncSession, caller: Caller) -> int | None:
    """Return the id of a GM's campaign, and refuse anyone else. A server may have no campaign yet."""
    campaign = await access.campaign_for_gm(session, caller)
    return campaign.id if campaign else None


async def require_gm(referee: Referee, caller: Caller) -> None:
    async with referee.read() as session:
        await gm_campaign_id(session, caller)


async def game_meant(session: AsyncSession, campaign_id: int | None, typed: str) -> ScenarioGame[Any, Any, Any]:
    """Find a scenario by its name or title. A game's name, such as `western`, means the first of its scenarios."""
    first = {game.kind: name for name, game in reversed(games().items())}
    if typed not in await shelf.scenario_titles(session, campaign_id):
        typed = first.get(works.name_from(typed), typed)
    if not isinstance(game := await shelf.find_game(session, campaign_id, typed), ScenarioGame):
        raise Illegal(f"{game.name} has no maps or scenario file. Pick another from the list.")
    return game


def own_name(kind: Kind, typed: str) -> str:
    """Return the name to save a work under. One that is ours gets `my-` before it, so that ours can still be had."""
    name = works.required_name(typed)
    return works.name_from(f"my-{name}") if name in (map_files() if kind == "map" else games()) else name


async def read_file(kind: Kind, filename: str, data: bytes, name: str | None) -> tuple[str, str]:
    """Return the name and the text of an upload. With no name given, it takes the file's."""
    works.check_size(kind, len(data))
    stem = works.name_from(PurePosixPath(filename).name.split(".")[0]) or f"my-{kind}"
    return own_name(kind, name or stem), await in_thread(lambda: decode_text(data))


async def offer_map(referee: Referee, caller: Caller, scenario: str, name: str, source: str, probe: Probe) -> Offer:
    async with referee.read() as session:
        campaign_id, rulebook = await _room_for(session, caller, "map", name, source)
        game, users = await game_meant(session, campaign_id, scenario), await scenarios_on(session, campaign_id, name)

    def read_and_try() -> Offer:
        work, map = map_work(name, source, game.kind, game.name)
        (tried := game.on_map(map)).check_alone()
        for user in giving_way(users):
            try:
                user.on_map(map).check_alone()
            except Refusal as refusal:
                raise Illegal(f"Your scenario {user.name} is played on {name}, and could not be. {refusal}") from None
        with tried.rulebook_to_keep(rulebook).in_force():
            return Offer(work, tried, try_out(tried, TRIAL_GAMES["map"], probe))

    async with referee.long_work(caller.guild_id):
        with rulebook.in_force():
            offer = await in_slices(read_and_try)
    return await _ask(referee, caller, offer, probe)


async def offer_scenario(
    referee: Referee, caller: Caller, scenario: str | None, name: str, source: str, probe: Probe
) -> Offer:
    """Try a scenario file. If the GM has said which `scenario` it is like, it must be of the same game."""
    async with referee.read() as session:
        campaign_id, rulebook = await _room_for(session, caller, "scenario", name, source)
        like = await game_meant(session, campaign_id, scenario) if scenario else None
        maps, cast = await shelf.own_maps(session, campaign_id), await members_of(session, campaign_id)

    def read_and_try() -> Offer:
        work, game = scenario_work(name, source, maps.values())
        if like and like.kind != game.kind:
            raise Illegal(f"That file is a {game.kind} scenario, not a {like.kind} one. Leave the game option out.")
        with game.rulebook_to_keep(rulebook).in_force(), naming_the_line(source):
            require_known_sides(game)
            parts = parts_for(game.scenario.cast, cast)
            return Offer(work, game, try_out(game, TRIAL_GAMES["scenario"], probe, parts), cast)

    async with referee.long_work(caller.guild_id):
        with rulebook.in_force():
            offer = await in_slices(read_and_try)
    return await _ask(referee, caller, offer, probe)


async def _room_for(
    session: AsyncSession, caller: Caller, kind: Kind, name: str, source: str
) -> tuple[int | None, Rulebook]:
    """Check that the caller may add the work, and return his campaign's id and rules."""
    if campaign := await access.campaign_for_gm(session, caller):
        access.require_going(campaign)
        await works.require_room(session, campaign.id, kind, name, source)
    return campaign.id if campaign else None, await load_rulebook(session, campaign.house_rules if campaign else None)


async def _ask(referee: Referee, caller: Caller, offer: Offer, probe: Probe) -> Offer:
    async with referee.write(caller.guild_id) as session:
        # A server's first upload makes its campaign, as its first game would.
        campaign = await access.find_campaign(session, caller) or await access.enter_campaign(referee, session, caller)
        offer.replaces = bool(await works.works_of(session, campaign.id, offer.work.kind, name=offer.work.name))
    asked = await acts.perform(referee, caller, Save(offer.work), probe)
    assert isinstance(asked, acts.Question)
    offer.question_id = asked.id
    return offer
