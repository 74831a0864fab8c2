"""Opening a game, filling its seats and starting it."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, Literal

from msgspec import json
from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import CampaignRow, CharacterRow
from models.games import GameRow, SeatRow
from referee.callers import Caller
from referee.campaigns import access, cast, characters
from referee.errors import Forbidden, Stale
from referee.games import absence
from referee.games.places import ChannelTaken as ChannelTaken
from referee.games.places import take_out
from referee.games.snapshots import Holder, Snapshot, Status
from referee.games.terms import USUAL_TERMS, Terms, is_friendly, on_chosen_map
from referee.games.transaction import GameTransaction, change_games
from referee.referee import Referee
from referee.rulebooks import load_rulebook, store_rulebook
from referee.workshop.shelf import find_game
from rules.catalog import careers
from rules.core.careers import Unready
from rules.core.errors import Illegal
from rules.core.game import Game, Options, Setup
from rules.core.state import Seat

Seating = Mapping[str, int | Literal["open"]]
"""Maps a seat to a user's id, or to `open` for a Join button. The bot takes any seat that is left out."""


async def open_game(
    referee: Referee,
    caller: Caller,
    scenario: str,
    options: Options,
    seating: Seating | None,
    terms: Terms = USUAL_TERMS,
    *,
    is_placed: bool = True,
    about: int | None = None,
) -> Snapshot:
    """Open a game, and start it if nobody else has to join. With no seating, the caller takes the first seat.

    A game that `is_placed` takes the caller's channel, and any other has none until `places.put` gives it one. A game
    can be `about` one invited player's character, as a raid is, and then no stranger takes that character's place.
    """
    async with referee.write(caller.guild_id) as session:
        if is_placed and await session.scalar(select(GameRow.id).filter_by(open_in=caller.channel_id)):
            raise ChannelTaken(
                "This channel already has a game: /game show brings its panel back. "
                "For a second game, use another channel or a thread."
            )
        campaign = await access.enter_campaign(referee, session, caller)
        await absence.forgive(session, campaign.id, caller.user_id)
        game = await find_game(session, campaign.id, scenario)
        chosen = " and ".join(option for option in game.gm_options if option in options)
        if chosen and not await access.is_gm(session, campaign, caller):
            raise Forbidden(f"Only a GM can choose {chosen}. Start the game without that, or ask a GM.")
        transaction = await add_game(referee, session, campaign, game, options, terms, caller.channel_id)
        row = transaction.row
        seating = {row.seats[0].seat: caller.user_id} if seating is None else seating
        users = [user for user in seating.values() if user != "open"]
        if len(set(users)) < len(users):
            raise Illegal("One person can take only one seat. Name each player once; you are seated already.")
        row.host_id = caller.user_id
        if is_placed:
            row.channel_id, row.open_in, row.parent_id = caller.channel_id, caller.channel_id, None
        for seat in row.seats:
            if (user := seating.get(seat.seat)) is not None:
                seat.holder, seat.user_id = (Holder.OPEN, None) if user == "open" else (Holder.INVITED, user)
        row.waiting_since = row.created_at
        for seat in row.seats:
            if seat.user_id == about:
                seat.owner_id = about
            if seat.user_id == caller.user_id:
                await _take_seat(session, transaction, seat, caller.user_id)
    try:
        return await _start_once_full(referee, caller, row.id)
    except Exception:
        async with referee.write(caller.guild_id) as session:
            await session.execute(delete(GameRow).filter_by(id=row.id, status=Status.LOBBY))
        raise


async def add_game(
    referee: Referee,
    session: AsyncSession,
    campaign: CampaignRow,
    game: Game[Any],
    options: Options,
    terms: Terms,
    parent_id: int,
) -> GameTransaction:
    """Store a new game that has no channel and no host yet, with the bot in every seat."""
    rulebook = game.rulebook_to_keep(await load_rulebook(session, campaign.house_rules))
    if terms.map:
        rulebook = await on_chosen_map(session, campaign, game, rulebook, terms.map)
    with rulebook.in_force():
        seats = game.roles(options)
    row = GameRow(
        campaign=campaign,
        channel_id=0,
        scenario=game.name,
        options=json.encode(options).decode(),
        pace=terms.pace or campaign.pace,
        friendly=terms.friendly,
        rulebook=await store_rulebook(session, rulebook),
        status=Status.LOBBY,
        version=game.version,
        revision=0,
        secret=b"",
        seeded=referee.dice_seed is not None,
        created_at=referee.now(),
        seats=[_seat_row(seat, position) for position, seat in enumerate(seats)],
    )
    session.add(row)
    await session.flush()
    row.secret = referee.new_secret("game", row.id)
    take_out(row, parent_id)
    return GameTransaction(referee, session, row, rulebook)


