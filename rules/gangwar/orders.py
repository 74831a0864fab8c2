"""What a player can tell a half, or one fighter of it, to do."""

import math

from msgspec import structs

from rules.core.decisions import Option, Order
from rules.core.geometry import Point, middle
from rules.core.orders import Back, GoTo, GoToSquare, Hold
from rules.core.plans import Subject
from rules.core.play import Play
from rules.core.setbacks import tell_if_diverted
from rules.core.spots import vacant
from rules.core.state import Choice
from rules.gangwar import firing, tactics, turf
from rules.gangwar.aiming import Aim, aims, charge_odds, guns_of, has_shot, legal_targets
from rules.gangwar.bottle import bottle_out, is_shaken
from rules.gangwar.events import BodyHandled, Instructed
from rules.gangwar.gang import Half
from rules.gangwar.movement import obstacle_at
from rules.gangwar.places import Turf, landmarks
from rules.gangwar.state import CIVILIAN, GUN, Fighter, Intent, War
from rules.gangwar.turn import take_turn
from rules.gangwar.values import TURF

_MOST_MENU_ITEMS = 25
_MOST_TARGETS = 10
"""A drop-down lists no more than this, since each is a row to scroll past on a phone."""
_MOST_CIVILIANS = 3
_ALERT_DISTANCE = 14


class Engage(Order, frozen=True):
    pass


class Pursue(Order, frozen=True):
    """Go after the scenario's prize."""


class FallBack(Order, frozen=True):
    pass


class Take(Order, frozen=True):
    turf: int


class Overwatch(Order, frozen=True):
    pass


class CoveringFire(Order, frozen=True):
    pass


class Hide(Order, frozen=True):
    pass


class ShootAt(Order, frozen=True):
    target: int


class Charge(Order, frozen=True):
    target: int


class Single(Order, frozen=True):
    fighter: int


class Drop(Order, frozen=True):
    pass


class Bottle(Order, frozen=True):
    pass


