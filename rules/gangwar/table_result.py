"""The result of a game at a real table, as its players enter it."""

from collections.abc import Sequence

from rules.core import saves
from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.saves import Named
from rules.gangwar.aftermath import reckon
from rules.gangwar.gang import Gang
from rules.gangwar.handicaps import best_pairing, guns_that_come, with_gun
from rules.gangwar.report import Reckoning, Report, Showing, Tally
from rules.gangwar.scenario import SpecialRule, WarScenario
from rules.gangwar.values import ARMOURY, CROWD

DRAW, DEFENCE, ATTACK = "draw", "defence", "attack"
NOBODY = "none"
_MOST_COUNTED = 30
_COUNTS = ("wounds", "giant_wounds", "civilians")


class TableResult(Named):
    """A result that is being entered. Gangs and fighters are picked by their place in a list."""

    report: Report
    players: list[int | None]
    winner: str = ""
    """A gang's place, or `DRAW`, `DEFENCE` or `ATTACK`."""
    reckonings: list[Reckoning] = []
    times_rolled: int = 0
    agreed: list[int] = []
    characters: list[int] = []
    """The id of each gang in its campaign, or 0 for one that the bot made for a fixture."""
    season: int = 0
    fixture: int = 0
    """The fixture of that season which this game is, if it is one."""

    @property
    def people(self) -> list[int]:
        return [player for player in self.players if player]

    def answer(self, question: str, picked: Sequence[str]) -> None:
        """Set something about the whole game."""
        self.reopen()
        report = self.report
        if question == "winner":
            self.winner = picked[0]
            self._presume_bottling()
        elif question == "defends":
            for index, showing in enumerate(report.showings):
                showing.defends = str(index) in picked
            self.winner = ""
            self._presume_bottling()
        elif question == "bottled":
            for index, showing in enumerate(report.showings):
                showing.bottled = str(index) in picked
        elif question == "gun":
            report.hunted_gun = picked[0]
        elif question == "hurt":
            report.civilians_hurt = int(picked[0])

    def _presume_bottling(self) -> None:
        """Mark the winners. Mark the losers as bottled, unless the scenario can end with them still there."""
        self.report.is_draw = self.winner == DRAW
        scenario = self.report.terms
        for index, showing in enumerate(self.report.showings):
            showing.won = self.winner in (str(index), DEFENCE if showing.defends else ATTACK)
            is_hunt_over = scenario.has(SpecialRule.HUNTED_GUN) and self.winner != DEFENCE and not showing.defends
            may_stay = self.winner in ("", DRAW) or is_hunt_over or scenario.has(SpecialRule.RUNAWAY)
            showing.bottled = not (showing.won or may_stay)

    def mark(self, gang: int, question: str, picked: Sequence[str]) -> None:
        """Set something about one gang. A count goes up by one for each fighter picked."""
        self.reopen()
        showing = self.report.showings[gang]
        names = [member.name for index, member in enumerate(showing.gang.fit) if str(index) in picked]
        if question == "clear":
            showing.tallies = {member.name: Tally() for member in showing.gang.fit}
            showing.civilians_hurt, showing.mugged, showing.keeps_settlement = 0, 0, False
        elif question == "home":
            came = [member.name for member in showing.gang.fit if member.name not in names]
            showing.tallies = {name: showing.tallies.get(name, Tally()) for name in came}
        elif question in ("civilians_hurt", "mugged"):
            setattr(showing, question, int(picked[0]))
        elif question == "keeps_settlement":
            showing.keeps_settlement = picked[0] != NOBODY
        elif question in _COUNTS:
            for tally in (showing.tallies[name] for name in names if name in showing.tallies):
                setattr(tally, question, min(getattr(tally, question) + 1, _MOST_COUNTED))
        elif question in ("went_out", "is_down", "killed", "carried"):
            is_unique = question in ("killed", "carried") and bool(names)
            for other in self.report.showings if is_unique else [showing]:
                for name, tally in other.tallies.items():
                    setattr(tally, question, other is showing and name in names)

    def reopen(self) -> None:
        self.reckonings, self.agreed = [], []

    def work_out(self, dice: Dice) -> None:
        if self.reckonings:
            return
        self._check()
        report = _completed(self.report)
        self.reckonings = [reckon(report, index, dice) for index in range(len(report.showings))]
        self.times_rolled += 1

    def _check(self) -> None:
        report, scenario = self.report, self.report.terms
        if scenario.has(SpecialRule.ALLIED_DEFENCE) and sum(showing.defends for showing in report.showings) != 2:
            raise Illegal(f"Two gangs defend in {scenario.title}. Pick both.")
        if not self.winner:
            raise Illegal("Pick who won first.")
        winners = [showing for showing in report.showings if showing.won]
        if winners and all(showing.bottled for showing in winners) and not scenario.has(SpecialRule.HUNTED_GUN):
            raise Illegal(f"{winners[0].gang.name} cannot have won and bottled. Change one or the other.")
        for showing in report.showings:
            if not showing.tallies:
                raise Illegal(f"Every fighter of {showing.gang.name} is marked as staying home.")
            if not showing.won and (showing.mugged or any(tally.carried for tally in showing.tallies.values())):
                deed = "mug" if showing.mugged else "carry the body off"
                raise Illegal(f"Only the winner can {deed}, and {showing.gang.name} did not win.")
        counted = sum(_downed(showing) + showing.mugged for showing in report.showings)
        if counted > report.civilians:
            raise Illegal(f"That is {counted} civilians downed or mugged, and {scenario.place} had {report.civilians}.")


def _downed(showing: Showing) -> int:
    return sum(tally.civilians for tally in showing.tallies.values())


def _completed(entered: Report) -> Report:
    """Return a copy of the report, with everything filled in that follows from what was entered."""
    report = saves.copy(entered)
    for showing in report.showings:
        showing.civilians_hurt = max(showing.civilians_hurt, _downed(showing))
        if report.terms.has(SpecialRule.HUNTED_GUN):
            showing.killed = showing.won and not showing.defends
            showing.won = showing.won and not (showing.defends and showing.bottled)
        else:
            showing.killed = any(tally.killed for tally in showing.tallies.values())
    report.civilians_down = sum(map(_downed, report.showings))
    each = [showing.civilians_hurt for showing in report.showings]
    report.civilians_hurt = max(report.civilians_hurt or min(sum(each), report.civilians), report.civilians_down, *each)
    return report


def blank_result(scenario: WarScenario, gangs: Sequence[Gang], players: list[int | None]) -> TableResult:
    scenario.check_gangs(len(gangs))
    showings = []
    guns = guns_that_come(scenario, [gang.rating for gang in gangs], [bool(gang.hired_gun) for gang in gangs])
    for gang, brought in zip(gangs, guns, strict=True):
        rating = with_gun(gang.rating, brought)
        tallies = {member.name: Tally() for member in gang.fit}
        showings.append(Showing(gang=gang, rating=rating, tallies=tallies, brought_gun=brought))
    report = Report(scenario=scenario.name, kept=scenario, showings=showings)
    if scenario.has(SpecialRule.ALLIED_DEFENCE):
        for index in best_pairing([showing.rating for showing in showings]).defenders:
            showings[index].defends = True
    if scenario.has(SpecialRule.HUNTED_GUN):
        report.hunted_gun = next(iter(ARMOURY().hired_guns))
    if scenario.has(SpecialRule.CIVILIANS):
        report.civilians = CROWD().civilians * len(gangs)
    return TableResult(report, players)
