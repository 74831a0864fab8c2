"""How things stand, and the closing report."""

from collections import Counter

from rules.reaction.figures import Figure, Status
from rules.reaction.weapons import Gun
from rules.riot import verdict
from rules.riot.march import chance_of_breaking
from rules.riot.mob import Mob
from rules.riot.scenario import SpecialRule
from rules.riot.sides import FIREMEN, GANGER, LOCALS, MOB, POLICE, ZOMBIES
from rules.riot.state import Riot
from rules.riot.temper import chance_of_breaking_when_active, mood_of
from rules.riot.values import Arm
from views.reaction.presenter import tally
from views.reaction.tokens import condition, roster_line
from views.riot import gate_report
from views.riot.labels import gear_words
from views.riot.wording import MOOD_NAMES
from views.text import capital, count, inches, listed, percent

_VERDICTS = {
    verdict.WENT_HOME: "The police win: the mob went home without a riot.",
    verdict.BROKEN: "The police win: the mob is broken, and nobody died.",
    verdict.BLOODY: "The police win: the mob is broken, but lives were lost.",
    verdict.GOT_THROUGH: "The police lose: the mob is out of the quarantine.",
    verdict.OVERRUN: "The police lose: no officer is left to hold the line.",
    verdict.HELD: "The line held: nobody got past.",
    verdict.GATES_HELD: "The police win: the gates held, and nobody died.",
    verdict.HELD_WITH_DEATHS: "The police win: the gates held, but lives were lost.",
    verdict.TOO_MANY: "The police lose: too many got through, and the city’s patience is gone.",
    verdict.RELIEVED: "The police lose: the city will bear no more of their force, and they are relieved.",
}
_FORCE = {
    (True, True): "Justifiable force, after being attacked",
    (True, False): "Unprovoked force",
    (False, True): "Deadly force, after being attacked",
    (False, False): "Deadly force, unprovoked",
}
"""The heading for a use of force, by whether the victim lived and whether his side had attacked first."""


def briefing(view: Riot) -> list[str]:
    return [*(gate_report.goal(view) if view.siege else [_goal(view)]), _equipment(view)]


def _goal(view: Riot) -> str:
    if view.on_watch:
        goal = "Let nobody, living or dead, leave by the exit before dawn."
        if view.setting.has(SpecialRule.GUNFIRE_DRAWS_ZOMBIES):
            goal += " Gunfire draws zombies."
    else:
        mob = f"{MOOD_NAMES[view.mood]} mob of {view.mob_size}"
        goal = f"Break the {mob} before it reaches the exit, with as little force as you can."
        goal += f" Expect it from the {view.street.main_entry.edge}."
    return goal


def _equipment(view: Riot) -> str:
    """Name the gear that most officers wear, and then those who differ."""
    kits: dict[str, list[str]] = {}
    for officer in view.fighters(POLICE):
        shotgun = ", with a shotgun" if officer.weapon == Gun.SHOTGUN else ""
        kits.setdefault(gear_words(view.gear_of(officer)) + shotgun, []).append(officer.name)
    usual = max(kits, key=lambda kit: len(kits[kit]), default="none")
    gear = "; ".join([usual, *(f"{listed(names)}: {kit}" for kit, names in kits.items() if kit != usual)])
    gunner = "nobody" if view.gunner is None else view.figure(view.gunner).name
    return f"Gear: {gear}" + ("" if view.on_watch else f" · tear gas: {gunner}")


def riot_status(view: Riot, mob: Mob) -> list[str]:
    members = view.fighters(MOB)
    facts = [
        f"Mob Rep {mob.rep}, {MOOD_NAMES[mood_of(mob.rep)]}",
        f"{len(members)} strong",
        count(mob.agitators, "agitator") if mob.agitators else "",
        "a sniper" if mob.sniper else "",
        f"{inches(min(view.street.to_exit(member.at) for member in members))} from the exit" if members else "",
    ]
    if mob.rioting:
        odds = f"It breaks at Rep 0, or when outnumbered: {percent(chance_of_breaking(view))} this turn."
    else:
        odds = f"No riot yet: whenever it acts, {percent(chance_of_breaking_when_active(mob.rep))} that it goes home."
    gas = f"{count(view.rounds, 'round')} of gas" if view.rounds else "no gas"
    return [_dotted(facts), odds, _dotted([f"Police: {tally(view, POLICE)}", gas, *hazards(view)])]


