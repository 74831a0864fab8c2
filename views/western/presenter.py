"""What the panel says about a game in the West."""

from collections.abc import Sequence

from rules.core.decisions import Decision, Option
from rules.core.events import Event
from rules.core.geometry import compass
from rules.core.play import TURN_LIMIT
from rules.western import drive, lead_animal, outfit, pools, stampede
from rules.western.arms import BUDGET
from rules.western.figures import TOWN, Figure
from rules.western.herds import Herd
from rules.western.lead_animal import PickLeader
from rules.western.state import West
from rules.western.turns import Act, Drive
from views.card import Button
from views.map.scene import Scene
from views.presenter import Label, ScenarioPresenter
from views.text import capital, count, inches, listed, money
from views.western import hold_up, labels, scene, summary, words
from views.western.briefing import briefing, deck_lines, goal

_MENUS = {
    "shoot": "Shoot…",
    "go": "Go to…",
    "other": "Other actions…",
    "card": "Use the card for someone else…",
    "break-off": "Break off…",
    "hand": "Arm…",
    "buy": "Buy instead…",
}
_FATES = {"fleeing": "running away", "surrendered": "gave up", "removed": "taken off by a GM"}
_PLANS = {
    "advance": "advancing",
    "head off": "heading off the herd",
    "place": "on his way",
    "doctor": "going for treatment",
    "carry": "carrying a friend",
    "wagon": "in a wagon",
}


class WesternPresenter(ScenarioPresenter[West]):
    kind = "western"

    def status(self, view: West) -> list[str]:
        sides = " · ".join(
            f"{capital(seat.side)} {len(view.standing(seat.side))} of {len(view.men(seat.side))}" for seat in view.seats
        )
        herds = [_herd(view, herd) for herd in view.live_herds if not herd.is_team or herd.mood == "stampeding"]
        return [*briefing(view), f"Standing: {sides}", *herds, *hold_up.status(view), *deck_lines(view)]

    def tips(self, view: West) -> list[str]:
        step = view.step
        if isinstance(step, Act) and lead_animal.candidates(view, step.seat):
            return [*goal(view), "You started the stampede: until it runs, Other actions picks its leader for free."]
        return goal(view)

    def prompt(self, view: West, decision: Decision) -> str:
        step = view.step
        if isinstance(step, Drive):
            men = listed(man.label for man in drive.drovers(view, view.herd(step.herd)))
            return f"the herd is yours to move, with {men}."
        if isinstance(step, outfit.Outfit):
            return _outfit_prompt(view, step)
        if isinstance(step, PickLeader):
            return "which steer leads? The rest follow its line."
        assert isinstance(step, Act)
        figure = view.figure(step.figure)
        if start := step.first_point:
            width = inches(pools.sweep_width(figure.at.distance(start)))
            return f"{figure.title} sweeps {width} from {start.square}. Toward which square?"
        question = (
            f"spend a card on an extra action for {figure.title}?" if step.extra else f"what does {figure.title} do?"
        )
        return f"{question} {describe(view, figure)}."

    def label(self, view: West, option: Option) -> Label:
        return labels.label(view, option)

    def menu(self, name: str) -> str:
        return _MENUS[name]

    def scene(self, view: West) -> Scene:
        return scene.scene(view)

    def roster(self, view: West) -> list[str]:
        lines = []
        for figure in view.figures:
            where = f" at {figure.at.square}" if figure.on_table else ""
            lines.append(f"{figure.title}{where}: {describe(view, figure, in_full=True)}")
        return lines

    def summarise(self, told: Sequence[Event]) -> list[Event]:
        return summary.summarise(told)

    def result(self, view: West) -> list[str]:
        assert view.outcome
        name, winners = view.outcome.name, view.outcome.winners
        if name.endswith("drive it off"):
            verdict = f"The {winners[0]} drive the herd off the table, and win."
        elif name.endswith("bring it home"):
            verdict = f"The {winners[0]} bring the strongbox home, and win."
        elif name == "the stage gets through":
            verdict = f"The stage gets through with its strongbox, and the {winners[0]} win."
        elif winners:
            verdict = f"The {winners[0]} are the last side standing, and win."
        elif name == "herd lost":
            verdict = "The herd is gone, and nobody has it: a draw."
        elif view.turn >= (view.turn_limit or TURN_LIMIT):
            verdict = "Time is up, and nobody has won: a draw."
        else:
            is_quiet = any(view.standing(seat.side) for seat in view.seats)
            verdict = "Nobody will force the fight: a draw." if is_quiet else "Nobody is left standing: a draw."
        sides = [*(seat.side for seat in view.seats), TOWN]
        return [verdict, *filter(None, (losses(view, side) for side in sides))]

    def onward(self, view: West, game_id: int, seat: str) -> list[Button]:
        buttons = [Button("Play again", "game.again", (game_id,), "primary")]
        side = view.side_of(seat)
        living = [man for man in view.figures if man.leader and man.side == side and man.fate != "dead"]
        if side not in view.brought:
            return buttons
        if living:
            buttons.append(Button("General store", "gunfighter.store"))
        if any(man.wounds for man in living):
            buttons.append(Button("See a doctor", "gunfighter.surgery"))
        return buttons


