"""What a player can do in a season."""

from referee.callers import Caller
from referee.campaigns import access
from referee.errors import Stale
from referee.referee import Referee
from referee.seasons.stored import SeasonSnapshot, SeasonTransaction, changing
from rules.core.errors import Illegal
from rules.season.state import Contender


async def _playing(transaction: SeasonTransaction, user_id: int) -> Contender:
    """Return the user's place in the season. Whatever he does brings him in, or back."""
    season, running = transaction.season, transaction.running
    if season.is_over:
        raise Illegal("That season is over. /season show gives the latest.")
    await access.enrol(transaction.session, transaction.campaign, user_id)
    contender = transaction.contender_of(user_id) or transaction.enrol(user_id)
    running.come_back(contender)
    running.note_present([contender.id])
    if season.round.fixtures is None and contender.id not in season.round.names:
        await _seat_again(transaction)
    return contender


async def _seat_again(transaction: SeasonTransaction) -> None:
    await transaction.gather()
    transaction.running.seat()


async def come_in(referee: Referee, caller: Caller, season_id: int | None) -> SeasonSnapshot:
    async with changing(referee, caller, season_id) as transaction:
        await _playing(transaction, caller.user_id)
        return await transaction.snapshot()


async def choose(referee: Referee, caller: Caller, season_id: int, number: int, key: str | None) -> SeasonSnapshot:
    """Take one pick for that round. With no key, confirm the picks that his card shows."""
    async with changing(referee, caller, season_id) as transaction:
        if number != transaction.season.round.number:
            raise Stale("That card was for an earlier round, so nothing was changed. /season show gives this one.")
        contender = await _playing(transaction, caller.user_id)
        if key is None:
            transaction.running.confirm(contender)
        else:
            transaction.running.choose(contender, key)
        return await transaction.snapshot()


async def change_career(referee: Referee, caller: Caller, season_id: int, career: str) -> SeasonSnapshot:
    async with changing(referee, caller, season_id) as transaction:
        contender, running = await _playing(transaction, caller.user_id), transaction.running
        if career not in running.careers_open_to(contender):
            raise Illegal("You can change sides only until your first round's choices are made.")
        contender.career = career
        transaction.season.round.unseat(contender.id)
        await _seat_again(transaction)
        return await transaction.snapshot()


async def sit_out(referee: Referee, caller: Caller, season_id: int) -> SeasonSnapshot:
    """Leave the caller out until he comes back. A fixture that is already set still counts."""
    async with changing(referee, caller, season_id) as transaction:
        contender = transaction.contender_of(caller.user_id)
        if contender is None or transaction.season.is_over:
            raise Illegal("You are not playing in this season.")
        contender.sits_out = True
        if transaction.season.round.fixtures is None:
            await _seat_again(transaction)
        return await transaction.snapshot()
