"""A gunfight's rolls, one at a time, each with buttons for those that follow."""

from collections.abc import Iterable

from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.events import Event
from rules.core.play import Play
from rules.western import dynamite, events, gunfire, harm
from rules.western.arms import Gun, Weapon
from rules.western.figures import TOWN, Class, Figure
from rules.western.pools import blazing_bonus, location_shift
from rules.western.state import WestPlay
from rules.western.table.choices import landing, stray_shot
from rules.western.table.ground import HERE, TableWest
from rules.western.wounds import WOUNDS, Effect, Location, Severity, Wound, roll_hit
from views.card import Button, Card
from views.markup import small
from views.narration import narrate
from views.tabletop.aids import Aid, lead_on
from views.text import capital, count, faces, inches
from views.western import words

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_WOUNDS = {"light": ("His light wounds", 0, 9), "serious": ("His serious wounds", 0, 9)}
_MOST_WOUND_BUTTONS = 3


def _man(name: str, rank: int = Class.GUNMAN, light: int = 0, serious: int = 0) -> Figure:
    """Make a figure for one roll. He is of the town, so that he is called by his name alone."""
    wounds = [Wound(Severity.FLESH)] * light + [Wound(Severity.SERIOUS)] * serious
    return Figure(id=0, name=name, label="", side=TOWN, rank=Class(rank), at=HERE, wounds=wounds)


def _sketch(dice: Dice) -> WestPlay:
    return Play(TableWest(seats=[]), dice)


def _told(happened: Iterable[Event]) -> list[str]:
    return [capital(narrate(event)) for event in happened]


class GunShot(Aid):
    title = "A shot"

    weapon: Weapon
    range: float
    rank: int
    manner: events.Manner
    cases: str
    """A letter for each that holds: cover, down, arm wound, serious wound, horse and prone."""
    targets: int = 1

    def _shooter(self) -> Figure:
        man = _man("the shooter", self.rank, serious="s" in self.cases)
        man.wounds += [Wound(Severity.FLESH, Location.RIGHT_ARM)] if "a" in self.cases else []
        man.guns, man.mounted, man.prone = [Gun(self.weapon)], "h" in self.cases, "p" in self.cases
        return man

    def _check(self) -> None:
        name = capital(words.a_weapon(self.weapon))
        if self.manner == "blaze" and blazing_bonus(self.weapon) is None:
            raise Illegal(f"{name} cannot blaze away. Leave that out for an ordinary shot.")
        if self.manner == "aimed" and self.weapon is Weapon.GATLING:
            raise Illegal(f"{name} cannot aim. Leave that out for an ordinary burst.")
        if self.targets > 1 and not (self.weapon is Weapon.GATLING or self.weapon.scatters):
            raise Illegal(f"{name} has one target. Only a Gatling, a shotgun or a blunderbuss catches several.")

    def card(self, dice: Dice) -> Card:
        self._check()
        shooter, west = self._shooter(), TableWest(seats=[])
        names = (
            [f"the {ordinal} target" for ordinal in _ORDINALS[: self.targets]] if self.targets > 1 else ["the target"]
        )
        targets = list(map(_man, names))
        for target in targets:
            target.down = "d" in self.cases
        west.line_up(shooter, targets, [self.range] * len(targets), ["c" in self.cases] * len(targets))
        play: WestPlay = Play(west, dice)
        pull = gunfire.pull_trigger(play, shooter, [*targets], self.manner)
        gunfire.empty_or_jam(play, shooter, shooter.guns[0], self.manner, pull)
        if pull.fumble:
            gunfire.fumble(play, shooter, targets[0], pull.fumble)
        hits = [volley.hits for volley in pull.volleys]
        trouble = ", and it jams" if shooter.gun and shooter.gun.jammed else ", and a fumble" if pull.fumble else ""
        lines = [
            count(sum(hits), "hit") + trouble,
            f'{capital(words.weapon(self.weapon))} at {self.range:g}": {pull.volleys[0].pool.working}.',
            *(
                f"At {name} ({faces(one.faces)}): {count(one.hits, 'hit')}."
                for name, one in zip(names, pull.volleys, strict=True)
            ),
            *_told(play.events),
            *stray_shot(dice),
            *self._fear(),
        ]
        return Card(lines, buttons=self._onward(hits, is_jammed=bool(shooter.gun and shooter.gun.jammed)))

    def _fear(self) -> list[str]:
        if self.weapon is not Weapon.GATLING:
            return []
        near = inches(gunfire.FEAR().citizens_within)
        return [f"Citizens within {near} of the swept ground lose their nerve. Others inside it test theirs."]

    def _onward(self, hits: list[int], *, is_jammed: bool) -> list[Button]:
        rolls: list[tuple[str, Aid]] = [
            (f"Wounds for {count(number, 'hit')}", GunWounds(number, self.weapon is Weapon.SHARPSHOOTER))
            for number in sorted(set(hits) - {0})[:_MOST_WOUND_BUTTONS]
        ]
        if self.weapon is Weapon.GATLING:
            rolls.append(("Nerve of a Gunman inside it", NerveRoll(Class.GUNMAN, 0, 0, is_swept=True)))
        return lead_on(*rolls, *([("Fix the gun", GunRepair())] if is_jammed else []))


