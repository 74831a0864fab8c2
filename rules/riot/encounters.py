"""The encounters of the watch."""

from collections.abc import Callable

from rules.core.dice import Amount
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.tables import Table
from rules.reaction.figures import Figure, nearest
from rules.reaction.movement import walk
from rules.riot import events
from rules.riot.driver import pull_up
from rules.riot.sides import FIREMEN, LOCALS, POLICE
from rules.riot.sniper import snipe
from rules.riot.state import OLD_WOMAN, RUNNER, Riot, Shift
from rules.riot.values import (
    ENCOUNTERS,
    FEW_ZOMBIES,
    HORDE,
    LIGHTS,
    OLD_WOMAN_DOORWAY,
    RUNNERS,
    STREET_PERSON,
    WATCH,
    Doorway,
    Encounter,
)
from rules.riot.zombies import add_zombie, people, prey

_MOST_TRIES = 50
"""It ends the rolling when a house table has no result that would change anything."""
_LARGEST_PACK = 24
_FULL_STREET = 80
"""With this many figures on their feet, there is no encounter. House rules could otherwise bring a thousand."""
_OLD_WOMEN = ("Old Maggie", "Old Rosa", "Old Winnie", "Old Edna")


def encounter(play: Play[Riot], shift: Shift, table: Table[Encounter] = ENCOUNTERS) -> None:
    riot, known = play.state, len(play.state.figures)
    if sum(figure.is_target for figure in riot.figures) >= _FULL_STREET:
        return
    for _ in range(_MOST_TRIES):
        if not _changes_nothing(riot, shift, drawn := table.roll(play.dice)):
            _ENCOUNTERS[drawn](play, shift)
            break
    if any(newcomer.side != FIREMEN for newcomer in riot.figures[known:]):
        riot.stir()


def _changes_nothing(riot: Riot, shift: Shift, drawn: Encounter) -> bool:
    return {
        Encounter.LIGHTS_OUT: riot.sight_limit is not None,
        Encounter.POWER_RETURNS: riot.sight_limit is None,
        Encounter.FIRE: len(shift.burning) == len(riot.street.buildings),
    }.get(drawn, False)


def _add(riot: Riot, title: str, side: str, rep: int, near: Point) -> None:
    number = sum(figure.title == title for figure in riot.figures) + 1
    name, label = f"{title} {number}", f"{title.split()[-1][0].upper()}{number}"
    if title == OLD_WOMAN:
        name = dict(enumerate(_OLD_WOMEN, 1)).get(number, name)
    riot.add(Figure(name=name, side=side, rep=rep, at=riot.free_spot(near), label=label, title=title))


def _driver(play: Play[Riot], shift: Shift) -> None:
    pull_up(play)


def _lights(play: Play[Riot], shift: Shift) -> None:
    riot = play.state
    riot.sight_limit = LIGHTS().sight if riot.sight_limit is None else None
    play.tell(events.LightsChanged(riot.sight_limit))


def boils_over(play: Play[Riot]) -> bool:
    """Roll for the outbreak, if the district is seething. Return whether the riot has broken out."""
    if play.state.is_seething() and play.dice.d6(rule="riot.watch") >= WATCH().boils_on:
        _break_out(play)
    return play.state.broke_out


def _break_out(play: Play[Riot]) -> None:
    play.state.broke_out = True
    play.tell(events.BrokeOut())


def _outbreak(play: Play[Riot], shift: Shift) -> None:
    if play.state.is_seething():
        _break_out(play)
    else:
        play.tell(events.NoOutbreak())
        _horde(play, shift)


def _runners(play: Play[Riot], shift: Shift) -> None:
    building, runners = play.dice.pick(play.state.street.buildings, rule="riot.runners"), RUNNERS()
    for _ in range(runners.count):
        _add(play.state, RUNNER, LOCALS, runners.rep, building.door)
    play.tell(events.RunnersCame(runners.count, building.name))


def _sniper(play: Play[Riot], shift: Shift) -> None:
    # He is a side of his own, so that his shot does not justify force against anyone else.
    snipe(play, [*play.state.fighters(POLICE), *play.state.fighters(FIREMEN)], "sniper")


def _street_person(play: Play[Riot], shift: Shift) -> None:
    street = play.state.street
    buildings = {Doorway.WEST: street.buildings[0], Doorway.EAST: street.buildings[-1]}
    building = buildings.get(OLD_WOMAN_DOORWAY.roll(play.dice))
    _add(play.state, OLD_WOMAN, LOCALS, STREET_PERSON().rep, building.door if building else street.top())
    play.tell(events.StreetPersonCame(building.name if building else "", street.name))


def _pack(play: Play[Riot], count: Amount, near: Point, rule: str) -> list[Figure]:
    return [add_zombie(play.state, near) for _ in range(min(_LARGEST_PACK, play.dice.amount(count, rule=rule)))]


def _few_zombies(play: Play[Riot], shift: Shift) -> None:
    rule = "riot.few-zombies"
    building = play.dice.pick(play.state.street.buildings, rule=rule)
    pack = _pack(play, FEW_ZOMBIES().count, building.door, rule)
    play.tell(events.ZombiesCame(len(pack), building.name))
    inches = play.dice.amount(FEW_ZOMBIES().move, rule=rule)
    for zombie in pack:
        if living := people(play.state, zombie):
            walk(play, zombie, nearest(zombie.at, living).at, inches)


def _horde(play: Play[Riot], shift: Shift) -> None:
    street = play.state.street
    pack = _pack(play, HORDE().count, street.top(), "riot.horde")
    play.tell(events.HordeCame(len(pack), street.name))
    for zombie in pack:
        victim, inches = prey(play.state, zombie), play.dice.amount(HORDE().move, rule="riot.horde")
        walk(play, zombie, victim.at if victim else street.tape.nearest(zombie.at), inches)


def _fire(play: Play[Riot], shift: Shift) -> None:
    street = play.state.street
    standing = [index for index in range(len(street.buildings)) if index not in shift.burning]
    shift.burning.append(play.dice.pick(standing, rule="riot.watch"))
    building, watch = street.buildings[shift.burning[-1]], WATCH()
    in_front = building.roof.step(street.facing, -4.5)
    for number in range(watch.firemen):
        _add(play.state, "Fireman", FIREMEN, watch.fireman_rep, in_front.step(street.facing + 90, 1.5 * number))
    play.tell(events.FireBrokeOut(building.name, watch.firemen))


_ENCOUNTERS: dict[Encounter, Callable[[Play[Riot], Shift], None]] = {
    Encounter.DRIVER: _driver,
    Encounter.LIGHTS_OUT: _lights,
    Encounter.POWER_RETURNS: _lights,
    Encounter.OUTBREAK: _outbreak,
    Encounter.RUNNERS: _runners,
    Encounter.SNIPER: _sniper,
    Encounter.STREET_PERSON: _street_person,
    Encounter.FEW_ZOMBIES: _few_zombies,
    Encounter.HORDE: _horde,
    Encounter.FIRE: _fire,
}
