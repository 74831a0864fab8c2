"""The riot and the watch on the generic panel."""

from collections.abc import Sequence

from rules.core.decisions import Decision, Option
from rules.core.events import Event
from rules.riot.briefing import Briefing
from rules.riot.crossing import Detain
from rules.riot.gates.command import Marshal
from rules.riot.gates.lines import gate_of
from rules.riot.state import Riot
from rules.riot.values import WATCH
from views.card import Button
from views.map.scene import Scene
from views.presenter import Label, ScenarioPresenter
from views.reaction.presenter import FightPresenter, crew_of
from views.reaction.wording import they
from views.riot import gate_labels, gate_report, labels, report
from views.riot.risks import risks
from views.riot.scene import scene
from views.riot.summary import fold_frays
from views.riot.wording import MOOD_NAMES

_MENUS = {
    "gear": "Change everyone’s gear…",
    "kit": "Change one officer’s gear…",
    "drive": "Drive to another gate…",
    "crowds": "Gas, or deal with another crowd…",
    "gunner": "Who carries the tear gas?",
    "set-up": "Set up somewhere else…",
    "close-in": "Charge, arrest or carry one…",
    "more": "Other orders…",
    "shoot": "Shoot at… (it may kill)",
}
_STANCES = {
    "in-self-defence": Label(
        "Guns in self-defence", "They answer gunmen who attack; with a shield, only once you have ordered a shot"
    ),
    "only-on-orders": Label("Guns only on orders", "They never shoot unless told to, even under fire"),
    "weapons-free": Label("Weapons free", "They shoot at anyone hostile, even for throwing a bottle"),
}


class RiotPresenter(FightPresenter[Riot], ScenarioPresenter[Riot]):
    kind = "riot"

    def heading(self, view: Riot) -> str:
        title = view.setting.outbreak_title if view.broke_out else self.title
        if isinstance(view.step, Briefing):
            return f"{title} · briefing"
        last = WATCH().turns if view.on_watch else view.setting.dawn if view.siege else None
        return f"{title} · turn {view.turn}" + (f" of {last}" if last else "")

    def status(self, view: Riot) -> list[str]:
        if isinstance(view.step, Briefing):
            return report.briefing(view)
        if view.siege:
            return [*gate_report.status(view), *filter(None, report.hazards(view))]
        if view.mob:
            return report.riot_status(view, view.mob)
        return report.watch_status(view) if view.shift else []

    def prompt(self, view: Riot, decision: Decision) -> str:
        match view.step:
            case Briefing():
                return "your officers are ready as shown. Deploy them, or change something first."
            case Detain(stopped=stopped):
                return f"{view.figure(stopped).name} has stopped. What now?"
            case Marshal() if (crew := crew_of(view)) and (gate := gate_of(view, crew[0])):
                return f"{they([officer.name for officer in crew], 'is', 'are')} at {gate.name}."
        return super().prompt(view, decision)

    def label(self, view: Riot, option: Option) -> Label:
        crew = crew_of(view)
        text, hint = labels.label(view, crew, option) or super().label(view, option)
        warnings = [*gate_labels.costs(view, crew, option.order), *risks(view, crew, option.order)]
        return Label(text, ". ".join(filter(None, [hint, *warnings])))

    def scene(self, view: Riot) -> Scene:
        return scene(view)

    def result(self, view: Riot) -> list[str]:
        return report.closing(view)

    def roster(self, view: Riot) -> list[str]:
        return report.roster(view)

    def summarise(self, events: Sequence[Event]) -> list[Event]:
        return fold_frays(super().summarise(events))

    def afterwards(self, view: Riot, game_id: int) -> list[Button] | None:
        if (mood := view.mood_earned) is None:
            return None
        return [
            Button(f"Face an {MOOD_NAMES[mood]} mob", "riot.angrier", (game_id,), "primary"),
            Button("Play again", "game.again", (game_id,)),
        ]

    def menu(self, name: str) -> str:
        return _MENUS.get(name) or super().menu(name)

    def stance(self, name: str, choice: str) -> Label:
        return _STANCES.get(choice) or super().stance(name, choice)
