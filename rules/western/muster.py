"""Puts a scenario's men, townsfolk, animals and wagons on the table."""

from rules.core.game import Setup
from rules.core.geometry import Point
from rules.western import drive, run, strongbox
from rules.western.arms import Gun, Weapon
from rules.western.career import SCENARIO_VALUES, Gunfighter
from rules.western.figures import TOWN, Class, Figure
from rules.western.herds import Animal, Herd, Wagon
from rules.western.scenario import MAP_SIDES, SpecialRule, WesternOptions, WesternScenario
from rules.western.state import Horse, Strongbox, West, WestPlay
from rules.western.wounds import eased

_SPACING = 2.2
"""The inches between two men of a side as they come on."""
_FILE_SPACING = 3.4
_FLANK = 2.8
"""How far to the side of a stage its guards ride."""
_COACH_HORSES = 4
_WAGON_HORSES = 2


def add_strongbox(state: West, scenario: WesternScenario) -> None:
    if SpecialRule.STRONGBOX not in scenario.special_rules:
        return
    map_sides = dict(zip(scenario.side_names, MAP_SIDES, strict=False))
    state.homes = {seat.side: state.map.at("home", map_sides[seat.side]) for seat in state.seats}
    if SpecialRule.RUNNING_STAGE in scenario.special_rules:
        strongbox.load_stage(state, guards=scenario.side_names[1])
    else:
        state.box = Strongbox(state.map.at("strongbox"))


