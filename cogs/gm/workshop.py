"""`/gm map` and `/gm scenario`: a campaign's own maps and scenarios, as files."""

from functools import partial
from typing import get_args

import discord
from discord.app_commands import autocomplete, describe

from cogs import replies, slash
from cogs.actions import action
from cogs.autocomplete import Offers, containing, suggesting
from cogs.gm.acting import Text, Why, perform
from cogs.progress import showing_progress
from cogs.replies import Interaction, context
from cogs.uploads import read_upload
from referee.gm.workshop import downloads, uploads
from referee.gm.workshop.acts import Remove
from referee.slices import in_slices
from referee.workshop.works import Kind, check_size
from rules.core.errors import Illegal
from views.gm.probe import ViewProbe
from views.workshop import cards

_GAME = "Which scenario, such as robbery"
_NAME = "What to call it. Leave it out for the file's name"


def _labelled(typed: str, titles: dict[str, str]) -> Offers:
    return containing(typed, ((f"{title} ({name})" if title else name, name) for name, title in titles.items()))


@suggesting
async def _suggest_scenarios(interaction: Interaction, typed: str) -> Offers:
    return _labelled(typed, await downloads.scenario_choices(*context(interaction)))


@suggesting
async def _suggest_maps(interaction: Interaction, typed: str) -> Offers:
    maps = await downloads.map_choices(*context(interaction), interaction.namespace.game or "")
    return _labelled(typed, {name: map.title for name, map in maps.items()})


async def _own(kind: Kind, interaction: Interaction, typed: str) -> Offers:
    return _labelled(typed, {one.name: one.title for one in await downloads.listing(*context(interaction), kind)})


async def _read(interaction: Interaction, kind: Kind, file: discord.Attachment, name: str | None) -> tuple[str, str]:
    await uploads.require_gm(*context(interaction))
    return await uploads.read_file(kind, file.filename, await read_upload(file, partial(check_size, kind)), name)


async def _kind_named(interaction: Interaction, written: str) -> Kind:
    await uploads.require_gm(*context(interaction))
    kinds: tuple[Kind, ...] = get_args(Kind)
    for kind in kinds:
        if kind == written:
            return kind
    raise Illegal("That button is from another release of the bot. Use the command again.")


class WorkshopTools:
    _maps = slash.Group(name="map", description="The campaign's own maps")
    _scenarios = slash.Group(name="scenario", description="The campaign's own scenarios")

    @_maps.command(name="download", description="Get a map as a file to change in Tiled, with its picture")
    @describe(game=_GAME, name="Which of its maps. Leave it out for the first")
    @autocomplete(game=_suggest_scenarios, name=_suggest_maps)
    async def download_map(self, interaction: Interaction, game: Text, name: Text | None = None) -> None:
        file = await downloads.map_file(*context(interaction), game, name)
        await replies.send(interaction, await in_slices(partial(cards.map_download_card, *file)), private=True)

    @_maps.command(name="upload", description="Send a map from Tiled, see it drawn, and confirm it")
    @describe(game="The scenario that it is for, such as robbery", file="A .tmx, .tmj or .json file", name=_NAME)
    @autocomplete(game=_suggest_scenarios)
    async def upload_map(
        self, interaction: Interaction, game: Text, file: discord.Attachment, name: Text | None = None
    ) -> None:
        name, source = await _read(interaction, "map", file, name)
        async with showing_progress(interaction):
            offer = await uploads.offer_map(*context(interaction), game, name, source, ViewProbe())
        await replies.send(interaction, await in_slices(partial(cards.offer_card, offer)), private=True)

    @_maps.command(name="list", description="See the campaign's own maps")
    async def list_maps(self, interaction: Interaction) -> None:
        await self.list_works(interaction, "map", 0)

    @_maps.command(name="remove", description="Remove one of the campaign's maps. Games on it play on")
    @describe(name="Which map")
    @autocomplete(name=suggesting(partial(_own, "map")))
    async def remove_map(self, interaction: Interaction, name: Text, why: Why = None) -> None:
        await perform(interaction, Remove("map", name), why)

    @_scenarios.command(name="download", description="Get a scenario as a commented file to change")
    @describe(game=_GAME, name="One of the campaign's own, in place of that")
    @autocomplete(game=_suggest_scenarios, name=suggesting(partial(_own, "scenario")))
    async def download_scenario(
        self, interaction: Interaction, game: Text = "robbery", name: Text | None = None
    ) -> None:
        file = await downloads.scenario_file(*context(interaction), name or game)
        await replies.send(interaction, cards.scenario_download_card(file), private=True)

    @_scenarios.command(name="upload", description="Send a scenario file, see how it plays, and confirm it")
    @describe(file="A .toml file, as /gm scenario download gives", game="The scenario that it is like", name=_NAME)
    @autocomplete(game=_suggest_scenarios)
    async def upload_scenario(
        self, interaction: Interaction, file: discord.Attachment, game: Text | None = None, name: Text | None = None
    ) -> None:
        name, source = await _read(interaction, "scenario", file, name)
        async with showing_progress(interaction):
            offer = await uploads.offer_scenario(*context(interaction), game, name, source, ViewProbe())
        await replies.send(interaction, await in_slices(partial(cards.offer_card, offer)), private=True)

    @_scenarios.command(
        name="list", description="See the campaign's own scenarios, or copy and change any with buttons"
    )
    async def list_scenarios(self, interaction: Interaction) -> None:
        await self.list_works(interaction, "scenario", 0)

    @_scenarios.command(name="remove", description="Remove one of the campaign's scenarios. Games of it play on")
    @describe(name="Which scenario")
    @autocomplete(name=suggesting(partial(_own, "scenario")))
    async def remove_scenario(self, interaction: Interaction, name: Text, why: Why = None) -> None:
        await perform(interaction, Remove("scenario", name), why)

    @action("gm.work.list")
    async def list_works(self, interaction: Interaction, written: str, page: int) -> None:
        kind = await _kind_named(interaction, written)
        works = await downloads.listing(*context(interaction), kind)
        await replies.aside(interaction, cards.list_card(kind, works, page))

    @action("gm.work.remove")
    async def remove_work(self, interaction: Interaction, written: str, name: str) -> None:
        await perform(interaction, Remove(await _kind_named(interaction, written), name), None)
