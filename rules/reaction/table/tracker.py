"""The part of a tracker that every game of reaction combat has: who is picked, and what they do to each other."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import Any, ClassVar, TypeVar

from msgspec import structs

from rules.core.errors import Illegal
from rules.core.state import State
from rules.core.tabletop import TableGame, Umpire
from rules.reaction.activation import roll_activation
from rules.reaction.aiming import Hindrances, guns
from rules.reaction.damage import Hit, note_attack, wound
from rules.reaction.events import Activated, Emptied, Reaction, Test
from rules.reaction.fight import Fight
from rules.reaction.figures import Exit, Figure, Status, leader_of
from rules.reaction.melee import melee
from rules.reaction.reactions import FIRING, can_react
from rules.reaction.shooting import is_loaded, roll_to_hit
from rules.reaction.table.marks import Mark, set_mark
from rules.reaction.table.rolls import Share, roll_test, score_firing, spread_out
from rules.reaction.values import TESTS

T = TypeVar("T", bound=Fight)

SHOTS = {"open": Hindrances(), "moving": Hindrances(fast=True), "cover": Hindrances(cover=True)}
SHOTS["snap"] = Hindrances(snap=True)
_MARKS = {Reaction.HUNKER_DOWN: Mark.HUNKERED, Reaction.RETIRE: Mark.RAN}
_TESTS_THAT_FIRE = (Test.IN_SIGHT, Test.RECEIVED_FIRE, Test.WANTING_TO_CHARGE, Test.BEING_CHARGED)
_FIRINGS_TOLD = 4


def off_the_board(state: Fight, kind: type[T]) -> T:
    """Turn a game that has just been set up on our board into one for a real table."""
    fight = kind(**structs.asdict(state))
    fight.steps.items.clear()
    for figure in fight.figures:
        figure.hidden = False
    spread_out(fight)
    return fight


def names_of(figures: Iterable[Figure]) -> str:
    return ", ".join(figure.name for figure in figures)


class TableFight(TableGame, kw_only=True):
    quiet_acts = ("pick",)
    own_side: ClassVar[str]
    """The side that is listed first. Every other is picked from the second list."""

    picked: list[int] = []
    activation: Activated | None = None
    replies: dict[int, bool] = {}
    """Those who fire back, each with whether it is snap fire."""
    replying_to: list[int] = []

    @property
    def fight(self) -> Fight:
        raise NotImplementedError

    def final_state(self) -> State:
        return self.fight

    def listed(self) -> list[Figure]:
        return [figure for figure in self.fight.figures if figure.exit not in (Exit.HOME, Exit.REMOVED)]

    def lists(self, most: int = 25) -> list[list[Figure]]:
        """Deal the figures into lists to pick from, the own side's first."""
        sides = [[one for one in self.listed() if (one.side == self.own_side) is is_own] for is_own in (True, False)]
        return [side[start : start + most] for side in sides for start in range(0, len(side), most)]

    def picked_of(self, *, own_side: bool) -> list[Figure]:
        return [one for one in map(self.fight.figure, self.picked) if (one.side == self.own_side) is own_side]

    def acting_rep(self, side: str) -> int:
        """Return the highest die on which any of a side acts."""
        return leader_of(fighters).rep if (fighters := self.fight.fighters(side)) else 0

    def is_active(self, side: str) -> bool:
        rolled = self.activation
        return rolled is not None and side in rolled.order and rolled.dice[side] <= self.acting_rep(side)

    def after_act(self, umpire: Umpire) -> None:
        """Do whatever follows from a change to the figures."""

    def after_gunfire(self, umpire: Umpire) -> None:
        """Do whatever the noise of a volley brings."""

    def begin_turn(self, umpire: Umpire, sides: Sequence[str]) -> Activated:
        self.fight.turn += 1
        self.picked, self.replies = [], {}
        rolled = self.activation = roll_activation(umpire.play(self.fight), sides)
        for side in filter(self.is_active, sides):
            if stunned := [one for one in self.fight.fighters(side) if one.status is Status.STUNNED]:
                umpire.note(f"Stunned, and missing this activation: {names_of(stunned)}.")
            for figure in stunned:
                figure.status, figure.prone = Status.READY, False
        return rolled

    def act_pick(self, umpire: Umpire, number: str, *ids: str) -> None:
        others = {figure.id for figure in self.lists()[int(number)]}
        self.picked = [id for id in self.picked if id not in others] + [int(id) for id in ids]

    def act_choose(self, umpire: Umpire, choice: str) -> None:
        """Do something with those who are picked. `choice` is `do_NAME`'s name and values, with colons between.

        Nobody stays picked, unless that method returns his id.
        """
        name, *values = choice.split(":")
        self.replies = {}
        self.picked = getattr(self, f"do_{name}")(umpire, *values) or []

    def _sides(self, first: str) -> tuple[list[Figure], list[Figure]]:
        """Return those of the picked who attack, and their targets."""
        able = [one for one in self.picked_of(own_side=first == "own") if can_react(one)]
        if not able:
            raise Illegal("None of those attackers is on his feet. Pick others, or mark them first.")
        return able, self.picked_of(own_side=first != "own")

    def do_clear(self, umpire: Umpire) -> None:
        return

    def do_mark(self, umpire: Umpire, mark: str) -> None:
        self._mark(umpire, list(map(self.fight.figure, self.picked)), Mark[mark], None)

    def do_correct(self, umpire: Umpire, mark: str) -> None:
        """Mark figures on the result form, where nothing follows from it."""
        for figure in map(self.fight.figure, self.picked):
            set_mark(Umpire(umpire.dice).play(self.fight), figure, Mark[mark])

    def do_harm(self, umpire: Umpire, first: str, mark: str) -> None:
        attackers, targets = self._sides(first)
        note_attack(umpire.play(self.fight), attackers[0])
        self._mark(umpire, targets, Mark[mark], attackers[0])

    def _mark(self, umpire: Umpire, figures: Sequence[Figure], mark: Mark, by: Figure | None) -> None:
        umpire.note(f"{names_of(figures)}: {mark}{f', at the hands of {by.name}' if by else ''}.")
        for figure in figures:
            set_mark(umpire.play(self.fight), figure, mark, by)
        self.after_act(umpire)

    def do_test(self, umpire: Umpire, test: str, cover: str = "") -> list[int]:
        firing = self.test(umpire, Test(test), list(map(self.fight.figure, self.picked)), in_cover=bool(cover))
        self.after_act(umpire)
        armed = [id for id in firing if self.fight.figure(id).weapon and Test(test) in _TESTS_THAT_FIRE]
        if armed:
            umpire.note("Those who may fire are still picked. Pick their targets next.")
        return armed

    def test(self, umpire: Umpire, test: Test, group: Sequence[Figure], *, in_cover: bool) -> dict[int, bool]:
        """Test a group, and return those who fire, each with whether it is snap fire. A Star who chooses may fire."""
        fight, play = self.fight, umpire.play(self.fight)
        group = [one for one in group if one.in_fight and fight.takes_tests(one)]
        stars = [one for one in group if fight.has_star_rights(one) and test is not Test.IN_SIGHT]
        if stars:
            umpire.note(f"{names_of(stars)}: a Star chooses his own result on {test.replace('-', ' ').title()}.")
        firing = {star.id: False for star in stars}
        if rolling := [one for one in group if one not in stars]:
            play.tell(tested := roll_test(play, test, rolling, in_cover=in_cover))
            for one, reading in zip(rolling, tested.readings, strict=True):
                if reading.reaction in FIRING:
                    firing[one.id] = reading.reaction is Reaction.SNAP_FIRE
                elif reading.reaction in _MARKS or test is Test.RALLY:
                    set_mark(play, one, _MARKS.get(reading.reaction, Mark.READY))
        return firing

    def do_fire(self, umpire: Umpire, first: str, shot: str) -> None:
        shooters, targets = self._sides(first)
        if not (armed := [one for one in shooters if one.weapon]):
            raise Illegal("None of those has anything to shoot with.")
        self.volley(umpire, dict.fromkeys((one.id for one in armed), False), targets, SHOTS[shot])

    def act_fire_back(self, umpire: Umpire, shot: str) -> None:
        self.volley(umpire, self.replies, list(map(self.fight.figure, self.replying_to)), SHOTS[shot])

    def volley(self, umpire: Umpire, snaps: dict[int, bool], targets: Sequence[Figure], shot: Hindrances) -> None:
        """Fire these shooters together, roll the damage, and test those who were missed.

        Several shooters take the targets in turn. A lone one spreads his dice over them.
        """
        fight, play = self.fight, umpire.play(self.fight)
        shooters = [one for one in map(fight.figure, snaps) if is_loaded(play, one)]
        aims = zip(shooters, [targets] if len(shooters) == 1 else cycle([one] for one in targets), strict=False)
        firings = [(one, weapon, at[: weapon.targets]) for one, at in aims for _, weapon in guns(fight, one)]
        order = ", ".join(f"{weapon.rolled} for {one.name}" for one, weapon, _ in firings)
        umpire.dice.explain(f"To hit: {order}.", needs=sum(weapon.rolled for _, weapon, _ in firings))
        rolled = [roll_to_hit(play, one, weapon) for one, weapon, _ in firings]
        hits: dict[int, list[Hit]] = {target.id: [] for *_, at in firings for target in at}
        told = []
        for (one, weapon, at), (kept, is_emptied) in zip(firings, rolled, strict=True):
            aimed = shot._replace(snap=shot.snap or snaps[one.id] or bool(one.second))
            each = [aimed._replace(cover=shot.cover or target.shield, prone=target.prone) for target in at]
            for target, share in zip(at, score_firing(play, one.rep, kept, each), strict=True):
                hits[target.id] += [Hit(one, weapon.impact)] * share.hits
                told.append((one, target, share))
            one.empty |= is_emptied
        _tell_of_shots(umpire, told)
        umpire.events += [Emptied(one.name) for one in shooters if one.empty]
        self._land(umpire, hits, shooters, in_cover=shot.cover)
        if any(not weapon.thrown for _, weapon, _ in firings):
            self.after_gunfire(umpire)
        self.after_act(umpire)

    def _land(self, umpire: Umpire, hits: dict[int, list[Hit]], shooters: list[Figure], *, in_cover: bool) -> None:
        fight, struck = self.fight, [self.fight.figure(id) for id, taken in hits.items() if taken]
        for victim in struck:
            wound(umpire.play(fight), victim, hits[victim.id])
        self.remind_of_fallen(umpire, struck)
        missed = [one for one in map(fight.figure, hits) if not hits[one.id] and can_react(one)]
        firing = self.test(umpire, Test.RECEIVED_FIRE, missed, in_cover=in_cover)
        self.replies = {id: snap for id, snap in firing.items() if fight.figure(id).weapon}
        self.replying_to = [one.id for one in shooters]

    def remind_of_fallen(self, umpire: Umpire, victims: Iterable[Figure]) -> None:
        fight = self.fight
        fallen = [one for one in victims if one.is_down and any(map(fight.takes_tests, fight.fighters(one.side)))]
        if fallen:
            umpire.note(
                f'Friends within {TESTS().friend_within:g}" of {names_of(fallen)} test Man Down, '
                "or Leader Lost if he led them."
            )

    def do_melee(self, umpire: Umpire, first: str) -> None:
        self.brawl(umpire, *self._sides(first))

    def brawl(self, umpire: Umpire, attackers: Sequence[Figure], targets: Sequence[Figure]) -> None:
        """Fight a round for each attacker, who take the targets in turn."""
        for one, other in zip(attackers, cycle(targets), strict=False):
            if one.in_fight and other.in_fight:
                melee(umpire.play(self.fight), one, other)
        self.remind_of_fallen(umpire, [*attackers, *targets])
        self.after_act(umpire)


def _tell_of_shots(umpire: Umpire, told: Sequence[tuple[Figure, Figure, Share]]) -> None:
    """Tell each shot of a few, and of many only those that hit."""
    is_brief = len(told) > _FIRINGS_TOLD
    if is_brief:
        umpire.note(f"To hit: {'; '.join(_faces(share.faces) for *_, share in told)}. Those not named next miss.")
    for one, target, share in told:
        if share.hits or not is_brief:
            lucky = f", and {_faces(share.lucky)} for the sixes" if share.lucky else ""
            result = {0: "a miss", 1: "1 hit"}.get(share.hits, f"{share.hits} hits")
            umpire.note(
                f"{one.name} at {target.name}: {result} ({_faces(share.faces)} + Rep {one.rep}, "
                f"needing {share.needed}{lucky})."
            )


def _faces(faces: Iterable[Any]) -> str:
    return ", ".join(map(str, faces))
