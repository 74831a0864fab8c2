"""The buttons that take a career from one game to the next."""

from collections.abc import Awaitable, Callable, Mapping

from discord.ext import commands

from cogs import replies
from cogs.actions import action
from cogs.aids import finish_rolling
from cogs.replies import Interaction, context
from cogs.sheets import create_character
from cogs.starting import Player, game_named, start_game
from referee.campaigns.characters import Character
from referee.errors import Forbidden
from referee.games.past_games import last_game, last_table_result, others_in_last_game, past_game
from referee.ledger import Ledger, amending, reading
from rules.core.careers import Unready
from rules.core.errors import Illegal
from rules.core.own_dice import own_dice
from rules.core.rulebook import current_rulebook
from rules.gangsters import career, gman
from rules.gangsters.career import Gangster, Stage, StarSheet
from rules.gangsters.gman import GMan
from rules.gangsters.goods import UNDERWORLD
from rules.gangsters.job import RAID_GAME, ROBBERY_GAME
from rules.gangsters.underworld import promote_veterans
from views.gangsters.afterwards import Act
from views.gangsters.next_step import ANEW, IN_PLACE, Outlook, dismissal_card, step_card
from views.narration import narrate
from views.text import signed

_COUNTS = {Act.OPEN_TRIAL: 0, Act.ONE_COUNT: 1, Act.ALL_COUNTS: None}
_OUT_OF_DATE = "That button was for an earlier moment, so nothing was changed."


async def take_step(
    interaction: Interaction,
    act: Act,
    find: Callable[[Ledger], Awaitable[Character]],
    *,
    in_place: bool = False,
    man: int = 0,
    faces: str | None = None,
) -> None:
    """Find the character, check who is asking, do the one thing, and show where that leaves him.

    `man` is the id of a recruit who is dismissed. `faces` are a player's own dice, rolled at a real table.
    """
    async with amending(*context(interaction)) as ledger:
        character = await find(ledger)
        captor = await _captor(ledger, character)
        if act in _COUNTS and isinstance(character.sheet, StarSheet) and not character.sheet.awaits_verdict:
            raise Illegal("That trial is over. /campaign history has the verdict.")
        await _require_right(ledger, character, act, captor)
        if act is not Act.SHOW:
            await ledger.require_idle(character)
        if faces is not None:
            if not await last_table_result(ledger.session, character.id):
                raise Illegal(f"{character.sheet.name}'s last game was not at a real table, so the bot rolls for him.")
            ledger.dice = own_dice(faces)
        news = []
        if act is Act.SERVE_TIME:
            character, captor = await serve_time(ledger, character), None
        elif act is Act.DISMISS:
            news = _dismiss(character, man)
        elif isinstance(character.sheet, Gangster):
            news = _gangster_step(ledger, character, act, captor)
        else:
            news = _gman_step(ledger, character, act)
        news += [] if faces is None else [finish_rolling(ledger.referee, ledger.dice)]
        outlook, rulebook = await _outlook(ledger, character, captor), current_rulebook()
    with rulebook.in_force():
        card = step_card(outlook, news)
    await (replies.edit if in_place else replies.send)(interaction, card)


async def _captor(ledger: Ledger, character: Character) -> Character | None:
    """Return the player's G-Man, if any, who put this gangster in the dock."""
    sheet = character.sheet
    if not (isinstance(sheet, Gangster) and sheet.awaits_verdict):
        return None
    lawmen = [
        row for row in await others_in_last_game(ledger.session, character.id) if row.kind == gman.GManCareer.kind
    ]
    return await ledger.by_id(lawmen[0].id) if lawmen else None


def _gman_among(characters: Mapping[str, Character]) -> Character | None:
    return next((one for one in characters.values() if isinstance(one.sheet, GMan)), None)


async def _require_right(ledger: Ledger, character: Character, act: Act, captor: Character | None) -> None:
    """Allow only the character's player, but let his captor or a GM hold a trial, so that he cannot put it off."""
    user_id = ledger.caller.user_id
    if character.user_id == user_id:
        return
    if act in _COUNTS and ((captor and captor.user_id == user_id) or await ledger.is_gm()):
        return
    raise Forbidden(f"{character.sheet.name} is not yours. /{character.kind} sheet shows your own.")


