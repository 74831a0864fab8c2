"""Lookouts: men who keep their posts while the rest of their side takes its orders together."""

from typing import Any

from rules.core.decisions import Option, Order
from rules.core.play import Play
from rules.gangsters.job import Job
from rules.gangsters.vehicle_orders import GetIn
from rules.reaction.advance import covering_fire
from rules.reaction.figures import Figure
from rules.reaction.orders import Crew, GroupOrder, Leave
from rules.reaction.reports import tell_task

_MOST_RECALLS = 6


class StayHere(GroupOrder, frozen=True):
    """Keep this post, and take orders apart from the rest until told to move."""

    task = "stay here as a lookout"

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        job: Job = play.state
        for figure in crew:
            figure.plan, figure.goal = self.key, None
            if figure.id not in job.lookouts:
                job.lookouts.append(figure.id)
        covering_fire(play, crew)


class Recall(Order, frozen=True):
    """Have a lookout take his orders with the rest again, which costs nothing."""

    figure: int

    def carry_out(self, play: Play[Any]) -> None:
        lookout = play.state.figure(self.figure)
        play.state.lookouts.remove(lookout.id)
        lookout.plan = ""
        tell_task(play, [lookout], "rejoin the others")


def stay_option(job: Job, crew: Crew) -> list[Option]:
    """Offer a lone man a post while others are still at work. Once they make off, he is asked for a new order."""
    leaving = {Leave().key, *(GetIn(car.id).key for car in job.vehicles)}
    at_work = [one for one in _others_on_foot(job, crew) if one.id not in job.lookouts and one.plan not in leaving]
    return [Option(StayHere())] if len(crew) == 1 and at_work else []


def recall_options(job: Job, crew: Crew) -> list[Option]:
    # Only a crew with a hidden man in it is asked in private, so no other may name a hidden lookout.
    is_private = any(one.hidden for one in crew)
    posted = [one for one in _others_on_foot(job, crew) if one.id in job.lookouts and (is_private or not one.hidden)]
    return [Option(Recall(one.id), menu="go-to") for one in posted[:_MOST_RECALLS]]


def _others_on_foot(job: Job, crew: Crew) -> list[Figure]:
    ids, lead = {figure.id for figure in crew}, crew[0]
    return [
        one for one in job.fighters(lead.side) if one.seat == lead.seat and one.vehicle is None and one.id not in ids
    ]