class Command(Choice[War]):
    """A half waits for its order. `side` is the seat's own gang, or the hired gun whom it defends."""

    side: str
    half: Half
    single: int | None = None

    def subject(self, state: War) -> Subject:
        if self.single is not None:
            return Subject("fighter", (self.single,))
        return Subject("half", tuple(one.id for one in state.of(self.side, self.half)))

    def title(self, state: War) -> str:
        if self.single is not None or self.side == GUN:
            return ""
        return "The gang" if self.half == "whole" else f"The {self.half} half"

    def group(self, war: War) -> list[Fighter]:
        """List the fighters whom the next order is for."""
        if self.single is None:
            return [one for one in war.of(self.side, self.half) if one.is_free and not one.has_own_order]
        return [one for one in war.of(self.side, self.half) if one.is_free and one.id == self.single]

    def _shots(self, war: War, targets: list[Fighter]) -> list[Option]:
        """List the best of the targets that the group can shoot from where it stands."""
        found: dict[int, list[Aim]] = {}
        for fighter in self.group(war):
            for aim in aims(war, fighter, targets):
                shots = found.setdefault(aim.target.id, [])
                shots.append(firing.massed(aim, len(shots)))
        odds = {target: 1 - math.prod(1 - aim.chance for aim in shots) for target, shots in found.items()}
        return _shortlist(war, self.side, [Option(ShootAt(target), odds[target], "shoot") for target in odds])

    def _charges(self, war: War) -> list[Option]:
        """List the best of the targets that a charge can reach, each at the odds of the fighter who leads it."""
        group = self.group(war)
        targets = {target.id: target for fighter in group for target in tactics.chargeable(war, fighter)}
        charges = [
            Option(Charge(target.id), charge_odds(war, leader, target) if target.is_up else None, "charge")
            for target in targets.values()
            if (leader := tactics.lead_charger(war, group, target))
        ]
        return _shortlist(war, self.side, charges)

    def _buttons(self, state: War) -> list[Option]:
        if not self.group(state):
            return [Option(Hold() if self.single is None else Back())]
        options = [Option(Pursue())] if tactics.prize(state, self.side) else []
        return [*options, Option(Engage()), Option(Hold()), Option(FallBack())]

    def _turf(self, war: War) -> list[Option]:
        """List the turf to take, nearest first, and then the gang's own to guard."""
        centre = middle(fighter.at for fighter in self.group(war))
        places = list(turf.in_play(war)) if self.side != GUN else []
        places.sort(key=lambda place: (turf.is_ours(war, self.side, place), centre.distance(place.at)))
        return [Option(Take(place.id), menu="tactics") for place in places]

    def _tactics(self, war: War) -> list[Option]:
        group = self.group(war)
        orders: list[Order] = [Overwatch()] if any(guns_of(war, fighter) for fighter in group) else []
        targets = firing.pinnable(war, self.side)
        if any(has_shot(war, fighter, targets) for fighter in group):
            orders.append(CoveringFire())
        return [Option(order, menu="tactics") for order in (*orders, Hide())]

    def bot_options(self, state: War) -> list[Option]:
        if not self.group(state):
            return self._buttons(state)
        shots = self._shots(state, legal_targets(state, self.side, civilians=True))
        return self._buttons(state) + shots + self._tactics(state) + self._turf(state)

    def options(self, state: War) -> list[Option]:
        options = self.bot_options(state)
        if not (group := self.group(state)):
            return options
        if any(fighter.id == state.carrier_id for fighter in group):
            options.append(Option(Drop()))
        options += self._charges(state)
        options += [Option(GoTo(str(place)), menu="go") for place in range(len(landmarks(state.map)))]
        options.append(Option(GoToSquare(), menu="go"))
        if self.single is not None:
            return [*options, Option(Back())]
        if len(group) > 1:
            options += [Option(Single(fighter.id), menu="single") for fighter in group[:_MOST_MENU_ITEMS]]
        if self.side != GUN and is_shaken(state, self.side):
            options.append(Option(Bottle(), danger=True))
        return options

    def resolve(self, play: Play[War], order: Order) -> None:
        war = play.state
        if isinstance(order, Bottle):
            bottle_out(play, war.band(self.side), "chose")
        elif isinstance(order, Single | Back):
            play.then(structs.replace(self, single=order.fighter if isinstance(order, Single) else None))
        elif isinstance(order, Drop):
            carrier = next(fighter for fighter in self.group(war) if fighter.id == war.carrier_id)
            war.carrier_id = None
            play.tell(BodyHandled(carrier.who, "dropped"))
            play.then(self)
        else:
            self.instruct(play, order)
            if self.single is None:
                take_turn(play, self.side, self.half)
            else:
                _give_own_order(play, war.fighters[self.single])
                play.then(structs.replace(self, single=None))

    def instruct(self, play: Play[War], order: Order) -> None:
        """Give each of the group the intent that an order calls for. Nobody acts yet."""
        group = self.group(play.state)
        if isinstance(order, GoTo | GoToSquare):
            _send(play, group, order)
            return
        if isinstance(order, Take):
            _send_to_turf(play.state, group, turf.in_play(play.state)[order.turf])
            return
        if isinstance(order, ShootAt | Charge):
            intent = Intent("shoot" if isinstance(order, ShootAt) else "charge", order.target)
        else:
            intent = _INTENTS[type(order)]
        for fighter in group:
            fighter.intent = intent


_INTENTS: dict[type[Order], Intent] = {
    Engage: Intent("engage"),
    Pursue: Intent("pursue"),
    Hold: Intent("hold"),
    FallBack: Intent("fall-back"),
    Overwatch: Intent("watch"),
    CoveringFire: Intent("cover"),
    Hide: Intent("hide"),
}


