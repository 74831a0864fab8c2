"""The course of a robbery: the plan, the turns, and each group's orders."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import structs

from rules.core.decisions import Option, Order
from rules.core.geometry import Point
from rules.core.orders import Hold
from rules.core.play import Play
from rules.core.state import Choice, Step
from rules.gangsters.arming import Arm, Hire, weapon_options
from rules.gangsters.command import JobActivate, JobCommand
from rules.gangsters.job import GANG
from rules.gangsters.robbery import chase, holdup, orders, police, setup
from rules.gangsters.robbery.chase_orders import DriveOn, chase_options
from rules.gangsters.robbery.crew import ChangeCrew, PickCrew, hire, room_to_hire
from rules.gangsters.robbery.crowd import calm_down
from rules.gangsters.robbery.dynamite import BlowDoor, can_blow
from rules.gangsters.robbery.ending import finish
from rules.gangsters.robbery.state import POLICE, Bank
from rules.gangsters.vehicle_orders import DriveToSquare, FloorIt, GetIn, Ram, ride_of
from rules.gangsters.vehicles.values import NEW_MODELS
from rules.reaction.activation import roll_activation
from rules.reaction.figures import Figure, Vehicle
from rules.reaction.orders import Crew
from rules.reaction.reports import tell_task

_MOST_WINDOWS = 6
_LONGEST_LABEL = 30
"""A label is part of its order's key, which must fit in a button."""


class Begin(Order, frozen=True):
    where: Literal["inside", "wheelman", "outside", "chase"]


class PickCar(Order, frozen=True):
    """Drive a kind of vehicle that house rules add or, with no name, the usual kind."""

    model: str


class PlanJob(Choice[Bank]):
    """A Star picks his weapon, fills his crew, and says where it starts."""

    def _crew(self, bank: Bank) -> list[Figure]:
        return [figure for figure in bank.fighters(GANG) if figure.seat == self.seat]

    def _spare_car(self, bank: Bank) -> Vehicle | None:
        return next((car for car in bank.vehicles if car.side == GANG and car.driver is None and not car.gone), None)

    def _starts(self, bank: Bank) -> list[Begin]:
        if bank.payroll:
            return [Begin("chase")]
        has_wheelman = len(self._crew(bank)) > 1 and self._spare_car(bank)
        return [Begin("inside"), *([Begin("wheelman")] if has_wheelman else []), Begin("outside")]

    def _other_cars(self, bank: Bank) -> list[PickCar]:
        cars = [car for car in bank.vehicles if car.side == GANG]
        if not cars or any(car.gone or bank.aboard(car) for car in cars):
            return []
        return [PickCar(name) for name in ("", *NEW_MODELS()) if name != bank.getaway_model]

    def options(self, state: Bank) -> list[Option]:
        room = room_to_hire(state, self.seat)
        return [
            *([Option(Hire(room))] if room > 0 else []),
            *map(Option, self._starts(state)),
            *([Option(ChangeCrew())] if len(PickCrew(self.seat).options(state)) > 1 else []),
            *weapon_options(state.star(self.seat)),
            *(Option(order, menu="getaway-vehicle") for order in self._other_cars(state)),
        ]

    def resolve(self, play: Play[Bank], order: Order) -> None:
        bank, star, crew = play.state, play.state.star(self.seat), self._crew(play.state)
        match order:
            case Arm():
                star.weapon, star.second = order.guns
            case PickCar(model=name):
                setup.change_cars(bank, name)
                tell_task(play, crew, f"bring the {name or 'usual vehicle'}")
            case Hire(men=men):
                hire(play, self.seat, men)
            case ChangeCrew():
                play.then(PickCrew(self.seat), self)
                return
            case Begin(where="chase"):
                tell_task(play, crew, "pull out behind the truck")
                chase.give_chase(play, crew)
                return
            case Begin(where=where):
                if where == "wheelman" and (car := self._spare_car(bank)):
                    crew.remove(driver := max(crew, key=lambda one: (one.drives, not one.star, one.rep)))
                    setup.wait_at_wheel(bank, driver, car)
                    tell_task(play, [driver], "wait at the wheel")
                tell_task(
                    play, crew, "wait on the sidewalk" if where == "outside" else f"walk into the {bank.nouns.bank}"
                )
                setup.take_places(bank, crew if where != "outside" else [], bank.map.at("lobby"))
                return
        play.then(self)


