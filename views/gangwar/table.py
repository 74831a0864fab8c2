"""A gang war as a scene for the map."""

from itertools import compress

from rules.gangwar import orders, setup, tactics, turf
from rules.gangwar.aiming import guns_of
from rules.gangwar.deployment import guards_the_gun, is_piece
from rules.gangwar.places import Turf, landmarks, spots
from rules.gangwar.scenario import SpecialRule
from rules.gangwar.state import CIVILIAN, GUN, RUNAWAY, Fighter, War
from rules.gangwar.values import SETUP, TURF
from views.gangwar.looks import LOOKS, short, the
from views.map.scene import Faction, Mark, Prop, Scene, Token, Zone
from views.text import capital

_LEGEND_NAME = 18


def scene(war: War) -> Scene:
    names = {band.id: short(band.gang.name, _LEGEND_NAME) for band in war.bands}
    names |= {fighter.side: capital(short(fighter.card.name)) for fighter in war.fighters if fighter is war.quarry}
    if war.has(SpecialRule.CIVILIANS):
        names[CIVILIAN] = "Civilians"
    factions = {side: Faction(name, *LOOKS[side][:2], minor=side == CIVILIAN) for side, name in names.items()}
    active = war.step.group(war) if isinstance(war.step, orders.Command) else []
    shown = [one for one in war.on_table if one.side != RUNAWAY or war.carrier_id is None]
    acting = {one.id for one in active}
    tokens = [_token(war, one, one.id in acting) for one in shown]
    # An imported game can hold any terrain, and only a background takes every kind and size.
    board, placed = (war.map.board(), war.terrain) if all(map(is_piece, war.terrain)) else (war.board, ())
    found = Scene(board, factions, tokens, _flags(war), [*_turf(war), *_zones(war)], placed=placed)
    if active and (enemies := war.enemies_of(active[0].side)):
        nearest = [min(enemies, key=lambda enemy: one.at.distance(enemy.at)) for one in active]
        prize = tactics.prize(war, active[0].side)
        found.focus = [one.at for one in (*active, *nearest, *([prize] if prize else []))]
    return found


def _token(war: War, fighter: Fighter, is_active: bool) -> Token:
    is_up = fighter.is_up
    states: dict[Mark, object] = {
        "down": not is_up,
        "pinned": fighter.pinned,
        "wounded": is_up and (fighter.flesh_wounds or fighter.wounds < fighter.card.wounds),
        "empty": is_up and fighter.empty and not guns_of(war, fighter),
        "aiming": fighter.is_watching,
        "hidden": fighter.posture == "hidden",
        "carrying": war.carrier_id == fighter.id,
        "loot": fighter.side == RUNAWAY,
    }
    return Token(
        fighter.at,
        fighter.side,
        fighter.label,
        short(fighter.card.name),
        tuple(compress(states, states.values())),
        star=fighter.card.kind == "leader",
        active=is_active,
        size=1.25 if fighter.side == GUN else 1,
    )


def _turf(war: War) -> list[Zone]:
    return [Zone("goal", (place.at,), TURF().reach, _lettering(war, place)) for place in turf.in_play(war)]


def _lettering(war: War, place: Turf) -> str:
    """Return a turf's name, unless terrain within it is lettered with the same."""
    within = (name for name, at in landmarks(war.map) if at.distance(place.at) <= TURF().reach)
    return "" if the(place.name) in map(the, within) else capital(place.name)


def _flags(war: War) -> list[Prop]:
    """Fly each holder's colours over his turf."""
    return [
        Prop("flag", place.at, length=2.5, width=2.5, side=holder, name=f"{place.name}, {holder} flag")
        for place, holder in zip(turf.in_play(war), war.holders, strict=True)
        if holder
    ]


def _zones(war: War) -> list[Zone]:
    step = war.step
    if not isinstance(step, setup.PlaceFighter) or step.sentries:
        return []
    band, reach = war.band(step.seat), SETUP().reach
    placed = [fighter.at for fighter in war.of(band.id) if fighter.is_up]
    is_tied_to_spot = not placed or guards_the_gun(war, band)
    return [Zone("set-up", (at,), reach) for at in ([spots(war.map)[band.spot]] if is_tied_to_spot else placed[-2:])]
