"""What the workshop says of a download, an upload and a campaign's own maps and scenarios."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from referee.gm.workshop.downloads import Listed, ScenarioFile
from referee.gm.workshop.uploads import Offer
from referee.workshop.works import LIMITS, Kind
from rules.cast.career import member_called
from rules.catalog import games
from rules.core.maps import Map
from rules.core.scenario_game import ScenarioGame
from rules.core.schemas import did_you_mean
from rules.core.tiled import is_json
from views.card import Button, Card, Download, Item, Menu
from views.markup import bold, bullet, joined, small
from views.pages import page_buttons
from views.presenter import title_of
from views.render import MOST_ITEMS
from views.text import capital, clip, count, listed, percent
from views.workshop.guide import with_guide
from views.workshop.plan import plan_key, plan_picture

_PER_PAGE = 20
_LOPSIDED = 0.9
_ENOUGH_TO_JUDGE = 20


def map_download_card(game: ScenarioGame[Any, Any, Any], map: Map, source: str) -> Card:
    return Card(
        [
            f"{map.title or map.name}: a map for {game.scenario.title}",
            "Open the file in Tiled, which is free at mapeditor.org. Move, add and delete things on its terrain and "
            f"places layers, save it under a name of your own, and send it back with /gm map upload game:{game.name}.",
        ],
        plan_picture(map),
        [small(plan_key(map))],
        downloads=[Download(source.encode(), f"{map.name}.{'tmj' if is_json(source) else 'tmx'}")],
    )


def scenario_download_card(file: ScenarioFile) -> Card:
    return Card(
        [
            f"{file.game.scenario.title}: the scenario's file",
            "Change it in any text editor: its comments say what each line can be. Send it back with "
            "/gm scenario upload, and the bot plays it before anything is saved.",
        ],
        downloads=[Download(with_guide(file.source, file.game).encode(), f"{file.game.name}.toml")],
        buttons=[Button("Copy it with buttons instead", "gm.draft.copy", (file.game.name,))],
    )


def offer_card(offer: Offer, back: Button | None = None) -> Card:
    """Show an upload's first map and how its trial went, and ask whether to save it."""
    work, scenario = offer.work, offer.game.scenario
    map = scenario.kept(offer.game.own_maps).maps[0]
    if work.kind == "map":
        about = f"It has all that {scenario.title} needs."
        if work.made_for in games():
            about += " The map option picks it, and a game that rolls for its map may fall on it."
    else:
        about = f"{scenario.title}, on {listed(scenario.maps, 'or')}. {clip(scenario.briefing, 300)}"
    replaces = [f"It replaces your {work.kind} of that name. Games that have begun keep the old one."]
    return Card(
        [f"Save the {work.kind} {work.name}?", about, *(replaces if offer.replaces else []), *_report(offer)],
        plan_picture(map),
        [small(plan_key(map))],
        [Button("Confirm", "gm.confirm", (offer.question_id,), "primary"), back or Button("Cancel", "dismiss")],
    )


def _report(offer: Offer) -> list[str]:
    trial, scenario, played = offer.trial, offer.game.scenario, offer.trial.outcomes.total()
    orders = trial.orders[offer.game.roles({})[0].id] / played
    span = f" ({min(trial.turns)} to {max(trial.turns)})" if len(set(trial.turns)) > 1 else ""
    lines = [
        f"The bot played every side in {count(played, 'game')}. A game took about "
        f"{count(round(fmean(trial.turns)), 'turn')}{span}, and {count(round(orders), 'order')} from the first player.",
        *(
            bullet(f"{capital(name)}: {times} ({percent(times / played)})")
            for name, times in trial.outcomes.most_common()
        ),
    ]
    if played >= _ENOUGH_TO_JUDGE and max(trial.outcomes.values()) >= _LOPSIDED * played:
        lines.append("Nearly every game ended the same way. If you did not mean that, change the forces or the turns.")
    for number, event in enumerate(scenario.events):
        if not trial.events[number]:
            why = (
                "the games ended sooner" if max(trial.turns) < event.turn else "its side had no figure for them to copy"
            )
            lines.append(f"Event {number + 1}, of turn {event.turn}, never happened: {why}.")
    lines += _cast_report(offer) if offer.work.kind == "scenario" else []
    for number, objective in enumerate(scenario.objectives):
        lines.append(f"“{objective.text}” was met in {count(trial.objectives[number], 'game')}.")
    if scenario.objectives:
        lines.append(small("The bot plays to win, and meets an objective only by chance."))
    return lines


def _cast_report(offer: Offer) -> Iterator[str]:
    for number, called in enumerate(offer.game.scenario.cast):
        if member := member_called(called.name, offer.cast):
            yield f"{member.name} came on in {count(offer.trial.appearances[number], 'game')}."
        else:
            meant = did_you_mean(called.name, [one.name for one in offer.cast if not one.fate])
            advice = meant or "/gm cast add makes a character."
            yield f"Nobody in your cast can play “{called.name}”, so games go without that figure. {advice}"


def list_card(kind: Kind, works: Sequence[Listed], page: int) -> Card:
    """List a page of a campaign's own maps or scenarios, with what can be done to them."""
    pages = [works[at : at + _PER_PAGE] for at in range(0, len(works), _PER_PAGE)] or [[]]
    page %= len(pages)
    lines: list[str] = [
        bullet(joined(bold(one.name), f" ({one.made_for or one.game}) {one.title}")) for one in pages[page]
    ]
    own = [Item(one.name, one.title or one.name, one.name) for one in pages[page]]
    menus = [Menu("Remove one…", "gm.work.remove", (kind,), own)]
    if kind == "scenario":
        menus = [*_copy_menus(own), Menu("Change one of yours…", "gm.draft.change", (), own), *menus]
    return Card(
        [
            f"Your campaign's {kind}s: {len(works)} of at most {LIMITS[kind].most}",
            *(lines or ["It has none yet."]),
            small(f"/gm {kind} download gives you one as a file to change, and /gm {kind} upload takes it back."),
        ],
        buttons=page_buttons("gm.work.list", (kind,), page, len(pages)),
        menus=menus,
    )


def _copy_menus(own: Sequence[Item]) -> list[Menu]:
    ours = [Item(name, title_of(name), name) for name, game in games().items() if isinstance(game, ScenarioGame)]
    return [
        *(
            Menu(
                "Copy another of ours…" if at else "Copy one of ours…", "gm.draft.copy", (), ours[at : at + MOST_ITEMS]
            )
            for at in range(0, len(ours), MOST_ITEMS)
        ),
        Menu("Copy one of yours…", "gm.draft.copy", (), own),
    ]
