"""The gang war as a game: its seats, its set-up, and what a GM can do to its figures."""

from collections.abc import Sequence
from typing import Any

from rules.cast.values import SKILL
from rules.core import saves
from rules.core.board import Board
from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.events import Deed
from rules.core.game import Options, Piece, Setup, Stance
from rules.core.geometry import Point
from rules.core.parts import Fortune, Part
from rules.core.play import Play
from rules.core.scenario_game import ScenarioGame
from rules.core.state import Seat, Step
from rules.gangwar import aftermath, light_weapons, names
from rules.gangwar.armoury import id_of, is_heavy, name_of
from rules.gangwar.events import Gathered, KeptHome
from rules.gangwar.founding import ready_made
from rules.gangwar.gang import LONGEST_NAME, Gang, famous, recruit
from rules.gangwar.handicaps import guns_that_come, handicap, with_gun
from rules.gangwar.places import turfs
from rules.gangwar.planner import WarPlanner
from rules.gangwar.player import WarPlayer
from rules.gangwar.report import Growth
from rules.gangwar.rounds import BeginRound, BottleOut, CheckEnd
from rules.gangwar.scenario import SEATS, SpecialRule, WarOptions, WarScenario
from rules.gangwar.setup import usual_steps
from rules.gangwar.special_rules import allied_defence, hunted_gun
from rules.gangwar.state import GUN, RUNAWAY, Band, Fighter, Status, War
from rules.gangwar.tactics import BYSTANDERS
from rules.gangwar.values import ARMOURY, INITIATIVE

_MOST_FIGURES = 200
_BEST_SCORE = 10
_MOST_SHORTFALL = 150
"""How far the bot's gangs may fall short of the people's before they are given experience."""
_MOST_EXPERIENCE_GIVEN = 150


class GangWar(ScenarioGame[War, WarScenario, WarOptions]):
    game = "gangwar"
    state_type = War
    planner = WarPlanner()
    scenario_type = WarScenario
    options_type = WarOptions
    seats_option = "gangs"
    gm_options = ("defenders",)
    force_settings = ("gangs",)

    def roles(self, options: Options) -> list[Seat]:
        chosen = self.options(options)
        chosen.check(self.scenario)
        return [Seat(seat, seat, f"The {seat} gang", "gang") for seat in SEATS[: chosen.gangs]]

    def set_up(self, setup: Setup, dice: Dice) -> Play[War]:
        chosen = self.options(setup.options)
        bands = _bands(setup, chosen, dice)
        war = War(
            seats=[Seat(band.id, band.id, band.gang.name) for band in bands],
            scenario=self.name,
            map_name=self.scenario.pick_map(dice, rule="gangwar.setup"),
            split=INITIATIVE().split if chosen.split is None else chosen.split,
            bands=bands,
        )
        if war.has(SpecialRule.TURF):
            war.holders = ["" for _ in turfs(war.map)]
        play = Play(war, dice)
        _muster(play, chosen.hired_gun)
        play.then(*_set_up_steps(play, chosen), BeginRound())
        for index, band in enumerate(bands):
            play.tell(Gathered(band.who, band.rating, handicap([other.rating for other in bands], index)))
        return play

    def board(self, state: War) -> Board:
        return state.board

    def player(self, setup: Setup, seat: str) -> WarPlayer:
        return WarPlayer(advises_person=any(one.is_person and one.seat.id == seat for one in setup.entrants))

    def stances(self, state: War, seat: str) -> Sequence[Stance]:
        return (BYSTANDERS,) if state.has(SpecialRule.CIVILIANS) else ()

    def settle(self, state: War, seat: str, sheet: Any) -> list[Deed]:
        return aftermath.settle(sheet, state.reckonings[seat]) if seat in state.reckonings else []

    def measures(self, state: War) -> dict[str, float]:
        return {
            "fighters out": sum(fighter.status is Status.OUT for fighter in state.fighters),
            "gangs bottled": sum(band.bottled for band in state.bands),
        }

    def concede(self, play: Play[War], seats: Sequence[str]) -> None:
        """Bottle out. While the gangs are still setting up, that waits for the first round unless it ends the war."""
        war = play.state
        if war.band(seats[0]).bottled:
            raise Illegal("Your gang has left the table already, so there is nothing to concede.")
        if war.turn == 0 and len(war.left) > 2:
            war.steps.items.insert(1, BottleOut(seats[0]))
        else:
            BottleOut(seats[0]).run(play)

    def pieces(self, state: War) -> list[Piece]:
        return [
            Piece(one.id, one.card.name, one.side, one.at if one.is_on_table else None, one.is_up)
            for one in state.fighters
        ]

    def move_piece(self, play: Play[War], piece: int, to: Point) -> None:
        war, fighter = play.state, _in_play(play.state, piece)
        if not fighter.is_on_table:
            raise Illegal(f"{fighter.card.name} is not on the table.")
        if fighter.side == RUNAWAY:
            war.carrier_id = None
        war.release(fighter)
        fighter.at = war.free_spot(to, fighter)

    def add_piece(self, play: Play[War], like: int, name: str, at: Point) -> None:
        war, model = play.state, _in_play(play.state, like)
        if model.side in (GUN, RUNAWAY) or len(war.fighters) >= _MOST_FIGURES:
            raise Illegal(f"There is no room in this scenario for another like {model.card.name}.")
        card = saves.copy(model.card)
        card.name = name[:LONGEST_NAME] or "Extra"
        card.kind = "ganger" if card.kind in ("leader", "hired-gun") else card.kind
        war.enlist(model.side, card, model.half, war.free_spot(at))

    @classmethod
    def weapon_names(cls) -> list[str]:
        return [name_of(weapon) for weapon in ARMOURY().weapons]

    def fit_part(self, play: Play[War], piece: int, part: Part) -> None:
        card, bonus = play.state.fighters[piece].card, SKILL().bonus[part.level]
        card.fight, card.shoot = (min(max(score + bonus, 1), _BEST_SCORE) for score in (card.fight, card.shoot))
        if (weapon := id_of(part.weapon)) in ARMOURY().weapons:
            card.gear, card.kind = [weapon], "heavy" if is_heavy(weapon) else card.kind

    def fortune_of(self, state: War, piece: int) -> Fortune:
        felled = sum(other.hurt_by[-1:] == [piece] and not other.is_up for other in state.fighters)
        return Fortune("wounded" if state.fighters[piece].hurt_by else "unhurt", felled)

    def remove_piece(self, play: Play[War], piece: int) -> None:
        war, fighter = play.state, _in_play(play.state, piece)
        if fighter.side == RUNAWAY or not fighter.is_on_table:
            raise Illegal(f"{fighter.card.name} cannot be taken off the table.")
        war.release(fighter)
        fighter.status, fighter.hurt_by = Status.GONE, []
        if war.turn:
            play.then(CheckEnd())

    def heal_piece(self, play: Play[War], piece: int) -> None:
        war, fighter = play.state, _in_play(play.state, piece)
        if fighter.status in (Status.WAITING, Status.HOME):
            raise Illegal(f"{fighter.card.name} is not on the table.")
        if fighter.side == RUNAWAY:
            war.carrier_id = None
        if not fighter.is_up:
            fighter.at, fighter.status = war.free_spot(fighter.at, fighter), Status.UP
        fighter.wounds, fighter.flesh_wounds, fighter.pinned = fighter.card.wounds, 0, False
        fighter.empty, fighter.hurt_by = [], []