def _seat_row(seat: Seat, position: int) -> SeatRow:
    return SeatRow(
        seat=seat.id,
        position=position,
        side=seat.side,
        title=seat.name,
        career=seat.career,
        optional=seat.optional,
        holder=Holder.BOT,
    )


async def _take_seat(session: AsyncSession, transaction: GameTransaction, seat: SeatRow, user_id: int) -> None:
    """Give a player the seat, with his character. One is made for him if he has none.

    A friendly takes his character as he is, and the game makes up its own in place of one who cannot play.
    """
    referee, row, campaign = transaction.referee, transaction.row, transaction.row.campaign
    await access.enrol(session, campaign, user_id)
    seat.holder, seat.user_id = Holder.PERSON, user_id
    if not seat.career:
        return
    career = careers()[seat.career]
    character = await characters.latest_character(session, campaign.id, user_id, seat.career)
    row.friendly = await is_friendly(session, row, user_id, seat.career)
    with transaction.rulebook.in_force():
        if row.friendly:
            if character and not character.fate:
                obstacle = career.obstacle(characters.sheet_of(character), transaction.game.kind)
                seat.character_id = None if obstacle else character.id
            return
        if character is None or character.fate:
            dice = referee.dice()
            sheet = career.create(await characters.free_name(session, campaign.id, seat.career, None, dice), dice)
            character = await characters.add_character(referee, session, campaign.id, user_id, seat.career, sheet)
        await characters.require_idle(session, character)
        if obstacle := career.obstacle(characters.sheet_of(character), transaction.game.kind):
            raise Unready(obstacle, seat.career)
    seat.character_id = character.id


async def join(referee: Referee, caller: Caller, game_id: int, seat_id: str) -> Snapshot:
    async with referee.write(caller.guild_id) as session:
        transaction = await GameTransaction.open(referee, session, caller, game_id)
        _require_lobby(transaction)
        seat = next(seat for seat in transaction.row.seats if seat.seat == seat_id)
        if caller.user_id in transaction.people.values():
            raise Illegal("You already have a seat in this game. /game leave gives it up.")
        if seat.holder in (Holder.PERSON, Holder.BOT):
            raise Illegal("Somebody has just taken that seat.")
        if seat.user_id not in (None, caller.user_id):
            raise Forbidden("That seat is kept for another player.")
        offered = seat.holder, seat.user_id
        for kept in transaction.row.seats:
            if kept.user_id == caller.user_id:
                vacate(kept)
        await _take_seat(session, transaction, seat, caller.user_id)
        await absence.forgive(session, transaction.row.campaign_id, caller.user_id)
    try:
        return await _start_once_full(referee, caller, game_id)
    except Exception:
        async with referee.write(caller.guild_id) as session:
            row = (await GameTransaction.open(referee, session, caller, game_id)).row
            for seat in row.seats:
                if row.status == Status.LOBBY and seat.user_id == caller.user_id:
                    vacate(seat)
                    seat.holder, seat.user_id = offered
        raise


async def _start_once_full(referee: Referee, caller: Caller, game_id: int) -> Snapshot:
    """Start a game whose last seat has just been taken. The rules need its dice and characters to be stored first."""

    async def make(session: AsyncSession) -> Snapshot:
        transaction = await GameTransaction.open(referee, session, caller, game_id)
        await start_if_full(transaction)
        return await transaction.snapshot()

    return await change_games(referee, caller.guild_id, make)


def vacate(seat: SeatRow) -> None:
    seat.holder, seat.user_id, seat.character_id = Holder.OPEN, None, None


async def start_now(referee: Referee, caller: Caller, game_id: int) -> Snapshot:
    """Start the game without the players who have not joined."""

    async def make(session: AsyncSession) -> Snapshot:
        transaction = await _open_as_host(referee, session, caller, game_id)
        if not transaction.people:
            raise Illegal("Nobody has taken a seat yet. Join first, or call the game off.")
        for seat in [seat for seat in transaction.row.seats if seat.holder in (Holder.OPEN, Holder.INVITED)]:
            if seat.owner_id:
                await _seat_without_player(transaction, seat, seat.owner_id)
                continue
            seat.holder, seat.user_id = Holder.BOT, None
            if seat.optional:
                transaction.row.seats.remove(seat)
        await start_if_full(transaction)
        return await transaction.snapshot()

    return await change_games(referee, caller.guild_id, make)


