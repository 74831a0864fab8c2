"""A robbery's tracker and result form."""

from collections.abc import Callable
from typing import Any, Self

from rules.core.dice import Dice, dice_in, scripted
from rules.core.errors import Illegal
from rules.core.game import Setup
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.tabletop import Umpire, number_in
from rules.gangsters.job import GANG, ROBBERY_GAME
from rules.gangsters.robbery import holdup, police
from rules.gangsters.robbery.crowd import calm_down, scare_bystanders
from rules.gangsters.robbery.dynamite import blast
from rules.gangsters.robbery.ending import finish
from rules.gangsters.robbery.game import Robbery, RobberyGame
from rules.gangsters.robbery.scenario import SpecialRule
from rules.gangsters.robbery.setup import PARKING, PEOPLE, STREET, STREET_SIDE
from rules.gangsters.robbery.state import CROWD, POLICE, STAFF, Bank
from rules.gangsters.robbery.terms import STAKEOUT
from rules.gangsters.table.job import TableJob
from rules.reaction.figures import Exit, Figure, leader_of
from rules.reaction.table.rolls import own_spot, spread_out
from rules.reaction.table.tracker import names_of, off_the_board

_MOST_TELLERS, _MOST_CUSTOMERS = 12, 36


class TableBank(Robbery, kw_only=True):
    gang_is_out: bool = False
    """Whether the last of the gang has left the bank."""

    def is_inside(self, figure: Figure) -> bool:
        return figure.on_table and not (self.gang_is_out and figure.side == GANG)

    def free_spot(self, near: Point, mover: Figure | None = None) -> Point:
        return own_spot(len(self.figures))

    def judge(self, play: Play[Any]) -> None:
        """Leave it to the players to say when the game is over."""


def _without_tellers_or_crowd(bank: Bank) -> None:
    """Take off those whom the set-up rolls for, and number the rest afresh."""
    kept = [one for one in bank.figures if one.side != CROWD and one.id not in bank.tellers]
    ids = {one.id: number for number, one in enumerate(kept)}
    for one in kept:
        one.id, one.vehicle = ids[one.id], None
    bank.figures, bank.tellers, bank.vehicles, bank.payroll = kept, [], [], None
    bank.recruits = {ids[id]: man for id, man in bank.recruits.items()}
    bank.at_home = {ids[id]: man for id, man in bank.at_home.items()}
    bank.guard, bank.president, bank.extra_guards = (
        ids[bank.guard],
        ids[bank.president],
        [ids[id] for id in bank.extra_guards],
    )
    bank.prisoner = None if bank.prisoner is None else ids[bank.prisoner]


def pick_way(dice: Dice) -> str:
    """Choose which way along the street the police are. The rule gives no die for it, so no player rolls it."""
    return dice.pick(("up", "down"), rule="gangsters.police")


def arrival(dice: Dice, number: int, way: str) -> str:
    """Roll where so many pull up."""
    inches = police.roll_distance(dice)
    return f'{number} pull{"s" if number == 1 else ""} up {inches}" from the door, {way} the street'


