"""A Star's choice, before a robbery, of whom to bring and who drives."""

from rules.core.decisions import Option, Order
from rules.core.play import Play
from rules.core.state import Choice
from rules.gangsters.arming import Hire, Hired, NameDriver, driver_options
from rules.gangsters.job import MOST_ON_A_SIDE, enlist
from rules.gangsters.lists import GANG_VALUES, most_recruits, roll_gangster
from rules.gangsters.robbery import setup
from rules.gangsters.robbery.state import Bank
from rules.reaction.figures import Exit, Figure
from rules.reaction.reports import tell_task


class ChangeCrew(Order, frozen=True):
    """Open the choice of whom to bring."""


class KeepCrew(Order, frozen=True):
    """Close the choice of whom to bring."""


class LeaveHome(Order, frozen=True):
    figure: int


class Bring(Order, frozen=True):
    figure: int


def room_for(bank: Bank, seat: str) -> int:
    """Count how many more recruits a Star can bring to this table."""
    most = min(most_recruits(bank.star(seat).rep, bank.notoriety[seat]), MOST_ON_A_SIDE // len(bank.notoriety) - 1)
    if seat == bank.quarry:
        # A car or two of police would be no match for all the men that a quarry has at his safe house.
        most = min(most, GANG_VALUES().star)
    return most - len(bank.followers(seat))


def men_at_home(bank: Bank, seat: str) -> list[Figure]:
    return [man for man in map(bank.figure, bank.at_home) if man.seat == seat]


def room_to_hire(bank: Bank, seat: str) -> int:
    """Count the men that a Star can still recruit. Those at home keep their places in his crew."""
    return room_for(bank, seat) - len(men_at_home(bank, seat))


def hire(play: Play[Bank], seat: str, men: int) -> None:
    bank, star = play.state, play.state.star(seat)
    for _ in range(men):
        taken = {one.name for one in bank.figures} | {one.name for one in bank.recruits.values()}
        enlist(bank, roll_gangster(play.dice, taken), star, bank.free_spot(star.at))
    play.tell(Hired(star.name, list(bank.recruits.values())[-men:]))
    setup.bring_cars(bank)


def leave_home(bank: Bank, man: Figure) -> None:
    man.exit, man.drives = Exit.HOME, False
    bank.at_home[man.id] = bank.recruits.pop(man.id)


class PickCrew(Choice[Bank]):
    """A Star leaves men at home or brings them, recruits one at a time, and names his driver."""

    def options(self, state: Bank) -> list[Option]:
        # A man who was hired for this job has no place on the sheet to stay in.
        regulars = [man for man in state.followers(self.seat) if state.recruits[man.id].id and man.in_fight]
        spare = men_at_home(state, self.seat) if room_for(state, self.seat) > 0 else []
        return [
            Option(KeepCrew()),
            *([Option(Hire(1))] if room_to_hire(state, self.seat) > 0 else []),
            *(Option(LeaveHome(man.id), menu="bring") for man in regulars),
            *(Option(Bring(man.id), menu="bring") for man in spare),
            *driver_options(state, self.seat),
        ]

    def resolve(self, play: Play[Bank], order: Order) -> None:
        bank = play.state
        match order:
            case KeepCrew():
                return
            case Hire(men=men):
                hire(play, self.seat, men)
            case NameDriver():
                order.carry_out(play)
            case LeaveHome(figure=id):
                leave_home(bank, bank.figure(id))
                tell_task(play, [bank.figure(id)], "stay at home")
            case Bring(figure=id):
                man = bank.figure(id)
                man.at = bank.free_spot(bank.star(self.seat).at)
                man.exit, bank.recruits[id] = None, bank.at_home.pop(id)
                tell_task(play, [man], "come along")
                setup.bring_cars(bank)
        play.then(self)
