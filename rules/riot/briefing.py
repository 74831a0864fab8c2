"""The briefing before the first turn sets the gear, who has the gas, and where everyone stands."""

from itertools import product

from rules.core.decisions import Option, Order, SquareOrder
from rules.core.errors import Illegal
from rules.core.geometry import Point, middle
from rules.core.play import Play
from rules.core.setbacks import Diverted
from rules.core.state import Choice
from rules.reaction.figures import Figure
from rules.riot.events import Deployed, Posted
from rules.riot.police import line, share_of_line, stand, wear
from rules.riot.sides import POLICE
from rules.riot.state import Gear, Riot


class Deploy(Order, frozen=True):
    """Start with the officers as they stand."""


class Wear(Order, frozen=True):
    shields: bool
    batons: bool
    armour: bool

    @property
    def gear(self) -> Gear:
        return Gear(self.shields, self.batons, self.armour)


class IssueGas(Order, frozen=True):
    """Give the gas launcher to an officer or, if none is named, leave it behind."""

    officer: int | None = None


class LineAt(Order, frozen=True):
    post: str


class LineAtSquare(SquareOrder, frozen=True):
    pass


class Post(SquareOrder, frozen=True):
    officer: int


class Briefing(Choice[Riot]):
    """Every order but `Deploy` changes the set-up and asks again."""

    issues_gas: bool = False

    def officers(self, riot: Riot) -> list[Figure]:
        return [officer for officer in riot.fighters(POLICE) if officer.seat == self.seat]

    def options(self, state: Riot) -> list[Option]:
        if not (officers := self.officers(state)):
            return []
        worn = state.gear.get(self.seat, Gear())
        kits = [Wear(*kit) for kit in product((True, False), repeat=3)]
        gunners = [*(officer.id for officer in state.fighters(POLICE)), None] if self.issues_gas else []
        places = [*map(LineAt, state.street.posts), LineAtSquare(), *(Post(officer.id) for officer in officers)]
        return [
            Option(Deploy()),
            *(Option(kit, menu="gear") for kit in kits if kit.gear != worn),
            *(Option(IssueGas(gunner), menu="gunner") for gunner in gunners if gunner != state.gunner),
            *(Option(order, menu="set-up") for order in places),
        ]

    def resolve(self, play: Play[Riot], order: Order) -> None:
        riot = play.state
        officers = self.officers(riot)
        match order:
            case Deploy():
                # After the last briefing the game begins, and that is news enough.
                if isinstance(riot.step, Briefing):
                    play.tell(Deployed([officer.name for officer in officers]))
                return
            case Wear():
                riot.gear[self.seat] = order.gear
                for officer in officers:
                    wear(officer, order.gear)
            case IssueGas(officer=gunner):
                riot.gunner = gunner
            case LineAt(post=post):
                stand(riot, share_of_line(riot, officers, riot.street.posts[post]))
                _tell_of_posting(play, officers)
            case LineAtSquare(at=Point() as at):
                stand(riot, line(riot, officers, _in_the_open(riot, at), riot.street.facing))
                if (centre := middle(officer.at for officer in officers)).square != at.square:
                    play.tell(Diverted(POLICE, "the line", at, centre, "no room"))
                else:
                    _tell_of_posting(play, officers)
            case Post(officer=id, at=Point() as at):
                officer = riot.figure(id)
                stand(riot, [(officer, _in_the_open(riot, at))])
                if officer.at.square == at.square:
                    _tell_of_posting(play, [officer])
                else:
                    play.tell(Diverted(POLICE, officer.name, at, officer.at, "taken"))
        play.then(self)


def _tell_of_posting(play: Play[Riot], officers: list[Figure]) -> None:
    play.tell(Posted([officer.name for officer in officers], middle(officer.at for officer in officers)))


def _in_the_open(riot: Riot, at: Point) -> Point:
    if riot.board().free_spot(at).distance(at) > 1:
        raise Illegal(f"{at.square} is inside a building. Pick a square in the open.")
    return at
