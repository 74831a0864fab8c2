"""The sheet of a character of the cast, and what a game writes on it."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, get_args

from msgspec import Meta

from rules.cast.values import MOST_WOUNDS, RECORD
from rules.core.careers import Career, Fault, Sheet, more_than
from rules.core.cast import Appearance
from rules.core.crews import MemberId, first_id
from rules.core.dice import Dice
from rules.core.events import Deed
from rules.core.gear import LONGEST_GEAR_NAME
from rules.core.parts import LONGEST_CAST_NAME, Fortune, Harm, Part
from rules.core.typed import Mark, TypedText

CAST = "cast"
MOST_CAST = 50
LONGEST_ABOUT = 200

Skill = Literal["green", "ordinary", "veteran", "legend"]
SKILLS: tuple[Skill, ...] = get_args(Skill)
Result = Literal["won", "lost", "drew"]
_Tally = Annotated[int, Meta(ge=0)]


class CastMember(Sheet, kw_only=True):
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_CAST_NAME), Mark("own name")]
    about: TypedText = ""
    """The type sets no length, since erasing a player's name from it may lengthen it."""
    skill: Skill = "ordinary"
    weapon: Annotated[str, Meta(max_length=LONGEST_GEAR_NAME)] = ""
    """He carries it in any game that has a weapon of that name."""
    cheats_death: bool = False
    wounds: Annotated[int, Meta(ge=0, le=MOST_WOUNDS)] = 0
    fame: _Tally = 0
    games: _Tally = 0
    wins: _Tally = 0
    felled: _Tally = 0
    id: MemberId = 0
    """It follows from the name that he was made with, so that scenarios still find him once he is renamed."""

    @property
    def level(self) -> int:
        return max(0, SKILLS.index(self.skill) + 1 - self.wounds)


class Appeared(Deed):
    """It holds all that the game changed, so that a rewind can take back this game and leave his later ones."""

    rule = "cast.record"

    title: TypedText
    result: Result
    harm: Harm
    felled: int
    wounds_gained: int
    is_killed: bool


class CastCareer(Career[CastMember]):
    kind = CAST
    noun = "cast member"
    is_for_players = False
    score_name = "fame"
    sheet_type = CastMember
    fates = ("killed", "retired", "imprisoned")
    words = {"about": ("description",), "games": ("played",), "wins": ("won",), "weapon": ("carries", "gun")}

    def stock_names(self) -> list[str]:
        return ["The Stranger"]

    def create(self, name: str, dice: Dice) -> CastMember:
        return CastMember(name=name, id=id_for(name))

    def score(self, sheet: CastMember) -> float:
        return sheet.fame

    def faults(self, sheet: CastMember) -> Iterator[Fault]:
        yield from more_than(sheet.wins, sheet.games, "wins", "the games played are")


def id_for(name: str) -> int:
    return first_id(name.casefold())


def member_called(name: str, members: Sequence[CastMember]) -> CastMember | None:
    """Find the one whose career goes on and who has that name, or else who was made with it."""
    name, active = " ".join(name.split()), [member for member in members if not member.fate]
    named = [member for member in active if member.name.casefold() == name.casefold()]
    return next(iter(named or [member for member in active if member.id == id_for(name)]), None)


def parts_for(cast: Sequence[Appearance], members: Sequence[CastMember]) -> list[Part]:
    """Fill a scenario's cast. One who is dead, retired or removed is left out, and nobody comes on twice."""
    parts: dict[int, Part] = {}
    for number, called in enumerate(cast):
        if member := member_called(called.name, members):
            parts.setdefault(member.id, Part(number, member.name, member.id, member.level, member.weapon))
    return list(parts.values())


def record_game(sheet: CastMember, title: str, result: Result, fortune: Fortune) -> Appeared:
    values, had = RECORD(), sheet.wounds
    fame = values.felled * fortune.felled + (values.win if result == "won" else 0)
    is_killed = fortune.harm == "dead" and not sheet.cheats_death
    if fortune.harm == "unhurt":
        sheet.wounds = max(0, had - 1)
    elif is_killed:
        sheet.fate = "killed"
    elif had < values.most_wounds:
        sheet.wounds += 1
    sheet.games += 1
    sheet.wins += result == "won"
    sheet.felled += fortune.felled
    sheet.fame += fame
    return Appeared(title, result, fortune.harm, fortune.felled, sheet.wounds - had, is_killed, points=fame)


def take_back(sheet: CastMember, deed: Appeared) -> None:
    """Undo one game. A GM may have corrected the sheet since, so each number stops at its limit."""
    sheet.games = max(0, sheet.games - 1)
    sheet.wins = min(sheet.games, max(0, sheet.wins - (deed.result == "won")))
    sheet.felled = max(0, sheet.felled - deed.felled)
    sheet.fame = max(0, sheet.fame - int(deed.points))
    sheet.wounds = min(MOST_WOUNDS, max(0, sheet.wounds - deed.wounds_gained))
    if deed.is_killed and sheet.fate == "killed":
        sheet.fate = ""
