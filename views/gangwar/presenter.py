"""The five scenarios on the panel."""

from collections.abc import Sequence

from rules.core.decisions import Decision, Option
from rules.core.events import Event
from rules.gangwar.armoury import name_of
from rules.gangwar.bottle import bottle_chance, is_shaken
from rules.gangwar.ending import killer
from rules.gangwar.report import ScenarioName
from rules.gangwar.state import CIVILIAN, GUN, Band, Fighter, Status, War
from views.card import Button
from views.gangwar import labels, table
from views.gangwar.looks import LOOKS, TITLES, named, short
from views.gangwar.sheet import numbers
from views.gangwar.wording import fold_shots
from views.map.scene import Scene
from views.presenter import Label, Presenter
from views.text import capital, count, inches, listed, percent

_HALVES = "Each gang acts in two halves, quick and slow, in an order that is rolled every round."
_HITS = "A hit pins a fighter for a turn. A wound may leave him down, with a chance to get up, or out."


class WarPresenter(Presenter[War]):
    game: ScenarioName

    def __init_subclass__(cls) -> None:
        cls.title, cls.command = TITLES[cls.game], f"/gangwar start scenario:{cls.game}"

    def heading(self, view: War) -> str:
        return f"{self.title} · round {view.turn}" if view.turn else f"{self.title} · setting up"

    def goal(self, view: War) -> str:
        return "The last gang left wins."

    def status(self, view: War) -> list[str]:
        lines = [self.goal(view) if view.turn else self.blurb, *(_standing(view, band) for band in view.bands)]
        if view.turn == 1:
            lines[1:1] = [_HALVES] * view.split + [_HITS]
        coming = [slot for slot in view.order[view.place + 1 :] if not view.band(slot.gang).bottled]
        if coming and not view.outcome:
            halves = (f"{LOOKS[slot.gang].emoji} {slot.half}".removesuffix(" whole") for slot in coming)
            lines.append(f"Still to act: {', '.join(halves)}")
        return lines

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

    def verdict(self, view: War, winners: str) -> str:
        return f"{winners} are the last gang standing."

    def result(self, view: War) -> list[str]:
        assert view.outcome
        winners = listed(named(view.band(side)) for side in view.outcome.winners)
        verdict = "A draw: nobody holds the field." if view.outcome.name == "draw" else self.verdict(view, winners)
        return [verdict, *(_losses(view, band) for band in view.bands)]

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
        return f"{name}: {count(len(fighters), 'fighter')}, rating {band.rating:,}"
    if band.bottled:
        return f"{name}: bottled, and gone"
    risk = f", {percent(bottle_chance(war, band.id))} a round to bottle (flee)" if is_shaken(war, band.id) else ""
    return f"{name}: {sum(fighter.is_up for fighter in fighters)} of {len(fighters)} up{risk}"


def _losses(war: War, band: Band) -> str:
    fighters = war.of(band.id)
    wounds = sum(fighter.tally.wounds + fighter.tally.giant_wounds for fighter in fighters)
    out = sum(fighter.status is Status.OUT for fighter in fighters)
    return f"{named(band)}: dealt {count(wounds, 'wound')}, {out or 'nobody'} out{', beaten' * band.bottled}"


def _roster_line(fighter: Fighter) -> str:
    card = fighter.card
    gear = [name_of(item) + " (empty)" * (item in fighter.empty) for item in (*card.gear, *card.skills)]
    states = [
        f"{fighter.status.value} at {fighter.at.square}" if fighter.is_on_table else fighter.status.value,
        "pinned" * fighter.pinned,
        "in melee" * bool(fighter.locked),
        count(fighter.flesh_wounds, "flesh wound") * bool(fighter.flesh_wounds),
    ]
    rank = name_of(card.kind) if fighter.half == "whole" else f"{fighter.half} {name_of(card.kind)}"
    return (
        f"{named(fighter.who)} ({fighter.label}), {rank}: {', '.join(filter(None, states))} · {numbers(card)} · "
        f"{', '.join(gear) or 'knife'}"
    )


class GiantKillerPresenter(WarPresenter):
    game = "giant-killer"
    blurb = "Gangs race to bring down a famous hired gun, unless one of them takes his side."

    def goal(self, view: War) -> str:
        gun = view.of(GUN)[0]
        if not gun.is_on_table:
            return f"{named(gun.who)} is out, but the defenders fight on."
        state = f"{gun.wounds} of {gun.card.wounds} Wounds left" if gun.is_up else "down, but not yet out"
        return f"{named(gun.who)}, the hunted gun, is at {gun.at.square}: {state}"

    def verdict(self, view: War, winners: str) -> str:
        gun = named(view.of(GUN)[0].who)
        if view.outcome and view.outcome.name == "defence wins":
            return f"{winners} and {gun} see off every hunter." if winners else f"{gun} sees off every gang, alone."
        slayer = killer(view)
        return f"{winners} win: {short(slayer.card.name)} took down {gun}." if slayer else f"{gun} is gone."


class AlliancePresenter(WarPresenter):
    game = "alliance"
    blurb = "Two gangs hold the waterworks against all the others."

    def goal(self, view: War) -> str:
        return "The last side left wins."

    def verdict(self, view: War, winners: str) -> str:
        return f"{winners} {'hold' if view.left[0].defends else 'take'} the waterworks."


class OnTheLamPresenter(WarPresenter):
    game = "on-the-lam"
    blurb = "Drop a thieving apprentice, and carry him and his goods off the table before the other gangs do."

    def goal(self, view: War) -> str:
        assert view.quarry
        if view.carrier_id is not None:
            carrier = view.fighters[view.carrier_id]
            return (
                f"💰 {named(carrier.who)} has the body, {inches(view.board.edge_distance(carrier.at))} from the edge."
            )
        if view.quarry.is_up:
            return f"💰 The apprentice is at {view.quarry.at.square}. Drop him, then carry him off."
        return f"💰 The body lies at {view.quarry.at.square}. Carry it off any edge."

    def verdict(self, view: War, winners: str) -> str:
        if view.outcome and view.outcome.name == "body carried off":
            return f"{winners} get away with the body and the goods."
        return f"{winners} are the last gang standing, and have the goods."


class LossOfGracePresenter(WarPresenter):
    game = "loss-of-grace"
    blurb = "A settlement has lost its protectors, and the last gang standing takes it."

    def verdict(self, view: War, winners: str) -> str:
        return f"{winners} {'take over' if view.left[0].keeps_settlement else 'loot'} the settlement."


class ParkPresenter(WarPresenter):
    game = "park"
    blurb = "A day off turns into a gunfight, with civilians in the way and the heavy weapons left at home."

    def goal(self, view: War) -> str:
        civilians = view.of(CIVILIAN)
        hurt = sum(bool(civilian.hurt_by) for civilian in civilians)
        about = capital(count(sum(civilian.is_up for civilian in civilians), "civilian"))
        return f"The last gang left wins. {about} about, {hurt or 'none'} hurt."

    def verdict(self, view: War, winners: str) -> str:
        mugged = view.left[0].mugged
        return f"{winners} have the park to themselves{', and mug ' + count(mugged, 'civilian') if mugged else ''}."
