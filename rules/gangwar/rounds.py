"""The round: initiative, then each half in its turn."""

from rules.core.play import Play
from rules.core.state import DRAW, Step
from rules.gangwar import bottle, ending, turf
from rules.gangwar.events import OrderRolled
from rules.gangwar.initiative import roll_order
from rules.gangwar.orders import Command, carries_on
from rules.gangwar.scenario import SpecialRule
from rules.gangwar.special_rules import civilians, hunted_gun, runaway, spoils
from rules.gangwar.state import UP, War
from rules.gangwar.turn import take_turn


class BeginRound(Step[War]):
    def run(self, play: Play[War]) -> None:
        war = play.state
        if not play.begin_turn():
            ending.finish(play, DRAW)
            return
        war.order = roll_order([band.id for band in war.left], play.dice, split=war.split)
        play.tell(OrderRolled(war.order, {band.id: band.gang.name for band in war.left}))
        play.then(CheckEnd(), *map(BeginHalf, range(len(war.order))), EndRound())


class BeginHalf(Step[War]):
    place: int

    def run(self, play: Play[War]) -> None:
        war = play.state
        slot = war.order[self.place]
        if (band := war.band(slot.gang)).bottled:
            return
        war.place = self.place
        bottle.take_test(play, band)
        if band.bottled:
            play.then(CheckEnd())
            return
        play.then(CheckEnd(), EndHalf(self.place), CheckEnd())
        command = Command(band.id, band.id, slot.half)
        if carries_on(war, band.id, slot.half) and not command.has_new_order(war):
            take_turn(play, band.id, slot.half)
        else:
            play.then(command)


class EndHalf(Step[War]):
    place: int

    def run(self, play: Play[War]) -> None:
        war = play.state
        slot = war.order[self.place]
        if war.band(slot.gang).bottled:
            return
        if war.has(SpecialRule.HUNTED_GUN) and slot.half != "slow":
            hunted_gun.take_his_turn(play)
        elif war.has(SpecialRule.RUNAWAY):
            runaway.wander(play)


class EndRound(Step[War]):
    def run(self, play: Play[War]) -> None:
        civilians.scatter(play)
        turf.end_round(play)
        play.then(BeginRound())


class CheckEnd(Step[War]):
    def run(self, play: Play[War]) -> None:
        war = play.state
        standing = {fighter.side for fighter in war.fighters if fighter.status is UP}
        for band in war.left:
            if band.id not in standing:
                bottle.bottle_out(play, band, "wiped out")
        if outcome := ending.outcome_of(war):
            war.steps.items.clear()
            spoils.conclude(play, outcome)


class BottleOut(Step[War]):
    """A gang whose player has conceded leaves the table."""

    gang: str

    def run(self, play: Play[War]) -> None:
        bottle.bottle_out(play, play.state.band(self.gang), "chose")
        CheckEnd().run(play)
