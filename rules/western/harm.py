"""Applies hits to figures and animals, and runs nerve tests and brawls."""

from math import comb
from typing import Literal

from rules.core.rulebook import Values
from rules.core.values import Modifier, RuleValues
from rules.western import stampede
from rules.western.events import BadlyHurt, Brawled, HerdChanged, Hurt, LostNerve, NerveTest
from rules.western.figures import TOWN, Class, Figure
from rules.western.herds import Animal
from rules.western.state import Body, Carcass, Horse, West, WestPlay
from rules.western.values import DiceCount
from rules.western.wounds import BLOW, Effect, Hit, Severity, Wound, count_wounds, roll_knock


class _ByClass(RuleValues, frozen=True):
    citizen: DiceCount
    gunman: DiceCount
    shootist: DiceCount
    legend: DiceCount


class _Nerve(RuleValues, frozen=True):
    dice: _ByClass
    least_losses: DiceCount
    flesh_wound: Modifier
    serious_wound: Modifier


_NERVE = Values("western.nerve", _Nerve)


def nerve_dice(figure: Figure) -> int:
    nerve = _NERVE()
    dice: int = getattr(nerve.dice, figure.rank.name.lower())
    dice += nerve.flesh_wound * count_wounds(figure.wounds, Severity.FLESH)
    return min(20, max(0, dice + nerve.serious_wound * count_wounds(figure.wounds, Severity.SERIOUS)))


def has_lost_half(state: West, side: str) -> bool:
    """Say whether a side has lost enough men to test its nerve."""
    men, standing = len(state.men(side)), len(state.standing(side))
    return men - standing >= max(standing, _NERVE().least_losses)


def roll_nerve(play: WestPlay, figure: Figure) -> tuple[int, ...]:
    if number := nerve_dice(figure):
        play.dice.explain(f"The nerve of {figure.title} is {number}d6, and only 6s count.")
    with play.dice.rolled_by(figure.side):
        return play.dice.roll(number, rule="western.nerve")


def check_nerve(play: WestPlay, figure: Figure, cause: Literal["wound", "losses"]) -> None:
    faces = roll_nerve(play, figure)
    if 6 in faces:
        play.tell(NerveTest(figure.title, cause, faces))
    else:
        lose_nerve(play, figure, cause, faces)


def lose_nerve(
    play: WestPlay,
    figure: Figure,
    cause: Literal["wound", "losses", "gatling", "choice"],
    faces: tuple[int, ...] | None = None,
) -> None:
    figure.fate = "fleeing" if figure.can_walk or figure.mounted else "surrendered"
    figure.plan, figure.aim, figure.shaken, figure.ducked = None, None, False, False
    play.tell(LostNerve(figure.title, cause, figure.fate, faces))


def unhorse(state: West, figure: Figure) -> None:
    if figure.mounted:
        figure.mounted, figure.prone = False, not figure.can_walk
        at = state.board.free_spot(figure.at.step(figure.facing + 90, 1.3), [figure.at], state.props)
        state.horses.append(Horse(state.new_id(), at, figure.facing))


def knock_down(state: West, figure: Figure) -> None:
    unhorse(state, figure)
    figure.prone = figure.down = True
    figure.plan = figure.aim = None


def keeps_seat(play: WestPlay, rider: Figure, *, in_stampede: bool = False) -> bool:
    """Check a rider's control of his horse."""
    with play.dice.rolled_by(rider.side):
        check = stampede.control(rider.title, play.dice, citizen=rider.rank is Class.CITIZEN)
    play.tell(check)
    if not check.worked:
        (unhorse if in_stampede else knock_down)(play.state, rider)
    return check.worked


def name_of(state: West, body: Body) -> str:
    if isinstance(body, Figure):
        return body.title
    herd = state.herd_of(body)
    kind = "horse" if herd.is_team else "steer"
    return f"the lead {kind}" if body is herd.leader else f"a {kind}"


def hurt(play: WestPlay, body: Body, hit: Hit, by: Figure | None = None, *, is_shot: bool = False) -> None:
    """Report a hit, and apply it."""
    is_news = isinstance(body, Figure) and hit.effect not in (Effect.NOTHING, Effect.GRAZE)
    play.tell((BadlyHurt if is_news else Hurt)(name_of(play.state, body), hit))
    if isinstance(body, Figure):
        suffer(play, body, hit, by)
    elif hit.effect.fells:
        _fell(play, body, is_shot=is_shot)


def can_be_hit(state: West, body: Body) -> bool:
    """Say whether a figure or animal can still be hurt."""
    if isinstance(body, Figure):
        return body.can_be_hurt
    return any(body in herd.animals for herd in state.live_herds)


def suffer(play: WestPlay, figure: Figure, hit: Hit, by: Figure | None = None) -> None:
    effect = hit.effect
    if effect.severity:
        figure.wounds.append(Wound(effect.severity, hit.location))
    is_wounded = effect.severity in (Severity.FLESH, Severity.SERIOUS)
    if is_wounded:
        figure.shaken, figure.plan, figure.aim = True, None, None
    if effect.fells or not (figure.can_walk or figure.mounted):
        knock_down(play.state, figure)
    figure.out |= effect.knocks_out
    if effect is Effect.DEAD:
        figure.fate = "dead"
    if is_wounded and figure.mounted:
        keeps_seat(play, figure)
    if effect.severity is Severity.SERIOUS and figure.is_standing:
        check_nerve(play, figure, "wound")
    if figure.fate == "fleeing" and not (figure.can_walk or figure.mounted):
        figure.fate = "surrendered"
    if by and figure.side not in (by.side, TOWN) and not figure.is_standing and not figure.is_felled:
        figure.is_felled = True
        by.felled += 1


def _fell(play: WestPlay, animal: Animal, *, is_shot: bool) -> None:
    state = play.state
    herd = state.herd_of(animal)
    was_leader = animal is herd.leader
    herd.animals.remove(animal)
    state.carcasses.append(Carcass(animal.at, animal.bearing, herd.is_team))
    if not herd.animals:
        herd.mood = "gone"
    elif was_leader and is_shot and herd.mood == "stampeding":
        herd.mood, herd.hurried, herd.held = "calm", False, 0
        state.count_happening("stop")
        play.tell(HerdChanged(herd.name, "stopped"))


def brawl_chance(dice: int, against: int) -> float:
    """Return the chance of rolling more 6s than the other man."""

    def exactly(sixes: int, of: int) -> float:
        return comb(of, sixes) * (5 / 6) ** of / 5.0**sixes

    return sum(exactly(mine, dice) * exactly(his, against) for mine in range(dice + 1) for his in range(mine))


def brawl(play: WestPlay, figure: Figure, other: Figure) -> None:
    figure.face(other.at)
    other.face(figure.at)
    faces, against = roll_nerve(play, figure), roll_nerve(play, other)
    margin = faces.count(6) - against.count(6)
    play.tell(Brawled(figure.at, other.at, margin > 0, figure.title, other.title, faces, against))
    # Two men who are too hurt to land a blow could otherwise scuffle for ever.
    if margin:
        play.progress()
    winner, loser = (figure, other) if margin > 0 else (other, figure)
    for _ in range(abs(margin)):
        if loser.can_be_hurt:
            hurt(play, loser, roll_knock(play.dice, BLOW), winner)
