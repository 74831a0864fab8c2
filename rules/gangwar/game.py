"""The five scenarios as games."""

from collections.abc import Sequence
from typing import Any

from rules.core import saves
from rules.core.board import Board
from rules.core.decisions import Answer, Decision
from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.events import Deed
from rules.core.game import Game, Options, Piece, Role, Setup, Stance
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.state import Seat
from rules.gangwar import aftermath, names, policy
from rules.gangwar.events import Gathered
from rules.gangwar.founding import ready_made
from rules.gangwar.gang import LONGEST_NAME, Gang, famous
from rules.gangwar.handicaps import handicap
from rules.gangwar.report import Growth, ScenarioName
from rules.gangwar.rounds import BeginRound, CheckEnd
from rules.gangwar.scenarios import SCENARIOS, check_gangs
from rules.gangwar.state import APPRENTICE, GUN, SEATS, Band, Fighter, Status, War, Who
from rules.gangwar.tactics import BYSTANDERS
from rules.gangwar.values import FIGHTERS, INITIATIVE

_MOST_FIGURES = 200
_GREEN = 150
"""How far the bot's gangs may fall short of the people's before they are given experience."""
_MOST_SEASONING = 150


class GangWar(Game[War]):
    """Options: `gangs`, how many; `split`, whether they fight in halves."""

    name: ScenarioName
    state_type = War
    variants = {"two-gangs": {"gangs": 2}, "six-gangs": {"gangs": 6}, "unsplit": {"split": False}}

    def roles(self, options: Options) -> list[Role]:
        gangs = int(options.get("gangs", SCENARIOS[self.name].usual_gangs))
        check_gangs(self.name, gangs)
        return [Role(seat, seat, f"The {seat} gang", "gang") for seat in SEATS[:gangs]]

    def set_up(self, setup: Setup, dice: Dice) -> Play[War]:
        bands = _bands(setup, dice)
        war = War(
            seats=[Seat(band.id, band.id, band.gang.name) for band in bands],
            scenario=self.name,
            split=bool(setup.options.get("split", INITIATIVE().split)),
            bands=bands,
        )
        for band in bands:
            _muster(war, band)
        play = Play(war, dice)
        play.then(*SCENARIOS[self.name].prepare(play), BeginRound())
        for index, band in enumerate(bands):
            gap = handicap([other.rating for other in bands], index)
            play.tell(Gathered(Who(band.gang.name, band.id), band.rating, gap))
        return play

    def board(self, state: War) -> Board:
        return state.board

    def policy(self, view: War, decision: Decision) -> Answer:
        return Answer(policy.choose(view, decision).key)

    def stances(self, state: War, seat: str) -> Sequence[Stance]:
        return (BYSTANDERS,) if self.name == "park" else ()

    def settle(self, state: War, seat: str, sheet: Any) -> list[Deed]:
        return aftermath.settle(sheet, state.reckonings[seat]) if seat in state.reckonings else []

    def measures(self, state: War) -> dict[str, float]:
        return {
            "fighters out": sum(fighter.status is Status.OUT for fighter in state.fighters),
            "gangs bottled": sum(band.bottled for band in state.bands),
        }

    def pieces(self, state: War) -> list[Piece]:
        return [Piece(one.id, one.card.name, one.side, one.at if one.is_on_table else None) for one in state.fighters]

    def move_piece(self, play: Play[War], piece: int, to: Point) -> None:
        war, fighter = play.state, _in_play(play.state, piece)
        if not fighter.is_on_table:
            raise Illegal(f"{fighter.card.name} is not on the table.")
        if fighter.side == APPRENTICE:
            war.carrier_id = None
        war.release(fighter)
        fighter.at = _room(war, to, fighter)

    def add_piece(self, play: Play[War], like: int, name: str, at: Point) -> None:
        war, model = play.state, _in_play(play.state, like)
        if model.side in (GUN, APPRENTICE) or len(war.fighters) >= _MOST_FIGURES:
            raise Illegal(f"There is no room in this scenario for another like {model.card.name}.")
        card = saves.copy(model.card)
        card.name = name[:LONGEST_NAME] or "Extra"
        card.kind = "ganger" if card.kind in ("leader", "hired-gun") else card.kind
        war.enlist(model.side, card, model.half, _room(war, at, None))

    def remove_piece(self, play: Play[War], piece: int) -> None:
        war, fighter = play.state, _in_play(play.state, piece)
        if fighter.side == APPRENTICE or not fighter.is_on_table:
            raise Illegal(f"{fighter.card.name} cannot be taken off the table.")
        war.release(fighter)
        fighter.status, fighter.hurt_by = Status.GONE, []
        if war.turn:
            play.then(CheckEnd())

    def heal_piece(self, play: Play[War], piece: int) -> None:
        war, fighter = play.state, _in_play(play.state, piece)
        if fighter.status in (Status.WAITING, Status.HOME):
            raise Illegal(f"{fighter.card.name} is not on the table.")
        if fighter.side == APPRENTICE:
            war.carrier_id = None
        if not fighter.is_up:
            fighter.at, fighter.status = _room(war, fighter.at, fighter), Status.UP
        fighter.wounds, fighter.flesh_wounds, fighter.pinned = fighter.card.wounds, 0, False
        fighter.empty, fighter.hurt_by = [], []


