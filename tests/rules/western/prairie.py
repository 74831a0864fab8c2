"""A bare table, on which a test puts what it needs and rolls the dice that it names."""

from rules.core.dice import scripted
from rules.core.geometry import Point, rectangle
from rules.core.maps import Map
from rules.core.play import Play
from rules.core.state import Seat
from rules.core.terrain import Feature
from rules.western import actions, muster
from rules.western.arms import Gun, Weapon
from rules.western.deck import Card
from rules.western.figures import TOWN, Class, Figure
from rules.western.herds import Wagon
from rules.western.options import options_for
from rules.western.state import West
from rules.western.turns import Draw, bring_up_to_date
from rules.western.wounds import Location, Severity, Wound
from views.narration import narrate
from views.presenter import presenters

LAW, GANG = "lawmen", "outlaws"
NORTH, EAST, SOUTH, WEST = 0.0, 90.0, 180.0, 270.0
MISS = (2, 2, 2)
"""A pistol's three dice at close range."""
ONE_HIT = (6, 2, 2)
RIGHT_ARM, LEGS, BELLY, CHEST, HEAD = 1, 3, 4, 5, 6
"""Faces of the location die."""
GOES_NORTH, GOES_SOUTH, GOES_EAST = 1, 2, 4
"""Faces of a stampede's direction die."""
SPOOKS = 1
GRAZE, LIGHT, SERIOUS = (Wound(severity) for severity in Severity)


def light(where):
    return Wound(Severity.FLESH, Location(where))


def serious(where):
    return Wound(Severity.SERIOUS, Location(where))


def box(kind, *edges):
    return Feature(kind, rectangle(*edges), name="Barn")


def across(kind, x):
    """A short fence or wall over the line y = 24."""
    return Feature(kind, (Point(x, 22.0), Point(x, 26.0)), 0.3)


class Prairie:
    """Figures stand on the line y = 24 and face east, unless told otherwise."""

    def __init__(self, monkeypatch):
        presenters()  # Loads the wording of every event.
        self._monkeypatch = monkeypatch
        self.state = West(seats=[Seat(LAW, LAW, LAW), Seat(GANG, GANG, GANG)], tested=[LAW, GANG])
        self.build()
        self.events = []

    def build(self, *features):
        self._monkeypatch.setattr(West, "map", Map("prairie", 48.0, "grass", features, ()))

    def man(self, side, x, y=24, gun="pistol", **more):
        id = self.state.new_id()
        more = {"rank": Class.GUNMAN, "facing": EAST, "guns": [Gun(Weapon(gun))], **more}
        self.state.figures.append(Figure(id=id, name="Man", label=str(id), side=side, at=Point(x, y), **more))
        return self.state.figures[-1]

    def duel(self, inches, gun="pistol", **more):
        return self.man(LAW, 10, gun=gun, **more), self.man(GANG, 10 + inches, facing=WEST)

    def onlookers(self):
        """A man a side, far off, so that the game goes on whatever happens to the others."""
        self.man(LAW, 1, 47)
        self.man(GANG, 47, 47)

    def doctor(self, x, y=24):
        doctor = self.man(TOWN, x, y, rank=Class.CITIZEN, guns=[])
        self.state.healer_id = doctor.id
        return doctor

    def herd(self, x, mood="calm", count=7, wagon=None):
        """A column that heads east, with its leader at x."""
        herd = muster.add_herd(self.state, "the herd", count, Point(x, 24), EAST, wagon)
        herd.mood = mood
        return herd

    def wagon(self, kind, x, y=24):
        self.state.wagons.append(Wagon(self.state.new_id(), kind, f"the {kind}", Point(x, y), EAST))
        return self.state.wagons[-1]

    def offered(self, figure):
        return {option.order: option.odds for option in options_for(self.state, figure)}

    def run(self, what, *faces):
        """Run `what(play)`, which must use exactly these dice."""
        play = Play(self.state, scripted(*faces))
        what(play)
        play.dice.finish()
        self.events = play.events
        assert all(map(narrate, play.events))

    def do(self, figure, order, *faces):
        assert type(order) in map(type, self.offered(figure))
        self.run(lambda play: actions.act(play, figure, order), *faces)

    def cards(self):
        self.run(bring_up_to_date)
        return self.state.deck.pile

    def draw(self, kind, of=None, *faces):
        """Draw that card from a full deck, and play it up to any choice."""
        self.state.deck.reshuffle()
        self.state.steps.items.clear()
        place = self.cards().index(Card(kind, getattr(of, "id", of or 0))) + 1
        self.run(Draw().run, place, *faces)

    def choices(self):
        return [option.order for option in self.state.step.options(self.state)]

    def choose(self, order, *faces):
        assert type(order) in map(type, self.choices())
        self.run(lambda play: self.state.steps.items.pop().resolve(play, order), *faces)

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]
