"""The rolls of reaction combat, one at a time, each with buttons for those that follow."""

from rules.core.dice import Dice, passed
from rules.core.errors import Illegal
from rules.core.play import Play
from rules.reaction import events
from rules.reaction.activation import roll_activation
from rules.reaction.aiming import Hindrances
from rules.reaction.damage import Hit, wound
from rules.reaction.events import Test
from rules.reaction.fight import Fight
from rules.reaction.figures import Kind, Status
from rules.reaction.melee import melee
from rules.reaction.reactions import TEST_TABLES, Row, read_row
from rules.reaction.shooting import roll_to_hit
from rules.reaction.table.rolls import Share, score_firing, stand_in
from rules.reaction.values import STATUSES, TESTS
from rules.reaction.weapons import WEAPONS, Gun
from views.card import Button, Card
from views.markup import small
from views.narration import narrate, working
from views.reaction.table import name_of_test
from views.tabletop.aids import Aid, lead_on
from views.text import capital, count, faces, inches, listed

HARMS = {Status.DEAD: "Obviously Dead", Status.OUT: "Out of the Fight", Status.STUNNED: "Stunned"}
_REP = {"rep": ("His Rep", 1, 7)}
_PLACES = ("First target", "Second target", "Third target", "Fourth target", "Fifth target", "Sixth target")
_STAR = "A Star chooses his own result on every test but In Sight."


def sketch(dice: Dice) -> Play[Fight]:
    """Start a fight with nobody in it, for the board's rules to make one roll in."""
    return Play(Fight(seats=[]), dice)


def hurt_card(play: Play[Fight], rep: int, *before: str) -> Card:
    """Tell what the last blow did, and lead on to the tests of the victim's friends."""
    hurt = next(event for event in reversed(play.events) if isinstance(event, events.Hurt))
    lines = [HARMS[hurt.result], *before, *filter(None, [working(hurt)])]
    if hurt.result is Status.STUNNED:
        return Card([*lines, "He misses his next activation, and does not react."])
    lines.append(f"Friends within {inches(TESTS().friend_within)} test Man Down, or Leader Lost if he led them.")
    if hurt.result is Status.DEAD:
        lines.append(small("A Star is only Out of the Fight if the attacker’s Rep is lower, and else may cheat death."))
    return Card(lines, buttons=lead_on(_test(Test.MAN_DOWN, rep), _test(Test.LEADER_LOST, rep)))


def _test(test: Test, rep: int, prefix: str = "", cover: str = "") -> tuple[str, Aid]:
    return f"{prefix}{name_of_test(test)}, Rep {rep}", TakeTest(test, rep, "", cover)


class Activation(Aid):
    title = "Activation"

    first: str
    second: str

    def card(self, dice: Dice) -> Card:
        rolled = roll_activation(sketch(dice), (self.first, self.second))
        order = ", then ".join(f"{side} (Rep {rolled.dice[side]}+)" for side in rolled.order)
        rule = "A group acts if its leader’s Rep is at least its side’s die."
        return Card([capital(order) or "Doubles: nobody acts", f"{narrate(rolled)} The total is {rolled.total}.", rule])


class TakeTest(Aid):
    title = "A reaction test"
    asks = _REP

    test: Test
    rep: int
    kind: str = ""
    cover: str = ""
    """`in` or `out`. Where this or the kind is not known, the reply gives the result for each case."""

    def card(self, dice: Dice) -> Card:
        dice.explain(f"{name_of_test(self.test)}: he passes 2d6 against Rep {self.rep}.")
        rolled = dice.roll(2, rule="reaction.tests")
        row = TEST_TABLES[self.test][passed(rolled, self.rep)]
        kinds = [Kind(self.kind)] if self.kind else list(Kind)
        exposed = [self.cover == "out"] if self.cover else [False, True]
        found = {read_row(row, kind, is_exposed=is_exposed) for kind in kinds for is_exposed in exposed}
        outcome = (found.pop() if len(found) == 1 else None) or row
        lines = [
            outcome.value,
            f"{name_of_test(self.test)}: {faces(rolled)} against Rep {self.rep} passes {passed(rolled, self.rep)}.",
            *self._meaning(outcome.value.lower()),
            small(f"The rest of his group read the same dice against their own Reps. {_STAR}"),
        ]
        return Card(lines, buttons=self._onward(row))

    def _meaning(self, outcome: str) -> list[str]:
        meanings = {
            "duck": f"To duck back is to go up to {inches(STATUSES().duck)} into cover, or else prone.",
            "hunker": "To hunker down is to duck back, and do nothing more until rallied.",
            "retire": "To retire is to run off the table.",
        }
        found = [meaning for word, meaning in meanings.items() if word in outcome]
        if "fire" in outcome and self.test is Test.RECEIVED_FIRE:
            found.append("He ducks back instead if he is outgunned. If not, /reaction shoot makes his shot.")
        return found

    def _onward(self, row: Row) -> list[Button]:
        if row is Row.CHARGE:
            return lead_on(_test(Test.BEING_CHARGED, self.rep, "His target: "))
        if self.test is Test.BEING_CHARGED and row is not Row.RETIRE:
            return lead_on((f"Melee, Rep {self.rep} each", Melee(self.rep, self.rep)))
        return []


