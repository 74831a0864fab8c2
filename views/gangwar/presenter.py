"""A gang war on the panel."""

from collections.abc import Sequence

from rules.core.decisions import Decision, Option
from rules.core.events import Event
from rules.core.scenarios import Scenario
from rules.gangwar import turf
from rules.gangwar.armoury import name_of
from rules.gangwar.bottle import bottle_chance, is_shaken
from rules.gangwar.ending import killer
from rules.gangwar.scenario import SpecialRule
from rules.gangwar.state import CIVILIAN, GUN, Band, Fighter, Status, War
from rules.gangwar.values import TURF
from views.card import Button
from views.gangwar import labels, table
from views.gangwar.looks import LOOKS, named, short
from views.gangwar.sheet import numbers
from views.gangwar.wording import fold_shots
from views.map.scene import Scene
from views.presenter import Label, ScenarioPresenter
from views.text import capital, count, inches, listed, percent

_HALVES = "Each gang acts in two halves, quick and slow, in an order that is rolled every round."
_HITS = "A hit pins a fighter for a turn. A wound may leave him down, with a chance to get up, or out."


class WarPresenter(ScenarioPresenter[War]):
    kind = "gangwar"

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.command = scenario.command or f"/gangwar start scenario:{scenario.name}"

    def heading(self, view: War) -> str:
        return f"{self.title} · round {view.turn}" if view.turn else f"{self.title} · setting up"

    def status(self, view: War) -> list[str]:
        lines = [_goal(view) if view.turn else self.blurb, *(_standing(view, band) for band in view.bands)]
        if view.turn == 1:
            lines[1:1] = [_HALVES, _HITS] if view.split else [_HITS]
        coming = [slot for slot in view.order[view.place + 1 :] if not view.band(slot.gang).bottled]
        if coming and not view.outcome:
            halves = (f"{LOOKS[slot.gang].emoji} {slot.half}".removesuffix(" whole") for slot in coming)
            lines.append(f"Still to act: {', '.join(halves)}")
        return lines

    def tips(self, view: War) -> list[str]:
        if not view.holders or view.turn != 1:
            return []
        return [f"🚩 Outnumber rivals in a green ring to take it. Fall {TURF().gap} behind, and your gang may flee."]

    def prompt(self, view: War, decision: Decision) -> str:
        return labels.prompt(view)

    def label(self, view: War, option: Option) -> Label:
        return labels.label(view, option)

    def menu(self, name: str) -> str:
        return labels.MENUS[name]

    def stance(self, name: str, choice: str) -> Label:
        if choice == "spare":
            return Label("Spare civilians", "unless you pick one as a target")
        return Label("Shoot civilians", "when no enemy is in sight; it earns experience and risks outlawry")

    def scene(self, view: War) -> Scene:
        return table.scene(view)

    def summarise(self, events: Sequence[Event]) -> list[Event]:
        return fold_shots(events)

    def result(self, view: War) -> list[str]:
        return [_verdict(view), *(_losses(view, band) for band in view.bands)]

    def roster(self, view: War) -> list[str]:
        return [_roster_line(fighter) for fighter in view.fighters if fighter.side != CIVILIAN or fighter.is_on_table]

    def afterwards(self, view: War, game_id: int) -> list[Button]:
        return [
            Button("Play again", "game.again", (game_id,), "primary"),
            Button("Trading post", "gang.shop"),
            Button("Who earned what", "gangwar.account", (game_id,)),
        ]


def _standing(war: War, band: Band) -> str:
    name, fighters = named(band) + (" (defending)" if band.defends else ""), war.of(band.id)
    if not war.turn:
        return f"{name}: {count(len(fighters), 'fighter')}, rating {band.rating:,}{', ready' if band.hands_off else ''}"
    if band.bottled:
        return f"{name}: bottled, and gone"
    risk = f", {percent(bottle_chance(war, band.id))} a round to bottle (flee)" if is_shaken(war, band.id) else ""
    if band.rounds_behind and not risk and turf.is_behind(war, band.id):
        risk = ", must take turf"
    held = f", 🚩{turf.held(war, band.id)}" if war.holders else ""
    return f"{name}: {sum(fighter.is_up for fighter in fighters)} of {len(fighters)} up{held}{risk}"


