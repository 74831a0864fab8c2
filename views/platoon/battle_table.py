"""A battle's tracker and result form, at a real table."""

from rules.platoon import values
from rules.platoon.scenario import PlatoonScenario
from rules.platoon.state import Unit
from rules.platoon.table import NOBODY, USUAL_NAMES, TableBattle
from rules.platoon.tracker import MANY_AT_ONCE, ROLLS
from rules.platoon.words import SIDES, Phase
from views.card import Field, Item
from views.markup import bold, joined, small
from views.platoon import aids
from views.platoon.terms import phase_name, tenths
from views.platoon.tracker import guidance, roll_name, setting_label
from views.tabletop.presenter import Page, Pick, Press, TablePresenter
from views.text import capital, clip, count, listed

_PHASES = list(Phase)
_MARKS = {
    "fewer": "Take a figure off",
    "more": "Put a figure back",
    "gone": "Wiped out, or destroyed",
    "pinned": "Pinned",
    "steady": "Not pinned",
    "wreck": "Caught in a wreck: roll its saves",
    "clear": "Clear the picks",
}
_FORM_MARKS = ("fewer", "more", "gone", "clear")


def _side_name(game: TableBattle, side: str) -> str:
    name, usual = game.clock.sides[SIDES.index(side)], USUAL_NAMES[SIDES.index(side)]
    return name if name == usual else f"{name} ({usual})"


def _condition(unit: Unit) -> str:
    if not unit.figures:
        return "lost"
    strength = "running" if unit.is_vehicle else f"{count(unit.figures, 'figure')}, {unit.quality}"
    return f"{strength}, pinned" if unit.pinned else strength


def _forces(game: TableBattle) -> list[str]:
    battle, lines = game.battle, list[str]()
    for side in SIDES:
        units = [unit for unit in battle.units if unit.side == side]
        left = [one.label if one.is_vehicle else f"{one.label} ({one.figures})" for one in units if one.figures]
        pinned = listed(one.label for one in units if one.pinned)
        parts = [", ".join(left) or "Nothing is left", *([f"Pinned: {pinned}"] if pinned else [])]
        if lost := battle.lost(side):
            parts.append(f"Lost {lost} of {battle.strength(side)}, and withdraws at {battle.breaking_point(side)}")
        lines.append(joined(bold(_side_name(game, side)), f" {'. '.join(parts)}."))
    return lines


def _owed(game: TableBattle) -> list[str]:
    owed = [
        f"{unit.name} is lost"
        if unit.doomed >= unit.figures
        else f"{unit.name} loses {count(unit.doomed, 'figure')}{'' if unit.pinned else ' and checks morale'}"
        for unit in game.doomed
    ]
    owed += [f"{game.battle.units[id].name} rolls to recover" for id in game.rallying]
    return [joined(bold("Owed in this phase"), f" {'; '.join(owed)}.")] if owed else []


def _victory(game: TableBattle) -> str:
    scenario, rules = PlatoonScenario.named(game.battle.scenario), values.SCENARIOS()
    if scenario.special_rules:
        return scenario.briefing
    return (
        f"To win, end turn {game.battle.last_turn} with unpinned infantry within {tenths(rules.objective_radius)} of "
        f"the objective, alone or {rules.outnumber_by} to 1 up."
    )


def _advice(game: TableBattle) -> list[str]:
    clock = game.clock
    if game.is_at_the_end:
        return [bold("This is the last turn. After any melee, say who has won."), _victory(game)]
    if (clock.turn, clock.phase) == (1, Phase.INITIATIVE):
        return [f"{game.battle.title}. {_victory(game)}"]
    if clock.phase is Phase.MELEE and not game.foes:
        return [small("Pick a stand of each side, and the tracker keeps the loser’s losses.")]
    lacks_target = game.is_shooting and not game.target
    return [small("Pick the target, and the tracker keeps its losses.")] if lacks_target else []


