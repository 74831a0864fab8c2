"""The orders that an active group is offered, and how they are carried out."""

from collections.abc import Mapping

from msgspec import structs

from rules.core.decisions import Option, Order
from rules.core.geometry import Point
from rules.core.orders import GoTo, GoToSquare, Hold, TakeCover
from rules.core.plans import Subject
from rules.core.play import Play
from rules.core.state import Choice
from rules.reaction.aiming import Aim, odds, share_out, targets_of
from rules.reaction.arrest import can_be_taken, is_within_reach
from rules.reaction.fight import F, Fight
from rules.reaction.figures import Figure, Status, nearest
from rules.reaction.footwork import FireAndMove
from rules.reaction.melee import can_reach, melee_odds
from rules.reaction.orders import (
    Arrest,
    Carry,
    Charge,
    Crew,
    Detach,
    GroupOrder,
    Proceed,
    SetDown,
    Shoot,
    SplitUp,
    Surrender,
    free_hands,
    go_to,
    reload,
    set_down,
    take_cover,
)
from rules.reaction.reports import tell_task
from rules.reaction.sight import in_cover, in_view, threat_to

_MOST_IN_A_MENU = 8
_FETCH_WITHIN = 16


class Command(Choice[F]):
    """An active group waits for its order. A game can override `offer` and `places` to add its own."""

    members: tuple[int, ...]
    splitting: bool = False
    """Whether the player is picking someone to act alone."""

    def crew(self, fight: Fight) -> list[Figure]:
        return [one for one in map(fight.figure, self.members) if one.is_ready and one.locked is None]

    def subject(self, state: F) -> Subject:
        return Subject("splitting" if self.splitting else "crew", self.members)

    def places(self, fight: F, crew: Crew) -> Mapping[str, Point]:
        """Return the places that the crew can be sent to, each by a name that reads after "Go to": `the vault`."""
        return {}

    def offer(self, fight: F, crew: Crew) -> list[Option]:
        return [
            *shots(fight, crew),
            *cover(fight, crew),
            *self.moves(fight, crew),
            *close_work(fight, crew),
            *_hold_split_or_surrender(crew),
        ]

    def moves(self, fight: F, crew: Crew) -> list[Option]:
        places = [name for name, at in self.places(fight, crew).items() if any(at.distance(o.at) > 2 for o in crew)]
        return [
            *([Option(Proceed(), menu="go-to")] if any(figure.goal for figure in crew) else []),
            *(Option(GoTo(name), menu="go-to") for name in places),
            Option(GoToSquare(), menu="go-to"),
        ]

    def options(self, state: F) -> list[Option]:
        if not (crew := self.crew(state)):
            return []
        if self.splitting:
            return [*(Option(Detach(figure.id), menu="who") for figure in crew[:25]), Option(Detach())]
        offered = self.offer(state, crew)
        if not crew[0].plan or self.has_new_order(state):
            return offered
        return [option for option in offered if option.key == crew[0].plan] or offered

    def announce(self, play: Play[F], crew: Crew, order: Order) -> None:
        """Report an order that has just been given."""
        if isinstance(order, GroupOrder):
            order.announce(play, crew)
        elif isinstance(order, Hold):
            tell_task(play, crew, "stay put")

    def resolve(self, play: Play[F], order: Order) -> None:
        fight = play.state
        crew = self.crew(fight)
        if crew and order.key != crew[0].plan:
            self.announce(play, crew, order)
        for figure in crew:
            figure.plan = ""
        match order:
            case SplitUp():
                play.then(structs.replace(self, splitting=True))
            case Detach(figure=alone):
                parts = [tuple(id for id in self.members if (id == alone) is is_him) for is_him in (True, False)]
                play.then(*(structs.replace(self, members=part, splitting=False) for part in parts if part))
            case SetDown():
                set_down(play, crew)
                play.then(self)
            case GoTo(place=place):
                go_to(play, crew, self.places(fight, crew)[place], place)
            case GoToSquare(at=Point() as at):
                go_to(play, crew, at)
            case FireAndMove(at=Point() as at):
                order.carry_out(play, crew, at)
            case Hold():
                reload(play, crew)
            case TakeCover():
                take_cover(play, crew)
            case GroupOrder():
                order.carry_out(play, crew)
        fight.judge(play)


def shots(fight: Fight, crew: Crew) -> list[Option]:
    """Offer a button for everyone to fire, and a menu of single targets."""
    enemies = fight.enemies(crew[0])
    sights = [(figure, targets_of(fight, figure, enemies)) for figure in crew]
    if not any(targets for _, targets in sights):
        return []
    if not (seen := {target.id: target for one, targets in sights if not one.empty for target in targets}):
        # All that they can do is reload, which needs no roll.
        return [Option(Shoot())]
    options = [Option(Shoot(), odds(fight, share_out(sights)))]
    if len(seen) > 1:
        for target in sorted(seen.values(), key=lambda one: one.at.distance(crew[0].at))[:_MOST_IN_A_MENU]:
            aims = [Aim(figure, target) for figure, targets in sights if any(one is target for one in targets)]
            options.append(Option(Shoot(target.id), odds(fight, aims), menu="shoot"))
    return options


def cover(fight: Fight, crew: Crew) -> list[Option]:
    is_exposed = any((foe := threat_to(fight, one)) and not in_cover(fight, one, foe.at) for one in crew)
    return [Option(TakeCover())] if is_exposed else []


def close_work(fight: Fight, crew: Crew) -> list[Option]:
    """Offer the charges, the arrests and the fallen friends that are within reach."""
    lead, options = crew[0], []
    near = [one for one in fight.figures if one.exit is None and one.at.distance(lead.at) <= _FETCH_WITHIN]
    near.sort(key=lambda one: one.at.distance(lead.at))
    free = free_hands(crew)
    foes = [one for one in near if fight.is_hostile(lead, one) and not one.hidden]
    for foe in [one for one in foes if one.in_fight and one.status is not Status.STUNNED and free][:_MOST_IN_A_MENU]:
        first = nearest(foe.at, free)
        if can_reach(fight, first, foe) and (foe.status is not Status.READY or in_view(fight, first.at, [foe])):
            options.append(Option(Charge(foe.id), melee_odds(fight, first, foe), menu="close-in"))
    helpless = [foe for foe in foes if can_be_taken(fight, foe) and (fight.wants_prisoner(lead) or not foe.is_down)]
    options += [Option(Arrest(foe.id), menu="close-in") for foe in helpless[:_MOST_IN_A_MENU]]
    fallen = [o for o in near if free and o.side == lead.side and o.status is Status.OUT and is_within_reach(fight, o)]
    options += [Option(Carry(friend.id), menu="close-in") for friend in fallen[:_MOST_IN_A_MENU]]
    return options + ([Option(SetDown(), menu="close-in")] if len(free) < len(crew) else [])


def _hold_split_or_surrender(crew: Crew) -> list[Option]:
    return [Option(Hold()), *([Option(SplitUp())] if len(crew) > 1 else []), Option(Surrender(), danger=True)]