class GunWounds(Aid):
    title = "Wounds"
    asks = {"hits": ("How many hits", 1, 12)}

    hits: int
    is_sharpshooter: bool = False

    def card(self, dice: Dice) -> Card:
        taken = []
        for _ in range(self.hits):
            taken.append(roll_hit(dice, location=location_shift(Weapon.SHARPSHOOTER) if self.is_sharpshooter else 0))
            if taken[-1].effect is Effect.DEAD:
                return Card(["Dead", *(f"{capital(words.hit(hit, ''))}." for hit in taken)])
        severities = [hit.effect.severity for hit in taken]
        light, serious = severities.count(Severity.FLESH), severities.count(Severity.SERIOUS)
        lines = [capital("; ".join(f"{hit.effect} ({hit.location})" for hit in taken))]
        lines += [f"{capital(words.hit(hit, ''))}." for hit in taken]
        if any(hit.effect.knocks_out for hit in taken):
            return Card([*lines, f"He comes round on a {WOUNDS().wakes_on}, rolled on his card."])
        lines += ["He must recover before he does anything else."] if light or serious else []
        if not serious:
            return Card(lines)
        tests = [(f"Nerve of a {words.rank(rank)}", NerveRoll(rank, light, serious)) for rank in Class]
        return Card([*lines, "A serious wound tests his nerve."], buttons=lead_on(*tests))


class NerveRoll(Aid):
    title = "Nerve"
    asks = _WOUNDS

    rank: int
    light: int
    serious: int
    is_swept: bool = False

    def card(self, dice: Dice) -> Card:
        if self.is_swept and self.rank == Class.CITIZEN:
            return Card(["Loses his nerve", "A Citizen has no test against a Gatling."])
        man = _man(f"a {words.rank(self.rank)}", self.rank, self.light, self.serious)
        rolled = harm.roll_nerve(_sketch(dice), man)
        working = f"{capital(man.name)} with {words.wounds(man.wounds)}: {faces(rolled) or 'no dice'}. Any 6 passes."
        if 6 in rolled:
            return Card(["Stands firm", working])
        if self.is_swept:
            return Card(["Makes for cover", working, "He spends his next action ducking back, or running for cover."])
        return Card(["Loses his nerve", working, "He runs for the nearest edge, or gives up if he cannot."])


class BrawlRoll(Aid):
    title = "A brawl"

    rank: int
    light: int
    serious: int
    enemy_rank: int
    enemy_light: int
    enemy_serious: int

    def card(self, dice: Dice) -> Card:
        play = _sketch(dice)
        attacker = _man("the attacker", self.rank, self.light, self.serious)
        harm.brawl(play, attacker, _man("the defender", self.enemy_rank, self.enemy_light, self.enemy_serious))
        brawled = next(event for event in play.events if isinstance(event, events.Brawled))
        margin = brawled.faces.count(6) - brawled.against.count(6)
        outcome = f"The {'attacker' if margin > 0 else 'defender'} lands {count(abs(margin), 'blow')}"
        return Card([outcome if margin else "No blow lands", *_told(play.events)])


class GunRepair(Aid):
    title = "Fix the gun"

    def card(self, dice: Dice) -> Card:
        play, gunner = _sketch(dice), _man("the gunner")
        gunner.guns = [Gun(Weapon.GATLING, jammed=True)]
        gunfire.fix(play, gunner)
        fixed = next(event for event in play.events if isinstance(event, events.FixedGun))
        again = lead_on(("Fix it, with another action", self)) if gunner.gun and gunner.gun.jammed else []
        return Card([capital(fixed.result), *_told(play.events)], buttons=again)


class DynamiteThrow(Aid):
    title = "Throwing dynamite"

    range: float

    def card(self, dice: Dice) -> Card:
        return self.card_of(dynamite.roll_flight(dice))

    def card_of(self, flight: dynamite.Flight) -> Card:
        rings = dynamite.DYNAMITE().rings
        lines = [
            f"It {landing(flight, self.range)}",
            f"It can fly {inches(flight.reach)}, and the mark is {inches(self.range)} away.",
            "Add its card to the deck. When that is drawn, roll the blast for each figure near it.",
        ]
        return Card(
            lines, buttons=lead_on(*((f"Blast within {inches(ring)}", DynamiteBlast(ring)) for ring in rings[:5]))
        )


class DynamiteBlast(Aid):
    title = "The blast"

    range: float

    def card(self, dice: Dice) -> Card:
        blasted, values = dynamite.roll_blast(dice, "him", self.range), dynamite.DYNAMITE()
        if not blasted.faces:
            return Card(["0 hits", f"The blast does not reach {inches(self.range)}."])
        lines = [
            count(blasted.hits, "hit"),
            f"At {inches(self.range)}: {faces(blasted.faces)}, hitting on {values.hits_on}+.",
            small("A rider checks control, and any herd stampedes. /stampede roll has those, and a building’s fire."),
        ]
        wounds = (f"Wounds for {count(blasted.hits, 'hit')}", GunWounds(blasted.hits))
        return Card(lines, buttons=lead_on(wounds) if blasted.hits else ())