def _post(state: West, side: str, map_side: str, index: int) -> tuple[Point, int]:
    """Return where one of a side's men comes on, and which way he faces.

    A stage's guards ride in pairs on its flanks. Any other side forms a line that faces the middle of the table,
    at its start or, in a game for the strongbox, at its home.
    """
    if state.stage and state.stage.guards == side and (coach := state.wagon(state.stage.coach)):
        abreast = coach.at.step(coach.bearing, _SPACING - index // 2 * _FILE_SPACING)
        return abreast.step(coach.bearing + 90, _FLANK if index % 2 else -_FLANK), round(coach.bearing)
    start, half = state.homes.get(side) or state.map.at("start", map_side), state.map.size / 2
    facing = round(start.bearing(Point(half, half)))
    return start.step(facing + 90, (index + 1) // 2 * (_SPACING if index % 2 else -_SPACING)), facing


def _strength(side: str, options: WesternOptions) -> int:
    change = (side in options.extra_hand.split()) - (side in options.short_handed.split())
    return max(1, (options.men or SCENARIO_VALUES().men) + change)


def add_sides(state: West, scenario: WesternScenario, setup: Setup, options: WesternOptions) -> None:
    """Put each side's leader and hands on the table."""
    best = max((e.sheet.rank for e in setup.entrants if isinstance(e.sheet, Gunfighter)), default=Class.SHOOTIST)
    for entrant in setup.entrants:
        number = scenario.side_names.index(entrant.seat.side)
        side = scenario.sides[number]
        men = scenario.men_of(side)[: _strength(side.name, options)]
        for index, (name, man) in enumerate(zip(side.names, men, strict=False)):
            at, facing = _post(state, side.name, MAP_SIDES[number], index)
            figure = Figure(
                id=state.new_id(),
                name=name,
                label=f"{side.name[0].upper()}{index + 1}",
                side=side.name,
                rank=Class[man.rank.upper()] if man.rank else best,
                at=state.free_spot(at),
                facing=facing,
                leader=not index,
                guns=[Gun(weapon) for weapon in man.weapons if weapon is not Weapon.DYNAMITE],
                sticks=man.weapons.count(Weapon.DYNAMITE),
            )
            if figure.leader and isinstance(entrant.sheet, Gunfighter):
                _apply_sheet(state, figure, entrant.sheet)
            state.figures.append(figure)
        if side.name in options.gatling.split():
            _issue_gatling(state.men(side.name))
        for figure, man in zip(state.men(side.name), men, strict=False):
            if man.horse != "none":
                _give_horse(state, figure, mounted=man.horse == "mounted")


def _apply_sheet(state: West, figure: Figure, sheet: Gunfighter) -> None:
    """Make a leader into a player's gunfighter, with his own weapons and what rest has left of his wounds."""
    guns = sorted((weapon for weapon in sheet.weapons if weapon is not Weapon.DYNAMITE), key=lambda gun: -gun.price)
    figure.name, figure.rank = sheet.name, sheet.rank
    figure.guns = [Gun(weapon, owner=figure.side) for weapon in guns] or [Gun(Weapon.PISTOL, lent=True)]
    figure.sticks = sheet.weapons.count(Weapon.DYNAMITE)
    figure.wounds = [rested for wound in sheet.wounds for rested in eased(wound, SCENARIO_VALUES().rest)]
    figure.prone = not figure.can_walk
    state.brought[figure.side] = list(sheet.weapons)


def _issue_gatling(men: list[Figure]) -> None:
    """Lend a Gatling to the first hand, or to a leader who rides alone."""
    gunner = men[min(1, len(men) - 1)]
    if all(gun.kind is not Weapon.GATLING for gun in gunner.guns):
        gunner.guns.insert(0, Gun(Weapon.GATLING, lent=True))


def _give_horse(state: West, figure: Figure, *, mounted: bool) -> None:
    """Put a horse under a man, or behind him. A man with a Gatling always starts on foot."""
    if mounted and not any(gun.kind is Weapon.GATLING for gun in figure.guns):
        figure.mounted, figure.prone = True, False
    else:
        at = state.free_spot(figure.at.step(figure.facing, -1.8))
        state.horses.append(Horse(state.new_id(), at, figure.facing))


def add_townsfolk(state: West, scenario: WesternScenario) -> None:
    name, label = (scenario.doctor, "Doc") if state.healer == "doctor" else (scenario.dentist, "Den")
    state.healer_id = _add_citizen(state, name, label, state.map.at("healer"))
    for name, at in zip(scenario.townsfolk[: SCENARIO_VALUES().townsfolk], state.map.points("townsfolk"), strict=False):
        _add_citizen(state, name, name.split()[-1][0], at)


def _add_citizen(state: West, name: str, label: str, at: Point) -> int:
    at = state.free_spot(at)
    state.figures.append(Figure(id=state.new_id(), name=name, label=label, side=TOWN, rank=Class.CITIZEN, at=at))
    return state.last_id


def add_animals_and_wagons(play: WestPlay, scenario: WesternScenario, cattle: int) -> None:
    state = play.state
    if SpecialRule.CATTLE_PEN in scenario.special_rules:
        _pen_cattle(state, state.map.at("pen"), cattle)
    if SpecialRule.CATTLE_DRIVE in scenario.special_rules:
        _start_drive(play, scenario.side_names, cattle)
    if SpecialRule.WAGONS in scenario.special_rules:
        for place in state.map.all("wagon"):
            state.wagons.append(Wagon(state.new_id(), "wagon", place.label or "the wagon", place.at, place.facing))
    if SpecialRule.STAGECOACH in scenario.special_rules:
        place = state.map.place("coach")
        coach = Wagon(state.new_id(), "coach", place.label or "the stagecoach", place.at, place.facing)
        state.wagons.append(coach)
        add_herd(state, "the coach team", _COACH_HORSES, place.at, place.facing, coach)


def add_herd(state: West, name: str, count: int, at: Point, bearing: float, wagon: Wagon | None = None) -> Herd:
    """Add a column of animals with its leader at `at`, and any wagon behind it."""
    animals = [Animal(state.new_id(), at, bearing) for _ in range(count)]
    herd = Herd(id=state.new_id(), name=name, animals=animals, trail=[], bearing=bearing)
    herd.wagon = wagon.id if wagon else None
    state.herds.append(herd)
    run.line_up(state, herd, [at.step(bearing, -herd.length - 1), at])
    return herd


def _pen_cattle(state: West, centre: Point, cattle: int) -> None:
    """Spread a herd about a pen in a loose spiral, each animal facing its own way."""
    herd = add_herd(state, "the herd", cattle, centre, 0)
    for index, animal in enumerate(herd.animals):
        animal.at = centre.step(index * 137.5, 0.97 * (index + 0.5) ** 0.5)
        animal.bearing = index * 83 % 360
    herd.trail = [centre, herd.leader.at]


def _start_drive(play: WestPlay, sides: list[str], cattle: int) -> None:
    """Give each side the edge nearest to its goal, and the first side a herd that is heading for its own."""
    state, drovers = play.state, sides[0]
    for side, map_side in zip(sides, MAP_SIDES, strict=False):
        gaps = drive.distances_to_edges(state, state.map.at("goal", map_side))
        state.edges[side] = min(gaps, key=gaps.__getitem__)
    bearing = state.edges[drovers]
    herd = add_herd(state, "the herd", cattle, state.map.at("start", MAP_SIDES[0]), bearing)
    for place in state.map.all("chuck wagon")[:1]:
        wagon = Wagon(state.new_id(), "wagon", place.label or "the chuck wagon", place.at, bearing)
        state.wagons.append(wagon)
        add_herd(state, "the wagon team", _WAGON_HORSES, place.at, bearing, wagon).side = drovers
    herd.drovers = [man.id for man in state.standing(drovers) if man.mounted]
    herd.mood, herd.side = "driven", drovers
    drive.fall_in(play, herd)
