"""A raid's tracker and result form."""

from math import ceil
from typing import Any, Self

from rules.core.dice import Dice, dice_in
from rules.core.game import Setup
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.tabletop import Umpire
from rules.gangsters.capture import ambush
from rules.gangsters.capture.ending import finish
from rules.gangsters.capture.events import Stormed
from rules.gangsters.capture.game import CaptureGame, Raid
from rules.gangsters.capture.house import DOORS
from rules.gangsters.capture.quarry import DOOR, NERVE
from rules.gangsters.capture.scenario import Played
from rules.gangsters.capture.setup import SAFE_HOUSE
from rules.gangsters.capture.state import GMEN
from rules.gangsters.job import GANG, RAID_GAME
from rules.gangsters.table.job import TableJob
from rules.reaction.table.rolls import own_spot
from rules.reaction.table.tracker import off_the_board

OPENINGS = (*(f"window {number}" for number in range(1, 7)), *DOORS)


class TableHouse(Raid, kw_only=True):
    def post_facing(self, opening: str) -> Point:
        return own_spot(len(self.figures))

    def judge(self, play: Play[Any]) -> None:
        """Leave it to the players to say when the game is over."""


class TableRaid(TableJob, kw_only=True):
    game = RAID_GAME

    raid: TableHouse

    @classmethod
    def muster(cls, scenario: str, setup: Setup, dice: Dice) -> Self:
        raid = off_the_board(CaptureGame.named(scenario).set_up(setup, dice).state, TableHouse)
        raid.vehicles, raid.ways = [], {}
        return cls(scenario=scenario, raid=raid)

    @property
    def fight(self) -> TableHouse:
        return self.raid

    def act_set_up(self, umpire: Umpire) -> None:
        raid, dice, house = self.raid, umpire.dice, SAFE_HOUSE()
        sedans = ceil(len(raid.gang()) / house.per_sedan)
        dice.explain(
            f"Each sedan stands {house.from_door} inches from the front door.", needs=sedans * dice_in(house.from_door)
        )
        distances = ", ".join(f'{dice.amount(house.from_door, rule=SAFE_HOUSE.id)}"' for _ in range(sedans))
        umpire.note(f"Sedans, by their distance from the front door: {distances}.")
        if raid.played is Played.GANGSTER:
            self._roll_windows(umpire)
            umpire.note(f"Each starts near his window: {self._places()}.")
            ambush.shoot_through_windows(umpire.play(raid))
        else:
            umpire.note("The G-Men start anywhere along the wood’s edge, unseen.")
            ambush.open_fire(umpire.play(raid))
        self.remind_of_fallen(umpire, raid.gang())

    def _roll_windows(self, umpire: Umpire) -> None:
        men = self.raid.fighters(GANG)
        umpire.dice.explain("Each of the gang rolls for window 1d6, in the order listed.", needs=len(men))
        self.raid.ways = {man.id: OPENINGS[umpire.dice.d6(rule=ambush.RAIDED.id) - 1] for man in men}

    def _places(self) -> str:
        return ", ".join(f"{self.raid.figure(id).name} at {way}" for id, way in self.raid.ways.items())

    def act_next(self, umpire: Umpire) -> None:
        raid = self.raid
        if raid.played is Played.GANGSTER and not raid.tried and raid.turn >= ambush.RAIDED().patience:
            umpire.events.append(Stormed(raid.turn))
            for door in DOORS:
                ambush.appear(umpire.play(raid), door, at_least_one=True)
        self.begin_turn(umpire, (GANG, GMEN))
        if raid.played is Played.GMAN and self.is_active(GANG) and not raid.ways:
            self._man_the_house(umpire)

    def _man_the_house(self, umpire: Umpire) -> None:
        """Send a quarry's men to their windows, the wanted man last, and roll what each does there."""
        raid, dice = self.raid, umpire.dice
        self._roll_windows(umpire)
        men, taken = sorted(map(raid.figure, raid.ways), key=lambda man: man.star), set()
        for man in men:
            if raid.ways[man.id] in taken:
                dice.explain(f"{man.name} finds his window taken, and rolls for a door.")
                raid.ways[man.id] = DOOR.roll(dice)
            taken.add(raid.ways[man.id])
        dice.explain("Each then rolls to shoot or bolt, the wanted man last.", needs=len(men))
        for man in men:
            umpire.note(f"{man.name} goes to {raid.ways[man.id]}, and {NERVE.roll(dice)}.")
        umpire.note("The G-Men who see them test In Sight.")

    def act_show(self, umpire: Umpire, number: str) -> None:
        """Roll for the G-Men who face an opening at which a gangster first shows himself."""
        raid, opening = self.raid, OPENINGS[int(number)]
        had = len(raid.figures)
        ambush.appear(umpire.play(raid), opening, at_least_one=opening in raid.shot_through)
        if agents := raid.figures[had:]:
            umpire.note("They test In Sight.")
            self.picked = [agent.id for agent in agents]

    def act_work_out(self, umpire: Umpire) -> None:
        finish(umpire.play(self.raid))
