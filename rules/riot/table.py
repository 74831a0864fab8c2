"""The printed riot's tracker and result form, for a real table."""

from typing import Self

from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.game import Setup
from rules.core.geometry import Point, oclock
from rules.core.tabletop import AtTable, Umpire, number_in
from rules.reaction.aiming import Hindrances
from rules.reaction.damage import note_attack
from rules.reaction.events import Test
from rules.reaction.figures import Figure, Harm, Kind, Status
from rules.reaction.table.marks import Mark, set_mark, set_toll
from rules.reaction.table.rolls import own_spot, spread_out
from rules.reaction.table.tracker import TableFight, off_the_board
from rules.riot import verdict
from rules.riot.career import Officer, OfficerCareer
from rules.riot.events import MobStirred
from rules.riot.game import RiotGame
from rules.riot.gas import issue_gas
from rules.riot.kit import Item, Swap
from rules.riot.mob import Mob
from rules.riot.moods import check_mob_rep, roll_members, set_mood
from rules.riot.sides import MOB, POLICE, ZOMBIES
from rules.riot.sniper import snipe
from rules.riot.state import Riot
from rules.riot.temper import roll_move
from rules.riot.values import FLANK, GAS, MOB_ARRIVAL, MOODS, WAY_IN, ZOMBIE, Way
from rules.riot.zombies import add_zombie, roll_noise

ENDINGS = {"broken": verdict.BROKEN, "through": verdict.GOT_THROUGH, "overrun": verdict.OVERRUN}
TOLLS = ((Status.OUT, True), (Status.OUT, False), (Status.DEAD, True), (Status.DEAD, False))
"""The kinds of force that the form counts: the result, and whether it was provoked."""


class OfficerAtTable(AtTable, kw_only=True):
    before: Officer | None = None
    after: Officer | None = None


class TableStreet(Riot, kw_only=True):
    def free_spot(self, near: Point, mover: Figure | None = None) -> Point:
        return own_spot(len(self.figures))

    def is_stray(self, member: Figure) -> bool:
        """Take the mob for one group. A stray's tests are rolled with `/reaction test`."""
        return False