class TableRobbery(TableJob, kw_only=True):
    game = ROBBERY_GAME

    bank: TableBank
    haul: int = 0
    """What the result form says left the table."""

    @classmethod
    def muster(cls, scenario: str, setup: Setup, dice: Dice) -> Self:
        bank = RobberyGame.named(scenario).set_up(setup, dice).state
        _without_tellers_or_crowd(bank)
        return cls(scenario=scenario, bank=off_the_board(bank, TableBank))

    @property
    def fight(self) -> TableBank:
        return self.bank

    def act_set_up(self, umpire: Umpire) -> None:
        bank, dice, street = self.bank, umpire.dice, STREET()
        dice.explain(
            f"The street: its side, parked vehicles ({street.vehicles}), their side, civilians ({street.civilians}).",
            needs=2 + dice_in(street.vehicles) + dice_in(street.civilians),
        )
        side, parked = STREET_SIDE.roll(dice), dice.amount(street.vehicles, rule=STREET.id)
        umpire.note(f"The street is on the {side} of the {bank.nouns.bank}.")
        umpire.note(f"{parked} vehicles are parked along its {PARKING.roll(dice)} side.")
        umpire.note(f"{dice.amount(street.civilians, rule=STREET.id)} civilians stand about outdoors.")
        for guard in bank.guards():
            dice.explain(f"{guard.name} stands on spot 1d6.")
            umpire.note(f"{guard.name} stands on spot {dice.d6(rule=PEOPLE.id)}.")
        if not bank.has_rule(SpecialRule.NO_TILLS):
            self._fill_bank(umpire)
        spread_out(bank)

    def _fill_bank(self, umpire: Umpire) -> None:
        bank, dice, people = self.bank, umpire.dice, PEOPLE()
        dice.explain(f"There are {people.tellers} tellers.")
        tellers = bank.terms.tellers or min(max(1, dice.amount(people.tellers, rule=PEOPLE.id)), _MOST_TELLERS)
        told = f"{tellers} teller{'s' * (tellers != 1)}"
        dice.explain(f"Each teller has {people.customers} customers: one roll for them all.", told)
        each = max(0, min(dice.amount(people.customers, rule=PEOPLE.id), _MOST_CUSTOMERS // tellers))
        dice.explain(
            f"Each customer stands {people.distance} inches from his teller.",
            f"{told}, with {each} in each queue",
            needs=tellers * each * dice_in(people.distance),
        )
        for number in range(1, tellers + 1):
            teller = Figure(name=f"Teller {number}", side=STAFF, rep=people.rep, at=own_spot(0))
            bank.tellers.append(bank.add(teller).id)
            queue = ", ".join(f'{dice.amount(people.distance, rule=PEOPLE.id)}"' for _ in range(each))
            umpire.note(f"{teller.name} has {f'customers at {queue}' if queue else 'no customers'}.")

    def inside(self) -> list[Figure]:
        return [one for one in self.bank.fighters(GANG) if one.is_ready and self.bank.is_inside(one)]

    def act_hold_up(self, umpire: Umpire) -> None:
        if not self.inside():
            raise Illegal("Nobody in the gang is on his feet in the bank.")
        holdup.hold_up(umpire.play(self.bank), leader_of(self.inside()))

    def act_next(self, umpire: Umpire) -> None:
        bank = self.bank
        calm_down(bank)
        bank.in_vault = []
        total = self.begin_turn(umpire, (GANG, POLICE)).total
        if bank.police_called or total in police.calling_totals(bank):
            number = police.roll_carload(umpire.dice, is_first=not bank.waves)
            self._drive_up(umpire, "Sirens! Police", number, police.roll_officer)
            bank.police_called, bank.waves = False, bank.waves + 1
        if 0 < bank.agents_due <= bank.turn:
            bank.agents_due = 0
            number = umpire.dice.amount(STAKEOUT().agents, rule=STAKEOUT.id)
            self._drive_up(umpire, "A stake-out! Federal agents", number, police.roll_agent)
        if self.is_active(GANG):
            holdup.count_down(umpire.play(bank), self.inside())

    def _drive_up(self, umpire: Umpire, who: str, number: int, roll: Callable[[Play[Bank], Point], Figure]) -> None:
        if number > 0:
            umpire.note(f"{who}: {arrival(umpire.dice, number, pick_way(umpire.dice))}.")
            rolling = number - (roll is police.roll_officer and self._is_police_star_to_come())
            if rolling:
                umpire.dice.explain("Each of them rolls 2d6 for his Rep.", needs=2 * rolling)
            men = [roll(umpire.play(self.bank), own_spot(0)) for _ in range(number)]
            umpire.note(f"In the car: {', '.join(f'{one.name} (Rep {one.rep})' for one in men)}.")

    def _is_police_star_to_come(self) -> bool:
        return self.bank.police_star and not any(one.star and one.side == POLICE for one in self.bank.figures)

    def vault_men(self) -> list[Figure]:
        """List those who may still have a vault turn in this turn: the picked, or else the last of the gang."""
        bank = self.bank
        if not (bank.vault_open and self.is_active(GANG) and holdup.vault_turn(bank)):
            return []
        free = [one for one in reversed(self.inside()) if one.id not in bank.in_vault]
        return ([one for one in free if one.id in self.picked] or free)[: max(0, holdup.vault_room(bank))]

    def act_vault(self, umpire: Umpire) -> None:
        holdup.bag_money(umpire.play(self.bank), self.vault_men())
        self.picked = []

    def act_blast(self, umpire: Umpire) -> None:
        blast(umpire.play(self.bank), self.inside()[0])

    def act_door(self, umpire: Umpire) -> None:
        self.bank.gang_is_out = not self.bank.gang_is_out
        umpire.note("The gang is outside, so the counts stop." if self.bank.gang_is_out else "The gang is back inside.")

    def do_grab(self, umpire: Umpire) -> None:
        if not (able := [one for one in self.picked_of(own_side=True) if one.is_ready]):
            raise Illegal("Only a gangster who is on his feet can pick the money up.")
        for bag in self.bank.bags:
            bag.at = able[0].at
        holdup.grab_loot(umpire.play(self.bank), able)

    def after_gunfire(self, umpire: Umpire) -> None:
        if staff := [one for one in self.bank.fighters(STAFF) if one.id in self.bank.counts]:
            umpire.dice.explain(f"Gunfire: one roll of 2d6 against Rep for the staff ({names_of(staff)}).")
            scare_bystanders(umpire.play(self.bank), [staff])

    def after_act(self, umpire: Umpire) -> None:
        holdup.check_guard(umpire.play(self.bank))

    def open_form(self, *, was_tracked: bool) -> None:
        bank = self.bank
        super().open_form(was_tracked=was_tracked)
        self.haul = sum(one.loot for one in bank.gang() if one.exit is Exit.LEFT)
        if not was_tracked:
            bank.started = True
            if self._is_police_star_to_come():
                police.roll_officer(Umpire(scripted()).play(bank), own_spot(0))

    def act_haul(self, umpire: Umpire, dollars: str) -> None:
        self.haul = number_in(dollars, "The haul", 0, 10**9)

    def act_work_out(self, umpire: Umpire) -> None:
        bank = self.bank
        away = [one for one in bank.gang() if one.exit is Exit.LEFT]
        if self.haul and not away:
            raise Illegal("Nobody got away to carry the haul. Set it to 0, or mark who did.")
        for one in bank.gang():
            one.loot = self.haul if away and one is away[0] else 0
        bank.started |= self.haul > 0
        finish(umpire.play(bank))
