"""How each game's newspaper looks."""

from typing import Literal, NamedTuple

from views.drawing.palette import RGB
from views.drawing.typefaces import Face


class Style(NamedTuple):
    paper: RGB
    ink: RGB
    accent: RGB
    masthead: Literal["ears", "hazard", "ornate", "stars", "block"]
    title: Face
    headline: Face
    heading: Face
    body: Face
    screen: Literal["dots", "scan lines", "engraving", "none"]
    """The pattern that its pictures are printed in."""
    colour: float
    """How much of a picture's colour survives the press."""
    wear: float
    """How stained the paper is, from 0 to 1."""
    motto: str
    price: str
    table: str
    """What it calls the standings."""
    notices: str
    """What it calls the GM's items."""
    fillers: tuple[tuple[str, str], ...]
    """Advertisements, for a column that comes up short."""
    is_centred: bool = True
    has_capitals: bool = True
    """Whether its headlines are all in capitals."""


_TABLOID = Style(
    paper=(240, 232, 211),
    ink=(26, 23, 22),
    accent=(186, 30, 32),
    masthead="ears",
    title="blackletter",
    headline="poster",
    heading="poster",
    body="serif",
    screen="dots",
    colour=0.12,
    wear=0.3,
    motto="Final edition",
    price="Two cents",
    table="The standings",
    notices="Stop press",
    fillers=(
        ("The new V-8", "Nothing on the road can catch it."),
        ("Bankers!", "Sleep well behind a time lock."),
        ("Rooms to let", "Quiet. Back stairs. No questions."),
        ("Violin cases", "Roomy. Violin not included."),
        ("Plate glass", "Same-day service to banks."),
        ("Bail bonds", "We never close."),
    ),
)
_UNDERHIVE = Style(
    paper=(205, 200, 178),
    ink=(22, 24, 22),
    accent=(168, 52, 14),
    masthead="hazard",
    title="heavy-stencil",
    headline="heavy-stencil",
    heading="heavy-stencil",
    body="typewriter",
    screen="scan lines",
    colour=0.15,
    wear=1,
    motto="Read it and pass it on",
    price="1 credit",
    table="Most wanted",
    notices="By order",
    fillers=(
        ("Clean water", "Filtered twice. Hardly glows."),
        ("Spare limbs", "One careful owner."),
        ("Rat on a stick", "Stick extra."),
        ("Ammo bought", "Fired or not."),
        ("Air tax due", "Breathe at your own risk."),
        ("Guide for hire", "Knows most of the way back."),
    ),
)
_FRONTIER = Style(
    paper=(233, 212, 168),
    ink=(56, 34, 18),
    accent=(134, 44, 22),
    masthead="ornate",
    title="wood-type",
    headline="wood-type",
    heading="bold-serif",
    body="serif",
    screen="engraving",
    colour=0,
    wear=0.75,
    motto="Published weekly",
    price="Five cents",
    table="The tally",
    notices="Public notice",
    fillers=(
        ("Snake oil", "Cures all but lead poisoning."),
        ("Coffins", "Ready made, or to measure."),
        ("Hot baths", "Fresh water ten cents extra."),
        ("Hands wanted", "Must ride. Need not swim."),
        ("Teeth pulled", "While you wait."),
        ("Strayed", "One mule. Answers to nothing."),
    ),
)
_FORCES = Style(
    paper=(230, 226, 206),
    ink=(30, 33, 28),
    accent=(78, 90, 44),
    masthead="stars",
    title="stencil",
    headline="poster",
    heading="sans",
    body="typewriter",
    screen="dots",
    colour=0,
    wear=0.45,
    motto="Passed by the censor",
    price="1944",
    table="In dispatches",
    notices="Orders of the day",
    fillers=(
        ("Careless talk", "It costs lives."),
        ("Dry socks", "Change them daily."),
        ("Write home", "They are waiting to hear."),
        ("Mines", "Verges are not cleared."),
        ("Dig first", "Brew up afterwards."),
        ("That light!", "Put it out."),
    ),
    is_centred=False,
)
_CITY_DAILY = Style(
    paper=(251, 250, 247),
    ink=(22, 24, 30),
    accent=(14, 72, 148),
    masthead="block",
    title="bold-serif",
    headline="bold-serif",
    heading="sans",
    body="serif",
    screen="none",
    colour=0.9,
    wear=0,
    motto="Late city edition",
    price="$2.00",
    table="The standings",
    notices="In brief",
    fillers=(
        ("Traffic", "Avoid the centre tonight."),
        ("Glaziers", "On call around the clock."),
        ("Weather", "Hot, with no relief in sight."),
        ("Opinion", "Who is listening at City Hall?"),
        ("Buses", "All routes are diverted."),
        ("Letters", "A city argues with itself."),
    ),
    is_centred=False,
    has_capitals=False,
)

STYLES = {"gangsters": _TABLOID, "gangwar": _UNDERHIVE, "western": _FRONTIER, "platoon": _FORCES, "riot": _CITY_DAILY}


def style_of(game: str) -> Style:
    """Return the style of a season's game. One that has none of its own gets the tabloid's."""
    return STYLES.get(game, _TABLOID)