def _outfit_prompt(view: West, step: outfit.Outfit) -> str:
    stake = money(BUDGET().stake)
    if step.hand is not None:
        hand = view.figure(step.hand)
        return f"{hand.title} has {words.weapons(outfit.kit_of(hand))}. What does he buy instead with his {stake}?"
    hands = (f"{hand.label} has {words.weapons(outfit.kit_of(hand))}" for hand in outfit.hands_to_arm(view, step.seat))
    return f"each hired hand has {stake} to arm himself with. {'; '.join(hands)}."


def _herd(view: West, herd: Herd) -> str:
    name, way = f"{capital(herd.name)} ({len(herd.animals)})", compass(herd.bearing)
    if herd.mood == "driven":
        left = inches(drive.to_edge(view, herd, herd.side))
        return f"{name}: the {herd.side} have it, {left} to go. {drive.men_needed(herd)} men in front can rustle it"
    if herd.mood == "stampeding":
        return f"{name}: stampeding {way} from {view.board.clamp(herd.leader.at).square}"
    state = f"loose, drifting {way}" if herd.mood == "loose" else "calm"
    if view.edges and drive.can_be_driven(herd):
        return f"{name}: {state}. {drive.men_needed(herd)} men in front of it can take it"
    return f"{name}: {state}. A shot within {inches(stampede.SPOOK().far)} may start a stampede"


def describe(view: West, figure: Figure, *, in_full: bool = False) -> str:
    if figure.fate not in ("", "fleeing"):
        return _FATES.get(figure.fate, figure.fate)
    guns = [
        words.weapon(gun.kind) + (" (jammed)" if gun.jammed else " (empty)" if gun.loading else "")
        for gun in (figure.guns if in_full else filter(None, [figure.gun]))
    ]
    states = {
        "no gun in hand": figure.gun is None and figure.side != TOWN,
        count(figure.sticks, "stick") + " of dynamite": figure.sticks,
        words.wounds(figure.wounds): figure.wounds,
        "carrying the strongbox": figure.has_box,
        "mounted": figure.mounted,
        "knocked out" if figure.out else "knocked down" if figure.down else "prone": figure.prone,
        "caught in the stampede": view.is_in_stampede(figure.at),
        "must recover": figure.shaken or figure.ducked,
        "running away": figure.fate,
        "with the drive": view.is_droving(figure),
        f"loses {count(figure.delay, 'turn')}": figure.delay,
        _PLANS[figure.plan.errand] if figure.plan else "": figure.plan,
    }
    return ", ".join([words.rank(figure.rank), *guns, *(words for words, holds in states.items() if holds)])


def losses(view: West, side: str) -> str:
    men = view.men(side)
    dead = [man.name for man in men if man.fate == "dead"]
    hurt = sum(man.fate != "dead" and (man.is_wounded or man.out) for man in men)
    ran = sum(man.fate in ("fleeing", "fled", "surrendered") for man in men)
    parts = [f"{listed(dead)} dead"] if dead else []
    if hurt:
        parts.append(f"{hurt} hurt")
    if ran:
        parts.append(f"{ran} ran or gave up")
    if side == TOWN:
        return f"Townsfolk: {'; '.join(parts)}." if parts else ""
    return f"{capital(side)}: {'; '.join(parts) or 'no losses'}."
