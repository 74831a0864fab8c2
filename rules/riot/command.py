"""The orders that active officers are offered, and how they are carried out."""

from collections.abc import Sequence
from statistics import fmean

from msgspec import structs

from rules.core.decisions import Option, Order
from rules.core.geometry import middle
from rules.core.play import Play
from rules.core.state import Step
from rules.reaction.command import Command, close_work, cover, shots
from rules.reaction.figures import Figure
from rules.reaction.melee import chance_of_more, melee_odds
from rules.reaction.movement import CONTACT
from rules.reaction.orders import Crew, Shoot, SplitUp, Surrender
from rules.reaction.values import DICE
from rules.reaction.weapons import Gun
from rules.riot import orders
from rules.riot.crossing import heeds_challenges
from rules.riot.driver import is_idling
from rules.riot.events import BackupDrawn
from rules.riot.formation import offset
from rules.riot.gas import ActivateLiving, best_spot, fire_gas, gunner_in
from rules.riot.march import chance_gas_lowers_rep
from rules.riot.sides import GANGER, LOCALS, MOB, POLICE, ZOMBIES
from rules.riot.state import Riot, has_gun
from rules.riot.tackles import HeadOff

WITHIN_HAIL = 11.5
"""Someone this many inches away is near enough for an officer to walk up and challenge."""
_IN_LINE = 2
_MOST_CHALLENGES = 3


class ActivatePolice(ActivateLiving):
    def is_one_body(self, fight: Riot) -> bool:
        return True

    def act(self, riot: Riot, crew: Sequence[Figure]) -> Step[Riot]:
        return Direct(crew[0].seat, tuple(officer.id for officer in crew))


class Direct(Command[Riot]):
    def offer(self, fight: Riot, crew: Crew) -> list[Option]:
        return [
            Option(orders.StandFast() if _is_calm(fight, crew) else orders.HoldLine()),
            *_gas(fight, crew),
            *_challenges(fight, crew),
            *_head_off(fight, crew),
            *_advance_charge_or_arrest(fight, crew),
            *shots(fight, crew),
            *_lines(fight, crew),
            *(structs.replace(option, menu="go-to") for option in cover(fight, crew)),
            *self.moves(fight, crew),
            *close_work(fight, crew),
            *_other_orders(fight, crew),
        ]

    def resolve(self, play: Play[Riot], order: Order) -> None:
        riot = play.state
        crew = self.crew(riot)
        if riot.shift:
            riot.shift.lurking = [id for id in riot.shift.lurking if id not in self.members]
        if isinstance(order, Shoot) and self.seat not in riot.opened_fire:
            riot.opened_fire.append(self.seat)
        match order:
            case orders.Gas() | orders.GasSquare() if gunner := gunner_in(riot, crew):
                spot = order.at if isinstance(order, orders.GasSquare) else best_spot(riot, gunner)
                assert spot is not None
                fire_gas(play, gunner, spot)
                others = [officer for officer in crew if officer is not gunner and officer.id not in riot.gassed]
                if _has_work_at_hand(riot, others):
                    self._go_on_without(play, gunner)
                else:
                    orders.rearm(play, others)
            case orders.SoloOrder() if officer := order.officer_for(riot, crew):
                self._go_on_without(play, officer)
                order.run(play, officer)
            case orders.DrawBackup():
                _draw_backups(play, crew)
                play.then(self)
            case _:
                super().resolve(play, order)
        riot.judge(play)

    def _go_on_without(self, play: Play[Riot], busy: Figure) -> None:
        busy.plan = ""
        rest = tuple(id for id in self.members if id != busy.id and id not in play.state.gassed)
        play.then(structs.replace(self, members=rest))


def _has_work_at_hand(riot: Riot, crew: Crew) -> bool:
    """Say whether the other officers need an order of their own after gas is fired, or can just hold."""
    members = riot.fighters(MOB)
    is_near = any(officer.at.distance(one.at) <= WITHIN_HAIL for officer in crew for one in members)
    return bool(crew) and (is_near or any(map(has_gun, members)) or bool(riot.fighters(ZOMBIES)))