def _presses(game: TableBattle) -> list[Press]:
    phase = game.clock.phase
    following = "Next turn" if phase is Phase.MELEE else f"Next: {phase_name(_PHASES[_PHASES.index(phase) + 1])}"
    onward = Press(following, "step", (1,), rolls=phase is Phase.MELEE)
    presses = [onward if game.is_at_the_end else onward._replace(style="primary")]
    for roll in ROLLS[phase]:
        is_owed = roll == "check" and bool(game.doomed)
        label = "Losses and morale" if is_owed else roll_name(roll, phase)
        presses.append(Press(label, "roll", (roll,), rolls=not is_owed, style="success"))
    if game.is_at_the_end:
        presses += [
            Press(clip(text, 40), "decide", (key,), style="primary", starts_row=key == SIDES[0])
            for key, text in _endings(game).items()
        ]
    return presses


def _endings(game: TableBattle) -> dict[str, str]:
    return {side: f"Winner: {name}" for side, name in zip(SIDES, game.clock.sides, strict=True)} | {NOBODY: "A draw"}


def _unit_picks(game: TableBattle, marks: tuple[str, ...]) -> list[Pick]:
    picks = [
        Pick(
            "Pick stands…",
            "pick",
            [Item(f"{unit.id}", unit.name, capital(_condition(unit)), unit.id in game.picked) for unit in units],
            (number,),
            1 if game.is_shooting else len(units),
        )
        for number, units in enumerate(game.lists())
    ]
    items = [Item(mark, _MARKS[mark]) for mark in marks]
    return [*picks, Pick("Mark them…", "mark", items)] if game.picked else picks


def _setting_picks(game: TableBattle) -> list[Pick]:
    clock, picks = game.clock, []
    for name, allowed in game.settings().items():
        if len(allowed) > 1 or not game.target:
            items = [Item(one, setting_label(clock, name, one), chosen=one in clock.chosen(name)) for one in allowed]
            most = len(items) if name in MANY_AT_ONCE else 1
            picks.append(Pick(capital(name.replace("-", " ")), "set", items, (name,), most))
    return picks


class BattleTable(TablePresenter[TableBattle]):
    game_type = TableBattle

    def tracker(self, game: TableBattle) -> Page:
        clock = game.clock
        if game.battle.outcome:
            return Page(self.verdict(game), is_over=True)
        lines = [f"Turn {clock.turn} · {phase_name(clock.phase)}", *guidance(clock)]
        if game.last and (result := game.last.result(clock.sides)):
            outcome, *working = aids.lines(result)
            lines += [bold(f"Roll {clock.rolls_made}: {outcome}"), *working]
        track = " → ".join(phase_name(one).upper() if one is clock.phase else phase_name(one) for one in _PHASES)
        lines += [*_owed(game), *_forces(game), *_advice(game), small(track)]
        picks = [*_setting_picks(game), *_unit_picks(game, tuple(_MARKS))]
        return Page(lines, _presses(game), picks)

    def form(self, game: TableBattle) -> Page:
        battle, endings = game.battle, _endings(game)
        fields = [
            Field(side, clip(f"Stands lost by {name}", 45), str(battle.lost(side)), 2)
            for side, name in zip(SIDES, game.clock.sides, strict=True)
        ]
        losses = Press("Losses", "losses", fields=[*fields, Field("turn", "The last turn", str(battle.turn), 3)])
        winner = Pick("Who won?", "winner", [Item(key, text, "", key == game.winner) for key, text in endings.items()])
        lines = [
            "The result of the battle",
            f"{endings.get(game.winner, 'Pick who won')}. {battle.title} ended in turn {battle.turn}.",
            *_forces(game),
            small("Losses takes a count for each side. To say which stands they were, pick them."),
        ]
        return Page(lines, [losses], [winner, *_unit_picks(game, _FORM_MARKS)])

    def verdict(self, game: TableBattle) -> list[str]:
        battle = game.battle
        winners = battle.outcome.winners if battle.outcome else ()
        losses = (f"{name} {battle.lost(side)}" for side, name in zip(SIDES, game.clock.sides, strict=True))
        return [
            _endings(game)[winners[0] if winners else NOBODY],
            f"Stands lost by turn {battle.turn}: {listed(losses)}.",
        ]
