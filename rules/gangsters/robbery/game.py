"""The bank robbery, as the referee sees it."""

from typing import Any

from rules.core import released
from rules.core.dice import Dice
from rules.core.events import Deed
from rules.core.game import Options, Setup
from rules.core.play import Play
from rules.core.scenario_game import ScenarioGame
from rules.core.state import Seat
from rules.gangsters.career import Gangster, GangsterCareer
from rules.gangsters.gman import GMan, GManCareer, quarry_of
from rules.gangsters.goods import Good
from rules.gangsters.job import GANG, ROBBERY_GAME, Fate, add_boss, enlist, is_gang_finished, murdered
from rules.gangsters.robbery import chase, holdup, jail, police, setup
from rules.gangsters.robbery.crew import leave_home, room_for
from rules.gangsters.robbery.crowd import scare_bystanders
from rules.gangsters.robbery.ending import finish
from rules.gangsters.robbery.player import RobberyPlayer
from rules.gangsters.robbery.scenario import RobberyOptions, RobberyScenario, SpecialRule, Tactic
from rules.gangsters.robbery.settling import settle_police, settle_robbery
from rules.gangsters.robbery.state import POLICE, Bank, Lawman
from rules.gangsters.robbery.steps import PlanJob, RobberyActivate, RobberyTurn
from rules.reaction.figures import Figure
from rules.reaction.game import FightGame
from rules.reaction.planner import FightPlanner


class Robbery(Bank):
    """The bank, with the hooks by which combat reaches the robbery's own rules."""

    def after_gunfire(self, play: Play[Any], missed: list[Figure]) -> None:
        super().after_gunfire(play, missed)
        scare_bystanders(play)

    def may_fire(self, shooter: Figure, target: Figure) -> bool:
        is_blind = self.is_behind_armour(shooter) and self.truck().at.distance(target.at) > chase.TRUCK().ports
        return not (is_blind or self.is_behind_armour(target)) and super().may_fire(shooter, target)

    def after_move(self, play: Play[Any], movers: list[Figure]) -> None:
        holdup.grab_loot(play, movers)

    def let_go(self, play: Play[Any], figure: Figure) -> None:
        holdup.drop_loot(play, figure)

    def judge(self, play: Play[Any]) -> None:
        if self.outcome:
            return
        if is_gang_finished(self):
            finish(play)
        else:
            chase.watch_truck(play)
            holdup.check_guard(play)


class RobberyGame(FightGame[Bank], ScenarioGame[Bank, RobberyScenario, RobberyOptions]):
    game = ROBBERY_GAME
    version = 2
    state_type = Robbery
    planner = FightPlanner(RobberyActivate)
    scenario_type = RobberyScenario
    options_type = RobberyOptions
    seats_option = "stars"
    force_settings = ("tellers", "extra_guards", "station", "stakeout", "getaway")

    def upgrade(self, saved: dict[str, Any], version: int) -> dict[str, Any]:
        return released.robbery_with_parking(saved) if version == 1 else super().upgrade(saved, version)

    def roles(self, options: Options) -> list[Seat]:
        stars = self.options(options).stars
        extras = [Seat(f"gang{n}", GANG, f"Gangster {n}", "gangster", optional=True) for n in range(2, stars + 1)]
        law = Seat(POLICE, POLICE, "The police", GManCareer.kind if self.options(options).gman else "")
        return [Seat("gang1", GANG, "Gangster", "gangster"), *extras, law]

    def set_up(self, setup: Setup, dice: Dice) -> Play[Bank]:
        return _set_up(self.scenario, self.options(setup.options), setup, dice)

    def player(self, setup: Setup, seat: str) -> RobberyPlayer:
        # A gang that left before the first siren would give a police player no game.
        unless_given = Tactic.GREEDY if _sides_with_people(setup) == {POLICE} else Tactic.USUAL
        options = self.options(setup.options)
        return RobberyPlayer(options.tactic or unless_given, options.approach)

    def settle(self, state: Bank, seat: str, sheet: Any) -> list[Deed]:
        return settle_police(state, sheet) if seat == POLICE else settle_robbery(state, seat, sheet)

    def guests(self, state: Bank) -> list[str]:
        return [prisoner.name] if (prisoner := state.the_prisoner()) else []

    def measures(self, state: Bank) -> dict[str, float]:
        fates = [state.fates[state.star(seat).id] for seat in state.notoriety]
        return {
            "haul": state.haul,
            **{f"haul of {seat}": state.haul_of(seat) for seat in state.notoriety if len(state.notoriety) > 1},
            **({} if state.prisoner is None else {"prisoner sprung": state.sprung}),
            "caught or killed": sum(fate is not Fate.FREE for fate in fates) / len(fates),
            "murders": sum(len(murdered(state, seat)) for seat in state.notoriety),
            "police cars": state.waves,
        }


