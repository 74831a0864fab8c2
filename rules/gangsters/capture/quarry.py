"""Rolls for what a gang does when no player runs it."""

from typing import Literal

from rules.core.play import Play
from rules.core.state import Step
from rules.core.tables import Table
from rules.gangsters.capture.orders import BreakOut, take_posts
from rules.gangsters.capture.state import SafeHouse
from rules.gangsters.job import GANG
from rules.reaction.figures import Figure
from rules.reaction.shooting import fire_at_will
from rules.reaction.sight import in_view

_Door = Literal["front door", "back door"]
_Nerve = Literal["shoots", "bolts"]
_DOOR: Table[_Door] = Table("gangsters.raiding.door", _Door)  # type: ignore[arg-type]
_NERVE: Table[_Nerve] = Table("gangsters.raiding.nerve", _Nerve)  # type: ignore[arg-type]


class QuarryActs(Step[SafeHouse]):
    members: tuple[int, ...]

    def run(self, play: Play[SafeHouse]) -> None:
        raid = play.state
        crew = [one for one in map(raid.figure, self.members) if one.is_ready and one.locked is None]
        with play.dice.rolled_by(GANG):
            for man in crew:
                if man.id not in raid.ways:
                    _roll_window_and_nerve(play, man)
                elif man.id not in raid.bolting and _has_no_gman_facing(raid, man):
                    raid.bolting.append(man.id)
            shooters = [man for man in crew if man.id not in raid.bolting]
            take_posts(play, shooters)
            fire_at_will(play, shooters)
            for opening in raid.house.openings:
                if runners := [m for m in crew if m.is_ready and m.id in raid.bolting and raid.ways[m.id] == opening]:
                    BreakOut(opening).carry_out(play, runners)
        raid.judge(play)


def _roll_window_and_nerve(play: Play[SafeHouse], man: Figure) -> None:
    raid = play.state
    window = play.dice.pick(raid.house.windows, rule="gangsters.raiding")
    raid.ways[man.id] = _DOOR.roll(play.dice) if window in raid.ways.values() else window
    if _NERVE.roll(play.dice) == "bolts":
        raid.bolting.append(man.id)


def _has_no_gman_facing(raid: SafeHouse, man: Figure) -> bool:
    return not any(agent.is_ready for agent in in_view(raid, man.at, raid.enemies(man)))
