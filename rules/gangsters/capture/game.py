"""The raid on the safe house, as the referee sees it."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from rules.core.dice import Dice
from rules.core.events import Deed
from rules.core.game import Options, Setup
from rules.core.play import Play
from rules.core.saves import NamedList
from rules.core.scenario_game import ScenarioGame
from rules.core.state import Choice, Seat
from rules.gangsters.capture import ambush, setup
from rules.gangsters.capture.ending import finish, is_cordon_broken
from rules.gangsters.capture.events import Surrounded
from rules.gangsters.capture.planning import PlanEscape, PlanRaid
from rules.gangsters.capture.player import CapturePlayer
from rules.gangsters.capture.scenario import CaptureOptions, CaptureScenario, Played, SpecialRule
from rules.gangsters.capture.state import GANGSTER_SEAT, GMAN_SEAT, GMEN, SafeHouse
from rules.gangsters.capture.steps import RaidActivate, RaidTurn
from rules.gangsters.career import Gangster, GangsterCareer, settle_raid
from rules.gangsters.gman import GMan, GManCareer, quarry_of, settle_gman
from rules.gangsters.goods import Good
from rules.gangsters.job import GANG, RAID_GAME, Fate, is_gang_finished
from rules.reaction.figures import Figure
from rules.reaction.game import FightGame
from rules.reaction.movement import Path
from rules.reaction.planner import FightPlanner


class Raid(SafeHouse):
    """The safe house, with the hooks by which combat reaches the raid's own rules."""

    def before_move(self, play: Play[Any], walks: Sequence[tuple[Figure, Path]]) -> None:
        ambush.reveal_before_moves(play, walks)

    def judge(self, play: Play[Any]) -> None:
        if self.outcome:
            return
        ambush.reveal_found_gmen(play)
        if is_gang_finished(self) or is_cordon_broken(self):
            finish(play)


class CaptureGame(FightGame[SafeHouse], ScenarioGame[SafeHouse, CaptureScenario, CaptureOptions]):
    game = RAID_GAME
    state_type = Raid
    planner = FightPlanner(RaidActivate)
    scenario_type = CaptureScenario
    options_type = CaptureOptions

    def roles(self, options: Options) -> list[Seat]:
        seats = [Seat(GANGSTER_SEAT, GANG, "Gangster", "gangster"), Seat(GMAN_SEAT, GMEN, "G-Man", "gman")]
        return seats[::-1] if self.options(options).side is Played.GMAN else seats

    def set_up(self, setup: Setup, dice: Dice) -> Play[SafeHouse]:
        return _set_up(self.scenario, self.options(setup.options), setup, dice)

    def player(self, setup: Setup, seat: str) -> CapturePlayer:
        return CapturePlayer()

    def view(self, state: SafeHouse, seat: str | None) -> SafeHouse:
        unseen = {figure.id for figure in state.figures if figure.hidden}
        has_secret = state.gap is not None or state.bluff is not None or state.way_in
        if not (unseen or has_secret) or state.side_of(seat) == GMEN:
            return state
        step = state.step
        return structs.replace(
            state,
            figures=[figure for figure in state.figures if not figure.hidden],
            gap=None,
            bluff=None,
            way_in="",
            entry_party=[],
            lookouts=[id for id in state.lookouts if id not in unseen],
            recruits={id: recruit for id, recruit in state.recruits.items() if id not in unseen},
            harms=[structs.replace(harm, by=None) if harm.by in unseen else harm for harm in state.harms],
            steps=NamedList([step] if isinstance(step, Choice) and not step.private else []),
        )

    def settle(self, state: SafeHouse, seat: str, sheet: Any) -> list[Deed]:
        if seat == GANGSTER_SEAT:
            return settle_raid(state, seat, sheet)
        # Someone who takes over the bot's G-Men in mid-game has no Star on the table.
        return [] if state.played is Played.GANGSTER else settle_gman(state, seat, sheet, state.played is Played.BOTH)

    def measures(self, state: SafeHouse) -> dict[str, float]:
        fates = [state.fates[one.id] for one in state.gang() if one.id in state.fates]
        return {
            "gangsters caught or killed": sum(fate in (Fate.TAKEN, Fate.KILLED) for fate in fates),
            "G-Men down": sum(one.is_down for one in state.figures if one.side == GMEN),
        }


def _set_up(scenario: CaptureScenario, options: CaptureOptions, given: Setup, dice: Dice) -> Play[SafeHouse]:
    sheets = {entrant.seat.id: entrant.sheet for entrant in given.entrants}
    # One of a season's rivals comes with a sheet, and plays as a person would.
    players = [one for one in given.entrants if one.is_person or one.sheet]
    people = [Played.GANGSTER if one.seat.side == GANG else Played.GMAN for one in players]
    played = Played.BOTH if len(people) > 1 else people[0] if people else options.side
    gangster, gman = sheets[GANGSTER_SEAT], sheets[GMAN_SEAT]
    if played is not Played.GANGSTER and not isinstance(gman, GMan):
        gman = GManCareer().create(GManCareer().stock_names()[0], dice)
    if not isinstance(gangster, Gangster):
        career = GangsterCareer()
        gangster = quarry_of(gman, dice) if isinstance(gman, GMan) else career.create(career.stock_names()[0], dice)
    raid = Raid(
        seats=[Seat(GANGSTER_SEAT, GANG, gangster.name), Seat(GMAN_SEAT, GMEN, "The G-Men")],
        scenario=scenario.name,
        map_name=scenario.pick_map(dice, rule="gangsters.safe-house"),
        played=played,
        doctors=[GANGSTER_SEAT] if Good.DOCTOR in gangster.goods else [],
        may_rearm=played is Played.BOTH,
        notoriety={GANGSTER_SEAT: gangster.notoriety},
    )
    play: Play[SafeHouse] = Play(raid, dice)
    setup.house_gang(raid, gangster, dice)
    if raid.has_rule(SpecialRule.GETAWAY_CARS):
        setup.park_sedans(raid, dice)
    play.tell(Surrounded(gangster.name, len(raid.gang()) - 1, len(raid.vehicles)))
    play.then(RaidTurn())
    if isinstance(gman, GMan):
        setup.hide_gmen(play, gman)
        play.then(PlanRaid(GMAN_SEAT))
    else:
        play.then(PlanEscape(GANGSTER_SEAT))
    return play