def _in_play(war: War, piece: int) -> Fighter:
    fighter = war.fighters[piece]
    if any(band.id == fighter.side and band.bottled for band in war.bands):
        raise Illegal(f"{fighter.card.name}'s gang has bottled, and is out of the game.")
    return fighter


def _room(war: War, at: Point, mover: Fighter | None) -> Point:
    return war.board.free_spot(at, [fighter.at for fighter in war.on_table if fighter is not mover])


def _bands(setup: Setup, dice: Dice) -> list[Band]:
    brought = [entrant.sheet for entrant in setup.entrants if isinstance(entrant.sheet, Gang)]
    first = dice.pick(range(len(names.GANGS)), rule="gangwar.fighters")
    fresh = names.unused(names.GANGS, (gang.name for gang in brought), first)
    taken, bands = [member.name for gang in brought for member in gang.fighters], []
    for entrant in setup.entrants:
        if isinstance(entrant.sheet, Gang):
            bands.append(Band(entrant.role.seat, entrant.sheet, entrant.sheet.rating))
            continue
        gang = ready_made(next(fresh), dice, taken=taken)
        taken += [member.name for member in gang.fighters]
        _season(gang, sum(other.rating for other in brought) // max(1, len(brought)) - _GREEN, dice)
        ruthless = not entrant.is_person and dice.d6(rule="gangwar.fighters") <= 2
        bands.append(Band(entrant.role.seat, gang, gang.rating, ruthless))
    return bands


def _season(gang: Gang, rating: int, dice: Dice) -> None:
    """Keep the bot's gangs a match for veterans."""
    share = min((rating - gang.rating) // len(gang.fighters), _MOST_SEASONING)
    for member in gang.fighters if share > 0 else ():
        advances = aftermath.roll_advances(member, share, dice)
        aftermath.grow(member, Growth(member.name, {"past games": share}, advances=advances))


def _muster(war: War, band: Band) -> None:
    cards = [saves.copy(member) for member in band.gang.fit]
    if band.gang.hired_gun:
        cards.append(famous(band.gang.hired_gun))
        band.brought_gun = True
        band.rating += FIGHTERS().profiles["hired-gun"].cost
    for card in cards:
        war.enlist(band.id, card)
    war.divide(band.id)


class GiantKillerGame(GangWar):
    name = "giant-killer"


class AllianceGame(GangWar):
    name = "alliance"
    variants = {"three-gangs": {"gangs": 3}, "six-gangs": {"gangs": 6}, "unsplit": {"split": False}}


class OnTheLamGame(GangWar):
    name = "on-the-lam"


class LossOfGraceGame(GangWar):
    name = "loss-of-grace"


class ParkGame(GangWar):
    name = "park"