class RobberyTurn(Step[Bank]):
    def run(self, play: Play[Bank]) -> None:
        bank = play.state
        calm_down(bank)
        bank.in_vault = []
        if not play.begin_turn():
            finish(play, drawn=True)
        elif not bank.started:
            play.then(RobberyActivate(GANG, 1), self)
        else:
            rolled = roll_activation(play, (GANG, POLICE))
            is_rolled = rolled.total in police.calling_totals(bank)
            if is_rolled or bank.police_called:
                bank.police_called = False
                with play.dice.rolled_by(POLICE):
                    police.arrive(play, rolled.total if is_rolled else 0)
            police.spring_stakeout(play)
            play.then(*(RobberyActivate(side, rolled.dice[side]) for side in rolled.order), self)


class RobberyActivate(JobActivate[Bank]):
    def command(self, fight: Bank, crew: Sequence[Figure]) -> Step[Bank]:
        return RobberyCommand(crew[0].seat, tuple(figure.id for figure in crew))

    def is_one_body(self, fight: Bank) -> bool:
        return self.side == GANG

    def woken(self, play: Play[Bank], active: list[Figure]) -> None:
        bank, was_shut = play.state, not play.state.vault_open
        if self.side == GANG and bank.is_held_up:
            holdup.grab_loot(play, active)
            holdup.count_down(play, active)
            if was_shut and bank.vault_open and (prisoner := bank.the_prisoner()) and prisoner.is_ready:
                # He goes with the men who let him out.
                active += [] if prisoner in active else [prisoner]


class RobberyCommand(JobCommand[Bank]):
    def places(self, fight: Bank, crew: Crew) -> Mapping[str, Point]:
        names = {"the lobby": "lobby", f"the {fight.nouns.vault} door": "vault door", "the street": "sidewalk"}
        if fight.payroll:
            names = {"the truck": "lobby", "the roadside": "sidewalk"}
        spots = {words: fight.map.at(name) for words, name in names.items()}
        for window in fight.map.all("window")[:_MOST_WINDOWS] if crew[0].side == POLICE else ():
            spots[window.label[:_LONGEST_LABEL] or f"the window at {window.at.square}"] = window.at
        return spots

    def offer(self, fight: Bank, crew: Crew) -> list[Option]:
        if fight.is_behind_armour(crew[0]):
            return [Option(DriveOn())]
        options = super().offer(fight, crew)
        if fight.payroll and crew[0].side == GANG and (car := ride_of(fight, crew)):
            options = _with_chase(fight, chase_options(fight, crew, car), options)
        if any(isinstance(option.order, orders.KeepCovered | orders.WaitForTills) for option in options):
            options = [option for option in options if not isinstance(option.order, Hold)]
        if not fight.started:
            options = [option for option in options if not option.danger]
            options = [structs.replace(o, menu="go-to") if isinstance(o.order, GetIn) else o for o in options]
        return options

    def on_foot(self, job: Bank, crew: Crew) -> list[Option]:
        if crew[0].side == POLICE:
            gang = job.enemies(crew[0])
            useful = {orders.WatchDoor(): any(map(job.is_inside, gang)), orders.CloseIn(): bool(gang)}
            return [Option(order) for order, is_useful in useful.items() if is_useful]
        is_inside = any(map(job.is_inside, crew))
        if not job.is_held_up:
            return [Option(orders.HoldUp())] if is_inside and not job.started else []
        is_besieged = not job.payroll and any(not job.is_inside(one) for one in job.enemies(crew[0]))
        waits = holdup.still_to_come(job) if is_inside else {}
        vault = waits.pop(job.president, None)
        wanted = {
            orders.EmptyVault(): job.vault_open and holdup.vault_turn(job) > 0 and bool(orders.vault_men(job, crew)),
            orders.KeepCovered(): vault is not None,
            BlowDoor(): is_inside and can_blow(job),
            orders.WaitForTills(): bool(waits) and not job.vault_open and (not vault or max(waits.values()) < vault),
            orders.ManWindows(): is_inside and is_besieged and bool(orders.ManWindows().goals(job, crew)),
            orders.GrabLoot(): bool(job.bags),
        }
        return [Option(order) for order, is_wanted in wanted.items() if is_wanted]


def _with_chase(bank: Bank, chasing: list[Option], usual: list[Option]) -> list[Option]:
    """Put the orders against the armoured truck first, and the ways of giving it up in a menu. It cannot be rammed."""
    usual = [option for option in usual if option.order != Ram(bank.truck().id)]
    if bank.is_chase:
        # A square is no fixed place while the road rolls.
        usual = [option for option in usual if not isinstance(option.order, DriveToSquare)]
    if chasing:
        usual = [structs.replace(one, menu="drive") if isinstance(one.order, FloorIt) else one for one in usual]
    return [*chasing, *usual]
