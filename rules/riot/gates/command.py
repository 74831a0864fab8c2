"""Each cruiser's one order of the turn."""

from collections.abc import Hashable, Sequence

from msgspec import structs

from rules.core.decisions import Option, Order
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.state import Step
from rules.reaction.command import shots
from rules.reaction.figures import Figure
from rules.reaction.melee import chance_of_more
from rules.reaction.orders import Crew, Surrender
from rules.reaction.reports import tell_task
from rules.reaction.values import DICE
from rules.riot import orders
from rules.riot.command import Direct, baton_charge
from rules.riot.gas import ActivateLiving, fire_gas, gunner_in
from rules.riot.gates import lines
from rules.riot.gates.dispersal import send_home, take_stock
from rules.riot.gates.events import Cause
from rules.riot.gates.orders import GasCrowd, Redeploy, Snatch, TalkDown
from rules.riot.police import cruiser_of
from rules.riot.sides import MOB, ZOMBIES
from rules.riot.state import Riot
from rules.riot.values import CROWD_CONTROL


class ActivateCruisers(ActivateLiving):
    def is_one_body(self, fight: Riot) -> bool:
        return True

    def errand(self, fight: Riot, figure: Figure) -> Hashable:
        return figure.id in fight.gassed, figure.seat, cruiser_of(fight, figure).id

    def arrange(self, fight: Riot, crews: list[list[Figure]]) -> list[list[Figure]]:
        """Put each player's cruisers together, so that he is waited for once."""
        seats = [seat.id for seat in fight.seats]
        return sorted(crews, key=lambda crew: (seats.index(crew[0].seat), crew[0].id))

    def act(self, riot: Riot, crew: Sequence[Figure]) -> Step[Riot]:
        return Marshal(crew[0].seat, tuple(officer.id for officer in crew))


class Marshal(Direct):
    def options(self, state: Riot) -> list[Option]:
        return super().options(state) if lines.crowds_of(state) or state.fighters(ZOMBIES) else []

    def offer(self, fight: Riot, crew: Crew) -> list[Option]:
        gate = lines.gate_of(fight, crew[0])
        due = lines.due_at(fight, gate) if gate else []
        drives = [] if cruiser_of(fight, crew[0]).gone else [one for one in fight.street.gates if one != gate]
        return [
            Option(orders.HoldLine(), lines.forecast(fight, gate, due, crew).holds if gate and due else None),
            *_talks_and_snatches(fight, crew),
            *_gas(fight, crew),
            *baton_charge(fight, crew),
            *(Option(Redeploy(one.number), menu="drive") for one in drives),
            *(structs.replace(option, menu="more") for option in shots(fight, crew)[:1] + self.moves(fight, crew)),
            Option(Surrender(), menu="more", danger=True),
        ]

    def announce(self, play: Play[Riot], crew: Crew, order: Order) -> None:
        gate = lines.gate_of(play.state, crew[0])
        if isinstance(order, orders.HoldLine) and gate and lines.due_at(play.state, gate):
            tell_task(play, crew, "brace the line at", gate.name)
        else:
            super().announce(play, crew, order)

    def resolve(self, play: Play[Riot], order: Order) -> None:
        riot = play.state
        assert riot.siege is not None
        crew = self.crew(riot)
        match order:
            case GasCrowd() | orders.GasSquare() if gunner := gunner_in(riot, crew):
                spot = order.spot(riot, gunner) if isinstance(order, GasCrowd) else order.at
                assert spot is not None
                _gas_crowds(play, gunner, spot)
            case orders.HoldLine():
                riot.siege.braced += [one.id for one in crew]
                super().resolve(play, order)
            case _:
                super().resolve(play, order)
        take_stock(play)
        riot.judge(play)


def _talks_and_snatches(riot: Riot, crew: Crew) -> list[Option]:
    """Offer buttons for the crowds that are making for the crew's gate, and a menu for the rest."""
    gate, options = lines.gate_of(riot, crew[0]), []
    for crowd in lines.crowds_of(riot):
        menu = "" if gate and crowd.gate == gate.number else "crowds"
        if TalkDown(crowd.letter).dice(riot, crew):
            options.append(Option(TalkDown(crowd.letter), menu=menu))
        snatch, leader = Snatch(crowd.letter), lines.ringleader_of(riot, crowd)
        if leader and (runner := snatch.runner(riot, crew)):
            options.append(Option(snatch, chance_of_more(snatch.dice(runner, crew), leader.rep, DICE().success), menu))
    return options


def _gas(riot: Riot, crew: Crew) -> list[Option]:
    if not (gunner := gunner_in(riot, crew)):
        return []
    rounds = [GasCrowd(crowd.letter) for crowd in lines.crowds_of(riot)]
    aimed = [Option(order, menu="crowds") for order in rounds if order.spot(riot, gunner)]
    return [*aimed, Option(orders.GasSquare(), menu="more")]


def _gas_crowds(play: Play[Riot], gunner: Figure, spot: Point) -> None:
    riot = play.state
    assert riot.siege is not None
    victims = {one.id for one in fire_gas(play, gunner, spot)}
    riot.siege.gas_fired += 1
    for crowd in lines.crowds_of(riot):
        choking = [one for one in lines.members_of(riot, crowd) if one.id in victims]
        with play.dice.rolled_by(MOB):
            faces = play.dice.roll(len(choking), rule="riot.crowd-control")
        going = [one for one, face in zip(choking, faces, strict=True) if face <= CROWD_CONTROL().gas_sends_home]
        send_home(play, crowd, going, Cause.GAS)