async def offer_dismissal(interaction: Interaction, find: Callable[[Ledger], Awaitable[Character]]) -> None:
    async with reading(*context(interaction)) as ledger:
        character = await find(ledger)
        await _require_right(ledger, character, Act.DISMISS, None)
    if not (isinstance(character.sheet, StarSheet) and character.sheet.crew):
        raise Illegal(f"{character.sheet.name} has nobody to dismiss.")
    await replies.send(interaction, dismissal_card(character), private=True)


def _dismiss(character: Character, man: int) -> list[str]:
    sheet = character.sheet
    assert isinstance(sheet, Gangster | GMan)
    character.deeds.append(
        gone := career.dismiss(sheet, man) if isinstance(sheet, Gangster) else gman.dismiss(sheet, man)
    )
    return [narrate(gone)]


def _gangster_step(ledger: Ledger, character: Character, act: Act, captor: Character | None) -> list[str]:
    sheet, dice = character.sheet, ledger.dice
    assert isinstance(sheet, Gangster)
    if act is Act.LONG_ARM:
        character.deeds.append(career.face_long_arm(sheet, dice))
        if UNDERWORLD().always_open:
            character.deeds += (risen := promote_veterans(sheet, dice))
            return [narrate(deed) for deed in risen]
    elif act is Act.RETIRE:
        character.deeds.append(career.retire(sheet))
    elif act is Act.RECRUIT:
        character.deeds.append(hired := career.recruit(sheet, dice))
        return [narrate(hired)]
    elif act in _COUNTS and (ended := career.stand_trial(sheet, dice, _COUNTS[act])):
        character.deeds.append(ended)
        if captor and isinstance(captor.sheet, GMan):
            captor.deeds.append(closed := gman.close_case(captor.sheet, sheet.name, sheet.notoriety, ended))
            return [_earned(captor, closed.points)]
    return []


def _gman_step(ledger: Ledger, character: Character, act: Act) -> list[str]:
    sheet, dice = character.sheet, ledger.dice
    assert isinstance(sheet, GMan)
    if act is Act.MOST_WANTED:
        character.deeds.append(gman.find_quarry(sheet, dice))
    elif act is Act.RETIRE:
        character.deeds.append(gman.retire(sheet))
    elif act is Act.RECRUIT:
        character.deeds.append(hired := gman.recruit(sheet, dice))
        return [narrate(hired)]
    elif act in _COUNTS and (closed := gman.try_prisoner(sheet, dice, _COUNTS[act])):
        character.deeds.append(closed)
        return [_earned(character, closed.points)]
    return []


def _earned(agent: Character, points: float) -> str:
    return f"{agent.sheet.name} earns {f'{signed(points)} notoriety' if points else 'nothing'} for the case."


async def serve_time(ledger: Ledger, prisoner: Character) -> Character:
    sheet = prisoner.sheet
    assert isinstance(sheet, Gangster)
    freed = await ledger.create("gangster", sheet.name, lambda _, dice: career.serve_time(sheet, dice))
    freed.deeds.append(career.TimeServed())
    return freed


async def _outlook(ledger: Ledger, character: Character, captor: Character | None) -> Outlook:
    if isinstance(character.sheet, Gangster):
        robbery = await last_game(ledger, character, ROBBERY_GAME)
        return Outlook(character, robbery.id if robbery and robbery.players > 1 else 0, gman=captor)
    tracked_down, prisoners = [], []
    for other in await ledger.everyone("gangster"):
        if _is_tracked_down(other) and other.user_id not in (None, character.user_id):
            tracked_down.append(other)
        elif await _captor(ledger, other) is character:
            prisoners.append(other)
    return Outlook(character, tracked_down=tracked_down, prisoners=prisoners)


def _is_tracked_down(character: Character) -> bool:
    sheet = character.sheet
    return isinstance(sheet, Gangster) and sheet.stage is Stage.RAID and not sheet.fate


