"""A stampede at a real table, one roll at a time. Each card's buttons lead to the roll that comes next."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rules.core.dice import Dice
from rules.western import stampede
from rules.western.doctorin import Treated
from rules.western.drive import REGAIN
from rules.western.dynamite import DYNAMITE, FIRE
from rules.western.wounds import roll_hit
from views.card import Button, Card, Item, Menu
from views.markup import small
from views.narration import narrate
from views.text import capital, count, faces, inches
from views.western import words
from views.western.fight_wording import treatment_dice, treatment_lines
from views.western.herd_wording import spook_reason, trampling

_ACTION = "stampede.roll"


class _Result(NamedTuple):
    lines: list[str]
    then: Sequence[str] = ()


class Aid(NamedTuple):
    name: str
    menu: str
    roll: Callable[[Dice], _Result]


def _direction(dice: Dice) -> _Result:
    heading = stampede.direction(dice)
    next_step = "Pick a lead animal, add the Stampede card to the deck, and reshuffle."
    return _Result([heading.way, f"Rolled {faces(heading.faces)}.", next_step], ("run", "hurried"))


def _run(dice: Dice, *, hurried: bool) -> _Result:
    rolled = stampede.run_dice(dice, hurried=hurried)
    way = "A wooden fence holds it for a turn, and mortared stone stops it. It goes round buildings."
    return _Result([f"The herd runs {inches(sum(rolled))}", f"Rolled {faces(rolled)}.", way], ("run", "hurried"))


def _dodge(dice: Dice, *, agile: bool) -> _Result:
    check = stampede.dodge("He", dice, agile=agile)
    if check.worked:
        return _Result(["Gets out of the way", narrate(check)])
    return _Result(["Caught in the herd", narrate(check)], ("feet-agile" if agile else "feet",))


def _feet(dice: Dice, *, agile: bool) -> _Result:
    check = stampede.keep_feet("He", dice, agile=agile)
    if check.worked:
        return _Result(["Keeps his feet", narrate(check), "He rolls again each turn that he is inside."])
    return _Result(["Knocked down", narrate(check)], ("trample",))


def _trample(dice: Dice) -> _Result:
    trampled = stampede.trample("He", dice)
    outcome = capital(trampling(trampled))
    rolls = f"A {trampled.face} gives {count(len(trampled.hits), 'Trample roll')}"
    rolled = f"{rolls}: {faces(hit.faces[0] for hit in trampled.hits)}."
    return _Result([outcome, rolled, "Roll again for each turn that the herd is over him."], ("trample",))


def _thrown(check: stampede.Controlled) -> _Result:
    return _Result(["Thrown, and on foot in the herd", narrate(check)], ("feet", "feet-agile"))


def _ride(dice: Dice, *, citizen: bool) -> _Result:
    if not (seat := stampede.control("He", dice, citizen=citizen)).worked:
        return _thrown(seat)
    out = stampede.ride_out("He", 0, dice)
    lines = [
        narrate(seat),
        f"Movement dice: {faces(out.moves)}. To get out: {out.face}, needing {words.needs(out.needs)}.",
    ]
    if out.worked:
        return _Result([f"Rides clear, if the edge is within {inches(sum(out.moves))}", *lines])
    return _Result(["Carried along", *lines], ("ride-citizen" if citizen else "ride",))


def _turn(dice: Dice, *, mounted: bool, citizen: bool = False) -> _Result:
    seat = stampede.control("He", dice, citizen=citizen) if mounted else None
    if seat and not seat.worked:
        return _thrown(seat)
    turn = stampede.turn_herd("He", dice, mounted=mounted)
    outcome = "The herd turns 90°, to the side that he picks" if turn.worked else "The herd runs on"
    return _Result([outcome, *([narrate(seat)] if seat else []), narrate(turn)], ("hurried",))


def _leader(dice: Dice) -> _Result:
    hit = roll_hit(dice)
    line = f"The lead animal is {words.hit(hit, 'the lead steer')}."
    return (
        _Result(["The stampede stops", line]) if hit.effect.fells else _Result(["The herd runs on", line], ("hurried",))
    )


def _wagon(dice: Dice) -> _Result:
    check = stampede.overturn("the wagon", dice)
    return _Result(["Overturned" if check.worked else "Still upright", narrate(check), "A stagecoach never overturns."])


def _stone(dice: Dice) -> _Result:
    check = stampede.push_wall("the herd", dice)
    return _Result(["The wall gives way" if check.worked else "The wall holds", narrate(check)])


def _building(dice: Dice) -> _Result:
    face = dice.d6(rule="western.dynamite")
    note = f"Rolled {face}. A wooden building has {DYNAMITE().building_points} points; stone and adobe take no damage."
    return _Result([f"{count(FIRE[face], 'point')} of damage", note])


def _regain(dice: Dice) -> _Result:
    face, needs = dice.d6(rule="western.regain"), REGAIN().works_on
    outcome = "They have the herd" if face <= needs else "The herd pays no heed"
    return _Result([outcome, f"Rolled {face}, needing {words.needs(needs)}."])


_CAUGHT, _STOP, _WAY = "Someone is caught…", "Turn it or stop it…", "It runs, or meets something…"
AIDS = {
    "direction": Aid("Which way does it run?", "", _direction),
    "run": Aid("The herd runs", _WAY, partial(_run, hurried=False)),
    "hurried": Aid("The herd runs, after more shots", _WAY, partial(_run, hurried=True)),
    "dodge": Aid("Dodge, on foot at the edge", _CAUGHT, partial(_dodge, agile=False)),
    "dodge-agile": Aid("Dodge, as a Legend or other agile man", _CAUGHT, partial(_dodge, agile=True)),
    "feet": Aid("Keep his feet, inside the herd", _CAUGHT, partial(_feet, agile=False)),
    "feet-agile": Aid("Keep his feet, as a Legend or other agile man", _CAUGHT, partial(_feet, agile=True)),
    "trample": Aid("Trample him", _CAUGHT, _trample),
    "ride": Aid("Ride out of the herd", _CAUGHT, partial(_ride, citizen=False)),
    "ride-citizen": Aid("Ride out, as a Citizen", _CAUGHT, partial(_ride, citizen=True)),
    "turn-rider": Aid("Turn it, from the saddle", _STOP, partial(_turn, mounted=True)),
    "turn-citizen": Aid("Turn it, as a mounted Citizen", _STOP, partial(_turn, mounted=True, citizen=True)),
    "turn-foot": Aid("Turn it, on foot", _STOP, partial(_turn, mounted=False)),
    "leader": Aid("Stop it: a shot has hit the lead animal", _STOP, _leader),
    "regain": Aid("Regain a loose herd with noise", _STOP, _regain),
    "wagon": Aid("A wagon beside the herd", _WAY, _wagon),
    "stone": Aid("A wall of piled stone", _WAY, _stone),
    "building": Aid("A wooden building in a dead end", _WAY, _building),
}


def _card(result: _Result) -> Card:
    buttons = [
        Button(AIDS[key].name, _ACTION, (key,), "secondary" if index else "primary")
        for index, key in enumerate(result.then)
    ]
    menus = [
        Menu(menu, f"{_ACTION}-from", (number,), [Item(key, aid.name) for key, aid in AIDS.items() if aid.menu == menu])
        for number, menu in enumerate((_CAUGHT, _STOP, _WAY))
    ]
    own_dice = small("/stampede roll makes any of these with your own dice.")
    return Card(result.lines, footer=[own_dice], buttons=buttons, menus=menus)


def aid_card(key: str, dice: Dice) -> Card:
    return _card(AIDS[key].roll(dice))


def check_card(check: stampede.SpookCheck) -> Card:
    if not check.stampedes:
        return Card(["No stampede", f"{spook_reason(check)}."])
    return _card(_Result(["Stampede!", f"{spook_reason(check)}."], ("direction",)))


def doctorin_card(treated: Treated, *, in_game: bool = True) -> Card:
    rolled = f"The {treated.healer} rolls {treatment_dice(treated)}."
    result = treated.result if in_game else words.lasting(treated.result)
    return Card([result, rolled, *treatment_lines(treated, in_game=in_game)])
