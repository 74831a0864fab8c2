"""Small gang wars, laid out by hand."""

from rules.core.decisions import Answer
from rules.core.dice import Dice, scripted, seeded
from rules.core.game import Entrant, Setup
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.state import Seat
from rules.gangwar.gang import Gang, recruit
from rules.gangwar.scenario import SEATS
from rules.gangwar.state import Band, War
from views.gangwar.scenarios import war_games

GAME = war_games()
GAMES = list(GAME.values())


class ByRule(Dice):
    """Scripted faces for the rules that are named. Any other die shows 1, or 2 on the trade charts."""

    def __init__(self, **faces):
        super().__init__()
        self.left = {f"gangwar.{rule.replace('_', '-')}": list(its) for rule, its in faces.items()}

    def _faces(self, count, sides, rule):
        usual = 2 if rule == "gangwar.trade-charts" else 1
        return tuple(self.left[rule].pop(0) if rule in self.left else usual for _ in range(count))

    @property
    def is_spent(self):
        return not any(self.left.values())


def gang(name="Rats", rating=1000, size=4, **fields):
    """A leader called Boss, and gangers called G1 and so on, with no experience."""
    fighters = [recruit("Boss", "leader"), *(recruit(f"G{number}", "ganger") for number in range(1, size))]
    made = Gang(name=name, fighters=fighters, **fields)
    made.rating_adjustment = rating - made.rating
    return made


def bare(scenario="loss-of-grace", gangs=2):
    """A war in its first round, with nobody on the table."""
    bands = [Band(seat, gang(seat), 1000) for seat in SEATS[:gangs]]
    seats = [Seat(band.id, band.id, band.id) for band in bands]
    (map_name,) = GAME[scenario].scenario.maps
    return War(seats=seats, scenario=scenario, map_name=map_name, split=True, bands=bands, turn=1)


def put(war, side, x, y, *gear, kind="ganger", half="quick"):
    name = "Boss" if kind == "leader" else f"G{len(war.of(side)) + 1}"
    return war.enlist(side, recruit(name, kind, gear), half, Point(float(x), float(y)))


def rolling(war, *faces):
    return Play(war, scripted(*faces))


def begun(scenario, *gangs, seed=1):
    game = GAME[scenario]
    roles = game.roles({"gangs": len(gangs)})
    play = game.set_up(Setup([Entrant(role, True, its) for role, its in zip(roles, gangs, strict=True)]), seeded(seed))
    play.advance()
    return play


def set_up(play):
    """Everyone takes the first option until the first round begins."""
    while not play.state.turn:
        play.answer(Answer(play.advance().options[0].key))
    return play.state


def told(play, kind):
    return [event for event in play.events if isinstance(event, kind)]