def _is_calm(riot: Riot, crew: Crew) -> bool:
    """Say whether the officers can only wait: there is no riot yet, and nobody is near them or across the tape."""
    others = [one for one in riot.figures if one.in_fight and one.side not in (POLICE, MOB)]
    return not (riot.mob and riot.mob.rioting) and not any(_is_pressing(riot, crew, one) for one in others)


def _is_pressing(riot: Riot, crew: Crew, other: Figure) -> bool:
    if riot.is_bystander(other):
        return False
    near = max(map(riot.pace, (*crew, other))) + CONTACT if other.side == ZOMBIES else WITHIN_HAIL
    is_near = any(officer.at.distance(other.at) <= near for officer in crew)
    return has_gun(other) or is_near or riot.street.is_across_tape(other.at)


def _lines(riot: Riot, crew: Crew) -> list[Option]:
    lines = map(orders.FormLine, riot.street.posts)
    return [Option(order, menu="go-to") for order in lines if not _has_formed(riot, crew, order)]


def _has_formed(riot: Riot, crew: Crew, order: orders.FormLine) -> bool:
    if crew[0].plan == order.key:
        return False
    post, facing = riot.street.posts[order.post], riot.street.facing
    depths = [offset(post, facing, officer.at)[0] for officer in crew]
    _, aside = offset(post, facing, middle(officer.at for officer in crew))
    return all(abs(depth) <= _IN_LINE for depth in depths) and abs(aside) <= 3 * _IN_LINE


def _gas(riot: Riot, crew: Crew) -> list[Option]:
    if not (riot.mob and (gunner := gunner_in(riot, crew))):
        return []
    aimed = [Option(orders.Gas(), chance_gas_lowers_rep(riot))] if best_spot(riot, gunner) else []
    return [*aimed, Option(orders.GasSquare(), menu="more")]


def _challenges(riot: Riot, crew: Crew) -> list[Option]:
    strangers = [*filter(heeds_challenges, riot.everyone(LOCALS)), *filter(is_idling, riot.everyone(GANGER))]
    options = []
    for stranger in strangers[:_MOST_CHALLENGES] if riot.on_watch else ():
        order = orders.Challenge(stranger.id)
        officer = order.officer_for(riot, crew) or crew[0]
        wins = chance_of_more(officer.rep, stranger.rep, DICE().success)
        # With the driver, a level roll is made again.
        decided = wins + chance_of_more(stranger.rep, officer.rep, DICE().success) if stranger.side == GANGER else 1
        options.append(Option(order, wins / decided))
    return options


def _head_off(riot: Riot, crew: Crew) -> list[Option]:
    is_possible = riot.on_watch and HeadOff().lurkers(riot, crew)
    return [Option(HeadOff(), HeadOff().chance(riot, crew))] if is_possible else []


def _advance_charge_or_arrest(riot: Riot, crew: Crew) -> list[Option]:
    options = [Option(orders.Advance())] if orders.Advance().goal(riot, crew) else []
    options += baton_charge(riot, crew)
    if orders.MakeArrests().pairs(riot, crew):
        options.append(Option(orders.MakeArrests()))
    return options


def baton_charge(riot: Riot, crew: Crew) -> list[Option]:
    pairs = orders.BatonCharge().pairs(riot, crew)
    return [Option(orders.BatonCharge(), fmean(melee_odds(riot, *pair) for pair in pairs))] if pairs else []


def _other_orders(riot: Riot, crew: Crew) -> list[Option]:
    offered: dict[Order, object] = {
        orders.FetchShotgun(): orders.FetchShotgun().officer_for(riot, crew),
        orders.DrawBackup(): _needing_backup(riot, crew),
        SplitUp(): len(crew) > 1,
    }
    options = [Option(order, menu="more") for order, is_possible in offered.items() if is_possible]
    return [*options, Option(Surrender(), menu="more", danger=True)]


def _needing_backup(riot: Riot, crew: Crew) -> list[Figure]:
    return [officer for officer in crew if officer.empty and officer.id not in riot.holstered]


def _draw_backups(play: Play[Riot], crew: Crew) -> None:
    officers = _needing_backup(play.state, crew)
    for officer in officers:
        play.state.holstered[officer.id] = officer.weapon
        officer.weapon, officer.empty = Gun.PISTOL.value, False
    play.tell(BackupDrawn([officer.name for officer in officers]))
