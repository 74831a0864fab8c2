"""The street, as the map shows it."""

from rules.core.geometry import footprint
from rules.reaction.figures import Figure
from rules.riot.briefing import Briefing
from rules.riot.command import Direct
from rules.riot.gas import best_spot, caught, gunner_in
from rules.riot.moods import front_rank
from rules.riot.sides import FIREMEN, GANGER, LOCALS, MOB, POLICE, ZOMBIES
from rules.riot.state import OLD_WOMAN, RINGLEADER, Riot, has_gun
from rules.riot.values import GAS
from views.map.scene import Faction, Mark, Prop, Scene, Token, Zone
from views.reaction.presenter import crew_of
from views.reaction.tokens import tokens, vehicle_prop
from views.riot.gate_report import gate_zones, next_moves

_FACTIONS = {
    POLICE: Faction("Police", "blue", "shield"),
    MOB: Faction("The mob", "red", "circle"),
    LOCALS: Faction("Locals", "orange", "circle"),
    GANGER: Faction("Ganger", "purple", "diamond"),
    FIREMEN: Faction("Firemen", "white", "square", minor=True),
    ZOMBIES: Faction("Zombies", "green", "hexagon"),
}


def scene(view: Riot) -> Scene:
    step = view.step
    active = step.officers(view) if isinstance(step, Briefing) else crew_of(view)
    by_name = {(one.side, one.name): one for one in view.figures}
    shown = [_marked(view, by_name[t.side, t.name], t) for t in tokens(view, [one.id for one in active])]
    sides = {token.side for token in shown} | {POLICE}
    return Scene(
        view.board(),
        {side: faction for side, faction in _FACTIONS.items() if side in sides},
        shown,
        _props(view),
        [*(gate_zones(view) if view.siege else [_exit(view), *_ways_in(view)]), *_gas(view, active)],
        [] if view.outcome else next_moves(view),
        night=view.sight_limit is not None,
    )


def _marked(view: Riot, figure: Figure, token: Token) -> Token:
    if figure.side == MOB:
        # At full size they would jostle out of their ranks.
        token = token._replace(size=0.86, star=figure.title == RINGLEADER)
    if not figure.in_fight:
        return token
    extras: dict[Mark, bool] = {
        "gassed": figure.id in view.gassed,
        "armed": figure.side != POLICE and has_gun(figure),
    }
    return token._replace(marks=(*token.marks, *(mark for mark, applies in extras.items() if applies)))


def _props(view: Riot) -> list[Prop]:
    ahead = (view.street.facing + 180) % 360
    props = [vehicle_prop(car) for car in view.vehicles if not car.gone]
    props += [
        Prop("cart", one.at.step(ahead, 1.3), ahead, 1.4, 0.9)
        for one in view.figures
        if one.title == OLD_WOMAN and one.on_table
    ]
    for building in (view.street.buildings[index] for index in (view.shift.burning if view.shift else ())):
        props.append(Prop("fire", building.roof, 0, 3.5, 3.5, name=f"a fire in {building.name}"))
    return props


def _exit(view: Riot) -> Zone:
    start, end = view.street.exit.points
    at = view.board().clamp(view.street.exit.at, 1)
    return Zone("goal", footprint(at, start.bearing(end), start.distance(end) - 1, 1.6), label="Exit")


def _ways_in(view: Riot) -> list[Zone]:
    """Mark the places where the mob may appear, until it has."""
    if view.mob or view.on_watch:
        return []
    street = view.street
    fronts = [(front_rank(street, entry), entry.inward) for entry in (street.main_entry, *street.side_entries)]
    return [Zone("danger", footprint(at.step(inward, -2.4), inward, 4.8, 6.5), label="Mob?") for at, inward in fronts]


def _gas(view: Riot, crew: list[Figure]) -> list[Zone]:
    radius, zones = GAS().across / 2, []
    if view.cloud and view.turn - view.cloud_turn <= 1:
        zones.append(Zone("gas", (view.cloud,), radius, "Tear gas"))
    gunner = gunner_in(view, crew) if isinstance(view.step, Direct) and view.mob else None
    if gunner and (spot := best_spot(view, gunner)):
        zones.append(Zone("formation", (spot,), radius, f"Gas would catch {len(caught(view, spot))}"))
    return zones