def watch_status(view: Riot) -> list[str]:
    assert view.shift is not None
    street = [_named(one) for side in (LOCALS, GANGER) for one in view.fighters(side)]
    fires = [f"{view.street.buildings[index].name} is burning" for index in view.shift.burning]
    return [
        _dotted(
            [
                f"Got past: {len(view.shift.past)}",
                f"turned back: {view.shift.turned_back}",
                f"arrests: {view.arrests()}",
            ]
        ),
        _dotted([f"Police: {tally(view, POLICE)}", *hazards(view), *fires]),
        *(
            ["The district is seething over the fire and your work: a riot may break out."]
            if view.is_seething()
            else []
        ),
        *([f"In the street: {listed(street)}"] if street else []),
    ]


def _named(figure: Figure) -> str:
    return figure.name if figure.name[-1].isdigit() else f"{figure.name} ({figure.label})"


def hazards(view: Riot) -> list[str]:
    zombies = len(view.fighters(ZOMBIES))
    dark = "" if view.sight_limit is None else f"lights out: sight {inches(view.sight_limit)}"
    return [count(zombies, "zombie") if zombies else "", dark]


def _dotted(facts: list[str]) -> str:
    return " · ".join(filter(None, facts))


def closing(view: Riot) -> list[str]:
    assert view.outcome is not None
    past = len(view.shift.past) if view.shift else 0
    first = f"The watch is over: {past} got past." if view.outcome == verdict.LEAKED else _VERDICTS.get(view.outcome)
    lines = [first or "A draw: the stand-off drags on."]
    if view.outcome == verdict.WENT_HOME and view.mood_earned:
        lines.append("This one lost its nerve, but the district is still sealed. The next will be angrier.")
    if view.siege:
        lines += gate_report.reckoning(view)
    if view.shift and view.broke_out:
        lines.append(f"Before the outbreak, {past or 'nobody'} got past the watch.")
    destroyed = sum(zombie.is_down for zombie in view.everyone(ZOMBIES))
    zombies = f"zombies destroyed: {destroyed}" if destroyed else ""
    lines.append(_dotted([f"Arrests: {view.arrests() or 'none'}", zombies]))
    lines.append(f"Injuries: {_injuries(view)}")
    if view.used_gas:
        lines.append("The police used tear gas.")
    if view.people_harmed():
        lines += _force(view) or ["The police injured nobody."]
    return lines


def _injuries(view: Riot) -> str:
    names = {POLICE: "police", FIREMEN: "firemen"}
    tallies: dict[str, Counter[str]] = {}
    for harm in view.people_harmed():
        who = names.get(view.figure(harm.victim).side, "civilians")
        tallies.setdefault(who, Counter())["dead" if harm.result is Status.DEAD else "hurt"] += 1
    parts = [f"{who} {listed(f'{n} {word}' for word, n in counts.items())}" for who, counts in tallies.items()]
    return _dotted(parts) or "none"


def _force(view: Riot) -> list[str]:
    kinds: dict[tuple[bool, bool], dict[str, list[str]]] = {}
    for use in view.uses_of_force():
        assert use.by is not None
        by_officer = kinds.setdefault((use.result is not Status.DEAD, use.provoked), {})
        by_officer.setdefault(view.figure(use.by).name, []).append(view.figure(use.victim).name)
    return [
        f"{_FORCE[spared, provoked]}: "
        + "; ".join(f"{officer} {'hurt' if spared else 'killed'} {listed(names)}" for officer, names in uses.items())
        + "."
        for (spared, provoked), uses in sorted(kinds.items())
    ]


def roster(view: Riot) -> list[str]:
    lines = []
    for one in view.figures:
        if one.side == POLICE:
            kit = gear_words(view.gear_of(one))
            if one.id == view.gunner:
                kit += "; the gas launcher"
            lines.append(f"{roster_line(one)}; {kit}")
        elif one.on_table:
            gassed = "gassed" if one.id in view.gassed else ""
            facts = [f"Rep {one.rep}", _holds(one), one.at.square, condition(one), gassed]
            lines.append(f"{one.label} {capital(one.name)}: {', '.join(filter(None, facts))}")
    return lines


def _holds(figure: Figure) -> str:
    return figure.weapon or (Arm.CLUB if figure.melee else "")