def _give_own_order(play: Play[War], fighter: Fighter) -> None:
    intent, fighter.has_own_order = fighter.intent, True
    assert intent
    target = None if intent.target is None else play.state.fighters[intent.target].who
    play.tell(Instructed(fighter.who, intent, target))


def _send(play: Play[War], group: list[Fighter], order: GoTo | GoToSquare) -> None:
    """Give each fighter a goal at the place or square, and say so if none of them can stand in the square."""
    war = play.state
    if isinstance(order, GoTo):
        place, goal = landmarks(war.map)[int(order.place)]
        spots = _spread(war, group, goal, wants_cover=True)
    else:
        assert order.at
        spots = _spread(war, group, order.at, wants_cover=False)
        place, first = spots[0].square, group[0]
        tell_if_diverted(play, first.side, first.card.name, order.at, spots[0], obstacle_at(war, order.at))
    for fighter, spot in zip(group, spots, strict=True):
        fighter.intent = Intent("go", goal=spot, place=place)


def _send_to_turf(war: War, group: list[Fighter], place: Turf) -> None:
    """Give each fighter a goal on the near side of the turf. One who is on it already stays where he is."""
    inside = TURF().reach - 1
    for fighter in group:
        taken = [one.intent.goal for one in group if one.intent and one.intent.goal and one is not fighter]
        taken += [one.at for one in war.fighters if one.is_up and one is not fighter]
        spots = (war.board.free_spot(place.at.toward(fighter.at, inches), taken) for inches in (inside, inside / 2, 0))
        near = (spot for spot in spots if spot.distance(place.at) < TURF().reach)
        goal = fighter.at if turf.is_on(fighter, place) else next(near, place.at)
        fighter.intent = Intent("take", goal=goal, place=place.name)


def _shortlist(war: War, side: str, attacks: list[Option]) -> list[Option]:
    """Order attacks for a drop-down: the scenario's prize, then enemies by their odds, then a few civilians."""
    prize = tactics.prize(war, side)

    def target(option: Option) -> Fighter:
        assert isinstance(option.order, ShootAt | Charge)
        return war.fighters[option.order.target]

    ranked = sorted(
        attacks, key=lambda option: (target(option) is not prize, -(1 if option.odds is None else option.odds))
    )
    enemies = [option for option in ranked if target(option).side != CIVILIAN]
    civilians = [option for option in ranked if target(option).side == CIVILIAN]
    return enemies[:_MOST_TARGETS] + civilians[:_MOST_CIVILIANS]


def _spread(war: War, group: list[Fighter], goal: Point, wants_cover: bool) -> list[Point]:
    """Find a place round the goal for each fighter of a group."""
    board, centre = war.board, middle(fighter.at for fighter in group)
    goal = board.free_spot(goal.toward(centre, 1) if wants_cover else goal)
    ours = {fighter.id for fighter in group}
    taken = [fighter.at for fighter in war.fighters if fighter.is_up and fighter.id not in ours]
    cover = board.cover_spots(goal, 4) if wants_cover else []
    for _ in group:
        taken.append(next(vacant(cover, taken), None) or board.free_spot(goal, taken))
    return taken[-len(group) :]


def carries_on(war: War, side: str, half: Half) -> bool:
    """Say whether a half is still on its way somewhere, with nothing new to decide."""
    free = [fighter for fighter in war.of(side, half) if fighter.is_free]
    if not all(fighter.intent and fighter.intent.verb in ("go", "take", "engage", "pursue") for fighter in free):
        return False
    if any(fighter.pinned or not fighter.is_up for fighter in war.of(side)):
        return False
    targets, prize = legal_targets(war, side), tactics.prize(war, side)
    near = [*war.enemies_of(side), *([prize] if prize else [])]
    return not any(
        any(fighter.at.distance(other.at) <= _ALERT_DISTANCE for other in near) or has_shot(war, fighter, targets)
        for fighter in free
    )