def _in_play(war: War, piece: int) -> Fighter:
    fighter = war.fighters[piece]
    if any(band.id == fighter.side and band.bottled for band in war.bands):
        raise Illegal(f"{fighter.card.name}'s gang has bottled, and is out of the game.")
    return fighter


def _bands(setup: Setup, chosen: WarOptions, dice: Dice) -> list[Band]:
    brought = [entrant.sheet for entrant in setup.entrants if isinstance(entrant.sheet, Gang)]
    stock, known = names.LOCALS if chosen.on_territory else names.GANGS, [gang.name for gang in brought]
    fresh = names.unused(stock, known, dice.pick(range(len(stock)), rule="gangwar.fighters"))
    taken, bands = [member.name for gang in brought for member in gang.fighters], []
    for entrant in setup.entrants:
        if isinstance(entrant.sheet, Gang):
            bands.append(Band(entrant.seat.id, entrant.sheet, entrant.sheet.rating))
            continue
        gang = ready_made(next(fresh), dice, taken=taken)
        taken += [member.name for member in gang.fighters]
        _give_experience(gang, sum(other.rating for other in brought) // max(1, len(brought)) - _MOST_SHORTFALL, dice)
        if chosen.watchmen and entrant is setup.entrants[-1]:
            gang.name, gang.fighters = next(names.unused(names.WATCHMEN, known)), gang.fighters[: chosen.watchmen]
        bands.append(Band(entrant.seat.id, gang, gang.rating))
    return bands


def _give_experience(gang: Gang, rating: int, dice: Dice) -> None:
    """Raise one of the bot's gangs toward a rating, so that it is a match for veterans."""
    share = min((rating - gang.rating) // len(gang.fighters), _MOST_EXPERIENCE_GIVEN)
    for member in gang.fighters if share > 0 else ():
        advances = aftermath.roll_advances(member, share, dice)
        aftermath.grow(member, Growth(member.name, {"past games": share}, advances=advances))


def _muster(play: Play[War], hunted: str | None) -> None:
    """Enlist each gang's fit fighters with the weapons that the scenario allows, and its hired gun unless hunted."""
    war = play.state
    hired = [bool(band.gang.hired_gun) and id_of(band.gang.hired_gun) != hunted for band in war.bands]
    for band, comes in zip(war.bands, guns_that_come(war.terms, [one.rating for one in war.bands], hired), strict=True):
        band.brought_gun, band.rating = comes, with_gun(band.rating, comes)
        for member in band.gang.fit:
            war.enlist(band.id, saves.copy(member))
        if band.gang.hired_gun:
            gun = war.enlist(band.id, famous(band.gang.hired_gun))
            if not comes:
                gun.status = Status.HOME
                play.tell(KeptHome(gun.who))
    if war.has(SpecialRule.LIGHT_WEAPONS):
        light_weapons.pack(play)
    for band in war.bands:
        war.divide(band.id)


def _set_up_steps(play: Play[War], chosen: WarOptions) -> list[Step[War]]:
    war = play.state
    if war.has(SpecialRule.HUNTED_GUN):
        return hunted_gun.set_up_steps(play, chosen.hired_gun)
    if war.has(SpecialRule.ALLIED_DEFENCE):
        return allied_defence.set_up_steps(play, chosen.pair)
    if war.has(SpecialRule.RUNAWAY):
        war.add_quarry(RUNAWAY, recruit(war.terms.runaway, "civilian"))
    return usual_steps(war)