def _losses(war: War, band: Band) -> str:
    fighters = war.of(band.id)
    wounds = sum(fighter.tally.wounds + fighter.tally.giant_wounds for fighter in fighters)
    out = sum(fighter.status is Status.OUT for fighter in fighters)
    line = f"{named(band)}: dealt {count(wounds, 'wound')}, {out or 'nobody'} out"
    return f"{line}, bottled" if band.bottled else line


def _roster_line(fighter: Fighter) -> str:
    card = fighter.card
    gear = [
        f"{name_of(item)} (empty)" if item in fighter.empty else name_of(item) for item in (*card.gear, *card.skills)
    ]
    states = [
        f"{fighter.status.value} at {fighter.at.square}" if fighter.is_on_table else fighter.status.value,
        "pinned" if fighter.pinned else "",
        "on overwatch" if fighter.is_watching else "",
        "hidden" if fighter.posture == "hidden" else "",
        "in melee" if fighter.locked else "",
        count(fighter.flesh_wounds, "flesh wound") if fighter.flesh_wounds else "",
    ]
    rank = name_of(card.kind) if fighter.half == "whole" else f"{fighter.half} {name_of(card.kind)}"
    return (
        f"{named(fighter.who)} ({fighter.label}), {rank}: {', '.join(filter(None, states))} · {numbers(card)} · "
        f"{', '.join(gear) or 'knife'}"
    )


def _goal(war: War) -> str:
    """Say how the game is won, and how near anyone is to winning it."""
    if war.quarry:
        goal = _hunt(war.quarry) if war.quarry.side == GUN else _chase(war, war.quarry)
    else:
        goal = f"The last {'side' if war.has(SpecialRule.ALLIED_DEFENCE) else 'gang'} left wins."
    if not war.has(SpecialRule.CIVILIANS):
        return goal
    hurt = sum(bool(civilian.hurt_by) for civilian in war.of(CIVILIAN))
    about = capital(count(len(war.standing_civilians), "civilian"))
    return f"{goal.removesuffix('.')}. {about} about, {hurt or 'none'} hurt."


def _hunt(gun: Fighter) -> str:
    if not gun.is_on_table:
        return f"{named(gun.who)} is out, but the defenders fight on."
    state = f"{gun.wounds} of {gun.card.wounds} Wounds left" if gun.is_up else "down, but not yet out"
    return f"{named(gun.who)}, the hunted gun, is at {gun.at.square}: {state}"


def _chase(war: War, runaway: Fighter) -> str:
    if war.carrier_id is not None:
        carrier = war.fighters[war.carrier_id]
        return f"💰 {named(carrier.who)} has the body, {inches(war.board.edge_distance(carrier.at))} from the edge."
    if runaway.is_up:
        return f"💰 {capital(runaway.card.name)} is at {runaway.at.square}. Drop him, then carry him off."
    return f"💰 The body lies at {runaway.at.square}. Carry it off any edge."


def _verdict(war: War) -> str:
    assert war.outcome
    outcome, place = war.outcome.name, war.terms.place
    winners = listed(named(war.band(side)) for side in war.outcome.winners)
    if outcome == "draw":
        return "A draw: nobody holds the field."
    if war.has(SpecialRule.HUNTED_GUN):
        gun = named(war.of(GUN)[0].who)
        if outcome == "defence wins":
            return f"{winners} and {gun} see off every hunter." if winners else f"{gun} sees off every gang, alone."
        slayer = killer(war)
        return f"{winners} win: {short(slayer.card.name)} took down {gun}." if slayer else f"{gun} is gone."
    if war.has(SpecialRule.ALLIED_DEFENCE):
        return f"{winners} {'hold' if outcome == 'defenders win' else 'take'} {place}."
    if outcome == "body carried off":
        return f"{winners} get away with the body and the goods."
    if war.has(SpecialRule.RUNAWAY):
        return f"{winners} are the last gang standing, and have the goods."
    winner = war.band(war.outcome.winners[0])
    mugging = f", and mug {count(winner.mugged, 'civilian')}" if winner.mugged else ""
    if war.has(SpecialRule.SETTLEMENT):
        return f"{winners} {'take over' if winner.keeps_settlement else 'loot'} {place}{mugging}."
    if war.has(SpecialRule.CIVILIANS):
        return f"{winners} have {place} to themselves{mugging}."
    return f"{winners} are the last gang standing."