def _out_of_date(ledger: Ledger, character: Character) -> Illegal:
    is_own = character.user_id == ledger.caller.user_id
    return Unready(_OUT_OF_DATE, character.kind) if is_own else Illegal(_OUT_OF_DATE)


def _if_unchanged(character_id: int, revision: int) -> Callable[[Ledger], Awaitable[Character]]:
    async def find(ledger: Ledger) -> Character:
        character = await ledger.by_id(character_id)
        if character.revision != revision:
            raise _out_of_date(ledger, character)
        return character

    return find


class CareerSteps(commands.Cog):
    @action(IN_PLACE)
    async def step_in_place(self, interaction: Interaction, character_id: int, revision: int, act: str) -> None:
        await take_step(interaction, Act(act), _if_unchanged(character_id, revision), in_place=True)

    @action(ANEW)
    async def step_in_new_message(self, interaction: Interaction, character_id: int, revision: int, act: str) -> None:
        await take_step(interaction, Act(act), _if_unchanged(character_id, revision))

    @action("career.crew")
    async def ask_whom_to_dismiss(self, interaction: Interaction, character_id: int) -> None:
        await offer_dismissal(interaction, lambda ledger: ledger.by_id(character_id))

    @action("career.dismiss")
    async def dismiss_man(self, interaction: Interaction, character_id: int, revision: int, man: int) -> None:
        await take_step(interaction, Act.DISMISS, _if_unchanged(character_id, revision), in_place=True, man=man)

    @action("career.after")
    async def step_after_game(self, interaction: Interaction, game_id: int, seat: str, act: str) -> None:
        async def find(ledger: Ledger) -> Character:
            characters = (await past_game(ledger, game_id)).characters
            # The bot's gangster has no sheet, and is tried from the G-Man's.
            character = characters.get(seat) or _gman_among(characters)
            if character is None:
                raise Illegal("That character has been erased.")
            last = await last_game(ledger, character)
            if last is None or last.id != game_id:
                raise _out_of_date(ledger, character)
            return character

        await take_step(interaction, Act(act), find)

    @action("career.mine")
    async def show_own_career(self, interaction: Interaction, kind: str) -> None:
        async def find(ledger: Ledger) -> Character:
            if character := await ledger.latest(kind):
                return character
            raise ledger.has_none(kind)

        await take_step(interaction, Act.SHOW, find)

    @action("career.new")
    async def start_new_career(self, interaction: Interaction, kind: str) -> None:
        await create_character(interaction, kind, None)

    @action("career.play")
    async def play_next_game(self, interaction: Interaction, character_id: int, scenario: str) -> None:
        is_raid = game_named(scenario).kind == RAID_GAME
        async with reading(*context(interaction)) as ledger:
            character = await ledger.by_id(character_id)
            await _require_right(ledger, character, Act.SHOW, None)
            is_for_raid = is_raid and isinstance(character.sheet, Gangster)
            if character.sheet.fate or (is_for_raid and not _is_tracked_down(character)):
                raise _out_of_date(ledger, character)
        seat = "gman" if character.kind == "gman" else "gang1"
        options = {"side": character.kind} if is_raid else {}
        await start_game(interaction, scenario, options, [(seat, interaction.user)])

    @action("career.raid")
    async def lead_raid(self, interaction: Interaction, character_id: int) -> None:
        """Start the raid with the clicker as the G-Man, and invite the gangster's player."""
        async with reading(*context(interaction)) as ledger:
            quarry = await ledger.by_id(character_id)
            if quarry.user_id == interaction.user.id:
                raise Illegal(
                    "You cannot raid your own gangster. Face the raid, or leave this button to another player."
                )
            if not _is_tracked_down(quarry) or quarry.user_id is None:
                raise Illegal(f"{quarry.sheet.name} is no longer at that safe house.")
            await ledger.require_idle(quarry)
        seats: list[tuple[str, Player]] = [("gang1", quarry.user_id), ("gman", interaction.user)]
        await start_game(interaction, "capture", {"side": "gman"}, seats, about=quarry.user_id)
