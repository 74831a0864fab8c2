"""The stage and its strongbox in words."""

from rules.core.decisions import Order
from rules.western import orders, strongbox
from rules.western.figures import Figure
from rules.western.movement import ACTIONS
from rules.western.state import West
from views.narration import narrate
from views.presenter import Label
from views.text import inches
from views.western.words import needs


def status(view: West) -> list[str]:
    box, stage = view.box, view.stage
    if box is None:
        return []
    if man := view.carrier:
        return [f"The strongbox: {man.title} has it, {inches(man.at.distance(view.homes[man.side]))} from home"]
    if not (stage and box.is_aboard):
        return [f"The strongbox: on the ground at {box.at.square}"]
    left = inches(strongbox.road_left(view, stage))
    if stage.is_halted:
        return [f"The stage: stopped at {box.at.square} with the strongbox aboard, {left} to go"]
    hail = inches(strongbox.HOLD_UP().hail)
    return [f"The stage: rolling at {box.at.square}, {left} to go. A gun within {hail} can stop it"]


def task(view: West, side: str) -> str:
    """Tell a side how it wins."""
    home = view.homes[side].square
    if view.stage and view.stage.guards == side:
        return f"See the stage to the end of its road, or the strongbox to {home}. The last side standing also wins."
    first = "Stop the stage, take its strongbox" if view.stage else "Take the strongbox"
    return f"{first} and carry it to {home}. The last side standing also wins."


def label(view: West, figure: Figure, order: Order) -> Label:
    assert view.box
    away = f"{inches(figure.at.distance(view.box.at))} away"
    if isinstance(order, orders.HailDriver):
        return Label("Stop the stage", "it then stands until a guard whips up the team")
    if isinstance(order, orders.WhipUp):
        return Label("Whip up the team", "the stage rolls again on its next card")
    if isinstance(order, orders.TakeBox):
        slow = f'he then moves {ACTIONS().laden_dice}d6" at most, and drops it if he falls'
        return Label("Break the strongbox loose" if view.box.is_aboard else "Pick up the strongbox", slow)
    if isinstance(order, orders.CarryHome):
        home = view.homes[figure.side]
        return Label("Carry the strongbox home", f"{inches(figure.at.distance(home))} to go")
    if view.is_stage_rolling:
        return Label("Get in front of the stage", away)
    return Label("Make for the stage" if view.box.is_aboard else "Make for the strongbox", away)


def _roll(event: strongbox.Tried) -> str:
    return f"rolled {event.face}, needing {needs(event.needs)}"


@narrate.register
def _rolled(event: strongbox.StageRolled) -> str:
    then = f"with {inches(event.left)} to go" if event.left else "and is through"
    return f"The stage rolls {inches(event.inches)} to {event.to.square}, {then}."


@narrate.register
def _hailed(event: strongbox.HailedDriver) -> str:
    answer = "The driver reins in" if event.worked else "The driver keeps going"
    return f"{event.name} shouts “Stand and deliver!” {answer} ({_roll(event)})."


@narrate.register
def _forced(event: strongbox.ForcedChain) -> str:
    result = (
        "breaks the strongbox loose, and has it" if event.worked else "heaves at the strongbox, but its chain holds"
    )
    return f"{event.name} {result} ({_roll(event)})."


@narrate.register
def _whipped_up(event: strongbox.WhippedUp) -> str:
    return f"{event.name} whips up the team, and the stage is off again."


@narrate.register
def _lifted(event: strongbox.LiftedBox) -> str:
    return f"{event.name} picks up the strongbox."


@narrate.register
def _dropped(event: strongbox.DroppedBox) -> str:
    return f"{event.name} drops the strongbox at {event.at.square}."