class TableRiot(TableFight, kw_only=True):
    game = "riot"
    own_side = POLICE
    records = {OfficerCareer.kind: OfficerAtTable}

    riot: TableStreet
    is_choking: bool = False
    """Whether the whole mob will lose its next activation to gas."""
    done: list[str] = []
    """Which of moving, shooting and fighting the mob has done in this turn."""
    ending: str = "broken"
    """How the result form says that it ended, as a key of `ENDINGS`."""

    @classmethod
    def muster(cls, scenario: str, setup: Setup, dice: Dice) -> Self:
        """Bring the officers. Whatever the scenario, a real table plays the printed riot."""
        riot = off_the_board(RiotGame.named(cls.game).set_up(setup, dice).state, TableStreet)
        riot.mob = Mob(rep=MOODS().of(riot.mood).rep)
        return cls(scenario=cls.game, riot=riot)

    @property
    def fight(self) -> TableStreet:
        return self.riot

    @property
    def mob(self) -> Mob:
        assert self.riot.mob is not None
        return self.riot.mob

    def acting_rep(self, side: str) -> int:
        return self.mob.rep if side == MOB else super().acting_rep(side)

    def after_act(self, umpire: Umpire) -> None:
        self.riot.judge(umpire.play(self.riot))

    def act_set_up(self, umpire: Umpire) -> None:
        play, dice, arrival = umpire.play(self.riot), umpire.dice, MOB_ARRIVAL()
        issue_gas(play)
        dice.explain("Where the mob comes from: one die.")
        if WAY_IN.roll(dice) is Way.STREET:
            umpire.note(f'The mob’s front rank appears {arrival.street:g}" down the street.')
        else:
            dice.explain("It comes from a side entry: one die for which.")
            umpire.note(f'The mob’s front rank appears {arrival.side:g}" in from the {FLANK.roll(dice).lower()} entry.')
        roll_members(play, self.mob, own_spot(0))
        spread_out(self.riot)
        set_mood(play, self.mob)
        self.riot.turn = 1
        self.after_act(umpire)

    def act_next(self, umpire: Umpire) -> None:
        """End the turn with the Rep test and the zombies, and roll the next one's activation."""
        riot = self.riot
        if self.mob.rioting:
            check_mob_rep(umpire.play(riot), self.mob)
        if riot.outcome:
            return
        self._draw_zombies(umpire)
        self.mob.move, self.done = None, []
        self.begin_turn(umpire, [POLICE, MOB, *([ZOMBIES] if riot.fighters(ZOMBIES) else [])])

    def _draw_zombies(self, umpire: Umpire) -> None:
        riot = self.riot
        shots = [firing.at for firing in riot.gunfire if firing.turn == riot.turn for _ in range(firing.shots)]
        _, bearings = roll_noise(len(shots), len(riot.fighters(ZOMBIES)), umpire.dice)
        if shots and not bearings:
            umpire.note("The gunfire draws no zombies.")
        for shot, bearing in bearings.items():
            shooter = next((one.name for one in riot.figures if one.at == shots[shot]), "the sniper")
            zombie = add_zombie(riot, shots[shot])
            umpire.note(f'{zombie.name} appears {ZOMBIE().distance:g}" from {shooter}, at {oclock(bearing)}.')

    def act_mob(self, umpire: Umpire) -> None:
        riot, mob, play = self.riot, self.mob, umpire.play(self.riot)
        self.done.append("move")
        if mob.sniper:
            mob.sniper = False
            officers = riot.fighters(POLICE)
            snipe(play, officers, MOB)
            self.remind_of_fallen(umpire, officers)
        if self.is_choking:
            self.is_choking = False
            umpire.note("The mob is choking, and loses this activation.")
        else:
            play.tell(MobStirred(impulse := roll_move(mob.rep, umpire.dice)))
            mob.move = impulse.move
            if impulse.move.breaks:
                verdict.break_mob(play, mob)
            mob.warned |= not (mob.rioting or impulse.move.breaks)
        self.after_act(umpire)

    def armed(self) -> list[Figure]:
        """List the members who can shoot or throw, those with handguns first."""
        members = [one for one in self.riot.fighters(MOB) if one.is_ready and one.weapon]
        return sorted(members, key=lambda one: self.riot.weapon(one.weapon).thrown)

    def _officers_at_risk(self) -> list[Figure]:
        return [one for one in self.picked_of(own_side=True) if one.in_fight] or self.riot.fighters(POLICE)

    def act_mob_shoots(self, umpire: Umpire, number: str) -> None:
        shooters = self.armed()[: number_in(number, "The number in range", 0, len(self.armed()))]
        self.done.append("shoot")
        self.volley(umpire, {one.id: False for one in shooters}, self._officers_at_risk(), Hindrances())

    def act_mob_fights(self, umpire: Umpire, number: str) -> None:
        members = [one for one in self.riot.fighters(MOB) if one.is_ready]
        members = sorted(members, key=lambda one: not one.weapon)[
            : number_in(number, "The number in contact", 0, len(members))
        ]
        self.done.append("fight")
        charged = self._officers_at_risk()[: len(members)]
        for member in members:
            note_attack(umpire.play(self.riot), member)
        self.test(umpire, Test.BEING_CHARGED, charged, in_cover=False)
        self.brawl(umpire, members, charged)

    def act_gas(self, umpire: Umpire, caught: str) -> None:
        riot, members = self.riot, len(self.riot.fighters(MOB))
        number = number_in(caught, "The number caught", 0, members)
        assert riot.gunner is not None
        note_attack(umpire.play(riot), gunner := riot.figure(riot.gunner))
        riot.rounds, riot.cloud = riot.rounds - 1, gunner.at
        if number:
            self.mob.gassed_on = riot.turn
        self.is_choking |= number == members
        umpire.note(
            f'{gunner.name} fires tear gas. Those caught ({number}) run {GAS().flight}" straight away from him, '
            "and lose their next activation."
        )
        self.after_act(umpire)

    def act_through(self, umpire: Umpire) -> None:
        umpire.play(self.riot).end(verdict.GOT_THROUGH)

    def do_swap(self, umpire: Umpire, item: str) -> None:
        for officer in self.picked_of(own_side=True):
            if not (swap := Swap(officer.id, Item(item))).is_possible(self.riot):
                raise Illegal(f"The shotgun from {officer.name}’s cruiser has been taken already.")
            swap.carry_out(umpire.play(self.riot))

    def open_form(self, *, was_tracked: bool) -> None:
        riot = self.riot
        self.picked, self.replies = [], {}
        self.ending = next((key for key, outcome in ENDINGS.items() if outcome == riot.outcome), "broken")
        if not was_tracked:
            self.mob.started_by = MOB
            for number in range(1, riot.mob_size + 1):
                at = own_spot(len(riot.figures))
                riot.add(Figure(name=f"Rioter {number}", side=MOB, rep=self.mob.rep, at=at, kind=Kind.CIVILIAN))

    def act_ending(self, umpire: Umpire, ending: str) -> None:
        self.ending = ending

    def act_first_blow(self, umpire: Umpire, who: str) -> None:
        """Say who began the riot: `nobody`, the `mob`, or the `police`, who may have `warned` it first."""
        self.mob.started_by = {"nobody": "", "mob": MOB}.get(who, POLICE)
        self.mob.warned = who == "warned"

    def _unharmed_member(self) -> Figure:
        members = [one for one in self.riot.everyone(MOB) if not one.is_down]
        if not members:
            raise Illegal(f"That is more casualties than the mob had members, which was {self.riot.mob_size}.")
        return min(members, key=lambda one: (one.captive, -one.id))

    def uses_of_force(self, seat: str, result: Status, provoked: bool) -> list[Harm]:
        riot = self.riot
        his = [use for use in riot.uses_of_force() if use.by is not None and riot.figure(use.by).seat == seat]
        return [use for use in his if (use.result, use.provoked) == (result, provoked)]

    def act_force(self, umpire: Umpire, seat: str, *numbers: str) -> None:
        riot = self.riot
        star = next(one for one in riot.everyone(POLICE) if one.star and one.seat == seat)
        for (result, provoked), typed in zip(TOLLS, numbers, strict=True):
            number, like = (
                number_in(typed, "Each count", 0, riot.mob_size),
                Harm(0, star.id, result, riot.turn, provoked),
            )
            set_toll(riot, self.uses_of_force(seat, result, provoked), number, like, self._unharmed_member)

    def act_arrests(self, umpire: Umpire, typed: str) -> None:
        living = [one for one in self.riot.everyone(MOB) if one.status is not Status.DEAD]
        number = number_in(typed, "Arrests", 0, len(living))
        for place, member in enumerate(sorted(living, key=lambda one: (not one.captive, not one.is_down))):
            if member.captive != (place < number):
                freed = Mark.OUT if member.is_down else Mark.READY
                set_mark(umpire.play(self.riot), member, Mark.TAKEN if place < number else freed)

    def act_work_out(self, umpire: Umpire) -> None:
        is_broken = self.ending == "broken"
        umpire.play(self.riot).end(verdict.broken(self.riot, self.mob) if is_broken else ENDINGS[self.ending])
