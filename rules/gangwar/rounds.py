"""The round: initiative, then each half in its turn."""

from rules.core.play import Play
from rules.core.state import DRAW, Step
from rules.gangwar import bottle, ending
from rules.gangwar.events import OrderRolled
from rules.gangwar.initiative import roll_order
from rules.gangwar.orders import Command, carries_on
from rules.gangwar.scenarios import SCENARIOS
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
        if carries_on(war, band.id, slot.half):
            take_turn(play, band.id, slot.half)
        else:
            play.then(Command(band.id, band.id, slot.half))


class EndHalf(Step[War]):
    place: int

    def run(self, play: Play[War]) -> None:
        war = play.state
        if not war.band(war.order[self.place].gang).bottled:
            SCENARIOS[war.scenario].after_half(play, war.order[self.place])


class EndRound(Step[War]):
    def run(self, play: Play[War]) -> None:
        SCENARIOS[play.state.scenario].after_round(play)
        play.then(BeginRound())


class CheckEnd(Step[War]):
    def run(self, play: Play[War]) -> None:
        war = play.state
        standing = {fighter.side for fighter in war.fighters if fighter.status is UP}
        for band in war.left:
            if band.id not in standing:
                bottle.bottle_out(play, band, "wiped out")
        if (scenario := SCENARIOS[war.scenario]).is_over(war):
            war.steps.items.clear()
            scenario.conclude(play)
