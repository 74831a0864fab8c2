"""The orders that only a robbery has."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from rules.core.board import BASE, Board
from rules.core.geometry import Point
from rules.core.maps import Map
from rules.core.play import Play
from rules.core.spots import vacant
from rules.core.terrain import Feature
from rules.gangsters.robbery import holdup
from rules.gangsters.robbery.state import Bag, Bank
from rules.reaction.advance import advance, covering_fire
from rules.reaction.figures import Figure, nearest
from rules.reaction.orders import Crew, GroupOrder, Wait, head_for, reload
from rules.reaction.reports import tell_task

_PISTOL_SHOT = 11


class HoldUp(GroupOrder, frozen=True):
    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        holdup.hold_up(play, next(filter(play.state.is_inside, crew)))


def vault_men(bank: Bank, crew: Crew) -> list[Figure]:
    """Pick the men who would empty the vault: whoever is in there already, then the Star and the best men."""
    inside = [figure for figure in crew if bank.is_inside(figure) and figure.carrying is None]
    inside.sort(key=lambda one: (not bank.is_in_vault(one), not one.star, -one.rep))
    return inside[: max(0, holdup.own_vault_room(bank, crew[0].seat))]


class KeepCovered(GroupOrder, frozen=True):
    """Wait for the vault, and move up to its door meanwhile."""

    def announce(self, play: Play[Any], crew: Crew) -> None:
        tell_task(play, crew, f"wait for the {play.state.nouns.vault}")

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        bank: Bank = play.state
        door = bank.map.at("vault door")
        for figure in crew:
            figure.plan, figure.goal = self.key, None
        advance(play, [(one, door) for one in vault_men(bank, crew) if one.at.distance(door) > 2.5], fast=False)
        reload(play, crew)


class WaitForTills(Wait, frozen=True):
    """Stay by the door until the tellers have paid."""

    task = "wait for the tills"


class EmptyVault(GroupOrder, frozen=True):
    """Half the gang fill their bags, and the rest stand guard."""

    def announce(self, play: Play[Any], crew: Crew) -> None:
        outside = [one for one in vault_men(play.state, crew) if not play.state.is_in_vault(one)]
        tell_task(play, outside, f"head for the {play.state.nouns.vault}")

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        bank: Bank = play.state
        men, vault = vault_men(bank, crew), bank.map.at("money")
        advance(play, [(one, vault) for one in men if not bank.is_in_vault(one)])
        holdup.bag_money(play, [one for one in men if one.is_ready and bank.is_in_vault(one)])
        covering_fire(play, [figure for figure in crew if all(figure is not man for man in men)])


def _share_posts(bank: Bank, crew: Crew, posts: Sequence[Point]) -> list[tuple[Figure, Point]]:
    """Give each man the nearest post that nobody else holds."""
    ids = {figure.id for figure in crew}
    others = [one.at for one in bank.fighters(crew[0].side) if one.id not in ids]
    free, goals = list(vacant(posts, others)), []
    for figure in sorted(crew, key=lambda one: min(map(one.at.distance, posts), default=0)):
        if free:
            goals.append((figure, post := min(free, key=figure.at.distance)))
            free = [other for other in free if other.distance(post) >= BASE]
    return [(figure, post) for figure, post in goals if figure.at.distance(post) > 0.3]


class ManWindows(GroupOrder, frozen=True):
    """Go to the door and the windows, and fire from that cover."""

    task = "man the windows"

    def goals(self, bank: Bank, crew: Crew) -> list[tuple[Figure, Point]]:
        return _share_posts(bank, crew, bank.map.points("firing post"))

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        advance(play, self.goals(play.state, crew))
        covering_fire(play, crew)


class GrabLoot(GroupOrder, frozen=True):
    """The nearest men fetch the money that was dropped."""

    def runners(self, bank: Bank, crew: Crew) -> list[tuple[Figure, Bag]]:
        """Send the nearest free man for each bag, the richest first."""
        free, sent = list(crew), []
        for bag in sorted(bank.bags, key=lambda bag: -bag.dollars)[: len(crew)]:
            free.remove(runner := nearest(bag.at, free))
            sent.append((runner, bag))
        return sent

    def announce(self, play: Play[Any], crew: Crew) -> None:
        tell_task(play, [runner for runner, _ in self.runners(play.state, crew)], "go for the dropped money")

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        advance(play, [(runner, bag.at) for runner, bag in self.runners(play.state, crew)])
        covering_fire(play, crew)


@lru_cache(maxsize=32)
def _watch_posts(board: Board, props: tuple[Feature, ...], map: Map) -> list[Point]:
    door = map.at("doorstep")
    spots = [at for at in board.cover_spots(door, _PISTOL_SHOT, props) if not map.place("bank").holds(at)]
    covered = [
        at for at in spots if at.distance(door) > 4 and not board.opening_at(at) and board.cover(at, door, props)
    ]
    return [at for at in covered if board.sees(door, at)]


class WatchDoor(GroupOrder, frozen=True):
    """Get behind cover within pistol shot of the bank's door, and wait for whoever comes out."""

    task = "watch the door"

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        bank: Bank = play.state
        for figure in crew:
            figure.plan, figure.goal = self.key, None
        advance(play, _share_posts(bank, crew, _watch_posts(bank.board(), bank.props(), bank.map)))
        covering_fire(play, crew)


class CloseIn(GroupOrder, frozen=True):
    """Go after the nearest gangster: up to the windows if he is inside, and then in."""

    task = "close in"

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        bank: Bank = play.state
        openings = [bank.map.at("doorstep"), *bank.map.points("window")]
        goals = []
        for figure in crew:
            quarry = nearest(figure.at, bank.enemies(figure))
            opening = min(openings, key=figure.at.distance)
            is_far = bank.is_inside(quarry) and not bank.is_inside(figure) and figure.at.distance(opening) > 2
            goals.append((figure, opening if is_far else quarry.at.toward(figure.at, 2)))
        head_for(play, [(figure, bank.board().free_spot(at, (), bank.props())) for figure, at in goals], "")
        for figure in crew:
            figure.goal = None
        covering_fire(play, crew)