def has_lapsed(row: GameRow, now: datetime) -> bool:
    """Tell whether a lobby has waited as long as its invitations last."""
    # One that was imported has no clock running.
    lapses_at = row.timing.deadline(row.waiting_since or row.created_at)
    return lapses_at is not None and lapses_at <= now


async def _seat_without_player(transaction: GameTransaction, seat: SeatRow, user_id: int) -> None:
    """Have the bot play the character whom the game is about, once his player has had his chance to."""
    session, row, now = transaction.session, transaction.row, transaction.referee.now()
    character = await characters.latest_character(session, row.campaign_id, user_id, seat.career)
    career = careers()[seat.career]
    with transaction.rulebook.in_force():
        sheet = characters.sheet_of(character) if character and not character.fate else None
        is_due = sheet and career.obstacle(sheet, "") and not career.obstacle(sheet, transaction.game.kind)
    if character is None or not is_due:
        raise Illegal("The character whom this game was about has moved on since. Call it off.")
    if not (has_lapsed(row, now) or await absence.is_absent(session, row.campaign_id, user_id, now)):
        raise Illegal(
            f"This game is about {character.name}, whose player has {row.timing.deadline_hours} hours from its opening "
            f"to join. After that you can start it, and the bot plays {character.name}. You will be pinged."
        )
    await characters.require_idle(session, character)
    seat.holder, seat.user_id, seat.character_id = Holder.BOT, user_id, character.id


async def call_off(referee: Referee, caller: Caller, game_id: int) -> Snapshot:
    async with referee.write(caller.guild_id) as session:
        transaction = await _open_as_host(referee, session, caller, game_id)
        transaction.end(Status.ABANDONED)
        return await transaction.snapshot()


async def require_host(referee: Referee, caller: Caller, game_id: int) -> None:
    async with referee.read() as session:
        await _open_as_host(referee, session, caller, game_id)


async def played_in(referee: Referee, caller: Caller, game_id: int) -> Snapshot:
    """Return an earlier game to follow on from. It must be from the caller's campaign, where the next will go."""
    async with referee.read() as session:
        transaction = await GameTransaction.open(referee, session, caller, game_id)
        played = transaction.row.campaign
        if played.archived:
            raise Illegal(f"That game was in {played.name}, which is archived. /help shows how to start a new one.")
        is_his = any(seat.user_id == caller.user_id for seat in transaction.row.seats)
        if is_his and await access.find_campaign(session, caller) is not played:
            raise Illegal(f"That game was in {played.name}. Go back to it with /campaign join, and press again.")
        return await transaction.snapshot()


async def _open_as_host(referee: Referee, session: AsyncSession, caller: Caller, game_id: int) -> GameTransaction:
    transaction = await GameTransaction.open(referee, session, caller, game_id)
    _require_lobby(transaction)
    is_host = caller.user_id == transaction.row.host_id
    # The host may be the one who is absent.
    is_kept_waiting = caller.user_id in transaction.people.values() and has_lapsed(transaction.row, referee.now())
    if not (is_host or is_kept_waiting or await access.is_gm(session, transaction.row.campaign, caller)):
        raise Forbidden("Only the player who opened this game, or a GM, can start it early or call it off.")
    return transaction


def _require_lobby(transaction: GameTransaction) -> None:
    if transaction.row.status != Status.LOBBY:
        raise Stale("This game is no longer waiting for players.", transaction.row.id)


async def start_if_full(transaction: GameTransaction, names: Options | None = None) -> None:
    """Lay the table. `names` are options that hold what a person typed, and so are not stored with the others."""
    row, session = transaction.row, transaction.session
    if row.status != Status.LOBBY or any(seat.holder in (Holder.OPEN, Holder.INVITED) for seat in row.seats):
        return
    setup = transaction.setup(
        {
            seat.seat: characters.sheet_of(await session.get_one(CharacterRow, seat.character_id))
            for seat in row.seats
            if seat.character_id
        }
    )
    parts = await cast.parts_in(session, row.campaign_id, transaction.game)
    setup = Setup(setup.entrants, {**setup.options, **(names or {})}, parts)
    row.status = Status.PLAYING
    for seat in row.seats:
        seat.owner_id = None
    await transaction.replace("start", None, lambda dice: transaction.game.begin(setup, dice), uses=repr(setup))