def _sides_with_people(given: Setup) -> set[str]:
    return {entrant.seat.side for entrant in given.entrants if entrant.is_person}


def _set_up(scenario: RobberyScenario, options: RobberyOptions, given: Setup, dice: Dice) -> Play[Bank]:
    sheets = _sheets(given, dice)
    gman = next((one.sheet for one in given.entrants if isinstance(one.sheet, GMan)), None)
    stock = [one.seat.id for one in given.entrants if one.seat.side == GANG and one.sheet is None]
    quarry = stock[0] if gman and len(stock) == len(sheets) == 1 else ""
    if gman and quarry:
        sheets[quarry] = quarry_of(gman, dice)
    bank = Robbery(
        seats=[*(Seat(seat, GANG, sheet.name) for seat, sheet in sheets.items()), Seat(POLICE, POLICE, "The police")],
        scenario=scenario.name,
        map_name=scenario.pick_map(dice, rule=setup.STREET_SIDE.rule),
        flip=SpecialRule.STREET_EITHER_SIDE in scenario.special_rules and setup.STREET_SIDE.roll(dice) == "left",
        name=options.bank_name or dice.pick(scenario.banks, rule=setup.STREET_SIDE.rule),
        terms=options.alone().with_goods([good for sheet in sheets.values() for good in sheet.goods]),
        doctors=[seat for seat, sheet in sheets.items() if Good.DOCTOR in sheet.goods],
        alarm=options.alarm,
        guided=options.guided,
        police_star=gman is not None or POLICE in _sides_with_people(given),
        gman=Lawman(gman.name, gman.rep, gman.weapon.value, gman.second.value if gman.second else "") if gman else None,
        quarry=quarry,
        notoriety={seat: sheet.notoriety for seat, sheet in sheets.items()},
    )
    play: Play[Bank] = Play(bank, dice)
    _set_scene(play, options)
    start = bank.map.at("start")
    for seat, sheet in sheets.items():
        star = add_boss(bank, seat, sheet.name, sheet.rep, (sheet.weapon, sheet.second), bank.free_spot(start))
        for recruit in sheet.crew:
            man = enlist(bank, recruit, star, bank.free_spot(start))
            if room_for(bank, seat) < 0:
                leave_home(bank, man)
    setup.bring_cars(bank)
    play.then(*map(PlanJob, sheets), RobberyTurn())
    return play


def _set_scene(play: Play[Bank], options: RobberyOptions) -> None:
    """Place everyone but the gang."""
    bank = play.state
    if not bank.has_rule(SpecialRule.ARMOURED_TRUCK):
        setup.lay_street(bank, play.dice)
    setup.fill_bank(play)
    if bank.has_rule(SpecialRule.ARMOURED_TRUCK):
        chase.load_truck(bank)
    if bank.has_rule(SpecialRule.PRISONER):
        jail.lock_up(bank, options.prisoner, options.prisoner_rep)
    if bank.has_rule(SpecialRule.GMAN_ON_GUARD):
        police.post_gman(play)


def _sheets(given: Setup, dice: Dice) -> dict[str, Gangster]:
    career, sheets = GangsterCareer(), {}
    taken = {entrant.sheet.name for entrant in given.entrants if entrant.sheet}
    names = (name for name in career.stock_names() if name not in taken)
    for entrant in given.entrants:
        if entrant.seat.side == GANG:
            sheet = entrant.sheet
            sheets[entrant.seat.id] = sheet if isinstance(sheet, Gangster) else career.create(next(names), dice)
    return sheets