class Shoot(Aid):
    title = "Shooting"

    rep: int
    gun: Gun
    targets: int
    target_rep: int
    armour: bool
    snap: bool
    cover: bool
    running: bool
    prone: bool
    fast: bool
    charging: bool

    def card(self, dice: Dice) -> Card:
        play, weapon = sketch(dice), WEAPONS()[self.gun]
        if self.targets > weapon.targets:
            raise Illegal(f"A {self.gun} has {count(weapon.targets, 'Target')}, so it cannot fire at {self.targets}.")
        keeps = f", and keeps the best {weapon.targets}" if weapon.rolled > weapon.targets else ""
        dice.explain(f"A {self.gun} rolls {count(weapon.rolled, 'die', 'dice')} to hit{keeps}.")
        kept, is_empty = roll_to_hit(play, stand_in(play.state, "the shooter", self.rep), weapon)
        hindrances = Hindrances(self.snap, self.cover, self.running, self.prone, self.fast, self.charging)
        shares = score_firing(play, self.rep, kept, [hindrances] * self.targets)
        names = [f"{place}: " for place in _PLACES] if self.targets > 1 else [""]
        lines = [name + self._working(share) for name, share in zip(names, shares, strict=False)]
        if is_empty:
            lines.append("The weapon is now empty, and reloading replaces its next shot.")
        onward = [self._next(name, share, weapon.impact) for name, share in zip(names, shares, strict=False)]
        return Card([count(sum(share.hits for share in shares), "hit"), *lines], buttons=lead_on(*onward))

    def _working(self, share: Share) -> str:
        why = f" ({listed(share.reasons)})" if share.reasons else ""
        lucky = f" Sixes rolled again, to hit on {self.rep} or less: {faces(share.lucky)}." if share.lucky else ""
        hits = f" {capital(count(share.hits, 'hit'))}." if self.targets > 1 else ""
        return f"{faces(share.faces)} + Rep {self.rep}, needing {share.needed}{why}.{lucky}{hits}"

    def _next(self, name: str, share: Share, impact: int) -> tuple[str, Aid]:
        if not share.hits:
            return _test(Test.RECEIVED_FIRE, self.target_rep, name, "in" if self.cover else "out")
        return f"{name}Damage, Rep {self.target_rep}", Damage(impact, self.target_rep, self.armour, share.hits)


class Damage(Aid):
    title = "Damage"
    asks = _REP

    impact: int
    rep: int
    armour: bool = False
    hits: int = 1

    def card(self, dice: Dice) -> Card:
        play = sketch(dice)
        victim = stand_in(play.state, "the target", self.rep)
        victim.armour = self.armour
        wound(play, victim, [Hit(None, self.impact)] * self.hits)
        return hurt_card(play, self.rep)


class Melee(Aid):
    title = "Melee"
    asks = {
        "rep": ("The attacker’s Rep", 1, 7),
        "enemy_rep": ("The defender’s Rep", 1, 7),
        "impact": ("The attacker’s melee Impact", 0, 6),
        "enemy_impact": ("The defender’s melee Impact", 0, 6),
    }

    rep: int
    enemy_rep: int
    impact: int = 0
    enemy_impact: int = 0
    kind: Kind = Kind.GANGER
    enemy_kind: Kind = Kind.GANGER
    armour: bool = False
    enemy_armour: bool = False

    def card(self, dice: Dice) -> Card:
        play = sketch(dice)
        one = stand_in(play.state, "the attacker", self.rep, self.kind)
        other = stand_in(play.state, "the defender", self.enemy_rep, self.enemy_kind)
        one.melee, one.armour, other.melee, other.armour = (
            self.impact,
            self.armour,
            self.enemy_impact,
            self.enemy_armour,
        )
        melee(play, one, other)
        brawl = next(event for event in play.events if isinstance(event, events.Brawled))
        mine, theirs = brawl.successes
        told = f"{count(mine, 'success', 'successes')} to {theirs}. {capital(working(brawl))}."
        if mine == theirs:
            return Card(["Locked in melee", told], buttons=lead_on(("Another round", self)))
        loser = other if mine > theirs else one
        card = hurt_card(play, loser.rep, told)
        return Card([f"{capital(loser.name)} is {card.lines[0]}", *card.lines[1:]], buttons=card.buttons)
