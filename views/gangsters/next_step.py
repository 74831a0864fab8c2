"""Where a career stands between games, with the buttons that take it on."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.campaigns.characters import Character
from rules.gangsters.career import Gangster, Stage, StarSheet, can_serve_time, vacancies
from rules.gangsters.gman import GMan
from rules.gangsters.goods import UNDERWORLD
from rules.gangsters.law import Heat, chance_of, gman_score
from views.card import Button, Card, Item, Menu
from views.gangsters.afterwards import Act, new_character
from views.gangsters.career_words import crimes_in_words, hunt_meaning, hunt_roll, lead_roll
from views.gangsters.court import court_lines
from views.gangsters.job import recruit_line
from views.gangsters.underworld import SHOP
from views.markup import joined, mention, small
from views.text import clip, count, money, percent

IN_PLACE = "career.step"
"""The action of a button that turns its own card into the next."""
ANEW = "career.begin"
"""The action of a button that leaves its message as it is, and sends a new card."""
_MOST_OTHERS = 4


class Outlook(NamedTuple):
    """A character, and what the rest of the campaign offers him."""

    character: Character
    gang_game: int = 0
    """His last robbery, if other players were in it."""
    tracked_down: Sequence[Character] = ()
    prisoners: Sequence[Character] = ()
    """Players' gangsters whom this G-Man arrested."""
    gman: Character | None = None
    """Who arrested this gangster."""


def step_card(outlook: Outlook, news: Sequence[str] = ()) -> Card:
    character, sheet = outlook.character, outlook.character.sheet
    assert isinstance(sheet, Gangster | GMan)
    lines = _gangster_lines(sheet) if isinstance(sheet, Gangster) else _gman_lines(sheet, outlook)
    if sheet.hearing:
        lines = court_lines(sheet.hearing)
    elif sheet.trial and not (sheet.trial.unheard or sheet.awaits_verdict):
        lines = [*court_lines(sheet.trial), *lines[1:]]
    player = [small(joined("Played by ", mention(character.user_id)))] if character.user_id else []
    buttons = step_buttons(outlook, IN_PLACE)
    is_free = not (
        sheet.fate or sheet.awaits_verdict or (isinstance(sheet, Gangster) and sheet.stage is Stage.LONG_ARM)
    )
    if isinstance(sheet, Gangster) and not sheet.fate and UNDERWORLD().always_open:
        buttons.append(SHOP)
    if is_free and sheet.crew and not sheet.has_dismissed:
        buttons.append(Button("Dismiss a man…", "career.crew", (character.id,)))
    return Card([*lines, *news, *_small_print(sheet), *player], buttons=buttons)


def dismissal_card(character: Character) -> Card:
    sheet = character.sheet
    assert isinstance(sheet, StarSheet)
    men = [Item(str(man.id), man.name, recruit_line(man).removeprefix(f"{man.name}, ")) for man in sheet.crew]
    lines = [f"Whom does {sheet.name} dismiss?", "He is gone for good, and you can recruit another. One man a game."]
    return Card(lines, menus=[Menu("Dismiss…", "career.dismiss", (character.id, character.revision), men)])


def _crew(sheet: StarSheet, notoriety: int) -> str:
    room = vacancies(sheet, notoriety)
    return f"crew of {len(sheet.crew)}" + (f", with room for {room} more" if room else "")


def _gangster_lines(sheet: Gangster) -> list[str]:
    record = f"Notoriety {sheet.notoriety} · {money(sheet.cash)}"
    if sheet.fate:
        again = ["Serve the time, and start again with notoriety 0 and a conviction."] if can_serve_time(sheet) else []
        return [f"{sheet.name}: {sheet.fate}", f"{record}. The career is over, and stays on record.", *again]
    if sheet.stage is Stage.TRIAL:
        return [f"{sheet.name} is under arrest", f"The charges: {crimes_in_words(sheet.crimes) or 'none'}."]
    record += f" · {_crew(sheet, sheet.notoriety)}"
    if sheet.stage is Stage.LONG_ARM:
        odds = percent(chance_of(Heat.TRACKED_DOWN, sheet.notoriety + sheet.heat))
        return [f"{sheet.name} is lying low", f"The G-Men are looking: {odds} that they find the safe house.", record]
    lines = [f"{sheet.name} {'has been tracked down' if sheet.stage is Stage.RAID else 'is at large'}"]
    if sheet.hunt:
        lines = [f"{sheet.hunt.heat}: {sheet.name}", hunt_roll(sheet.hunt), hunt_meaning(sheet.hunt)]
    return [*lines, record]


def _small_print(sheet: StarSheet) -> list[str]:
    if not isinstance(sheet, Gangster) or sheet.fate or sheet.stage not in (Stage.RAID, Stage.BANK):
        return []
    if sheet.stage is Stage.RAID:
        return [small("The bot leads the raid, unless another player takes it as a G-Man.")]
    odds = percent(chance_of(Heat.TRACKED_DOWN, sheet.notoriety + sheet.heat + 1))
    return [small(f"After one more bank, with nobody killed: {odds} to be tracked down.")]


def _gman_lines(sheet: GMan, outlook: Outlook) -> list[str]:
    record = f"Score {sheet.notoriety:,g} · {count(sheet.raids, 'raid')}"
    if sheet.prisoner:
        prisoner = sheet.prisoner
        return [f"{sheet.name} has {prisoner.name} in the cells", f"The charges: {crimes_in_words(prisoner.charges)}."]
    if sheet.fate:
        return [f"{sheet.name}: {sheet.fate}", f"{record}. The career is over, and stays on record."]
    lines = [f"{sheet.name} is between cases"]
    if sheet.quarry:
        lead = sheet.quarry.lead
        lines = [
            f"{sheet.name} is after {sheet.quarry.name}",
            lead_roll(lead),
            f"Rep {lead.rep}, notoriety {lead.notoriety}: worth {gman_score(lead.notoriety):g}, killed or convicted.",
        ]
    lines.append(f"{record} · {_crew(sheet, sheet.quarry_notoriety)}")
    for other in outlook.tracked_down[:_MOST_OTHERS]:
        assert isinstance(other.sheet, Gangster)
        lines.append(
            f"{clip(other.sheet.name, 40)} has been tracked down: worth {gman_score(other.sheet.notoriety):g}."
        )
    return lines


def act_button(character: Character, label: str, act: Act, action: str) -> Button:
    return Button(label, action, (character.id, character.revision, act))


def step_buttons(outlook: Outlook, action: str) -> list[Button]:
    """List the buttons that take a career on. The first is the sound move."""
    character, sheet = outlook.character, outlook.character.sheet
    assert isinstance(sheet, Gangster | GMan)
    if trial := sheet.hearing:
        unheard = trial.unheard
        label = f"Hear count {len(trial.verdicts) + 1}: {unheard[0]}"
        buttons = [act_button(character, label, Act.ONE_COUNT, action)]
        if len(unheard) > 1:
            buttons.append(act_button(character, f"Hear all {len(unheard)} that are left", Act.ALL_COUNTS, action))
    elif isinstance(sheet, Gangster):
        buttons = _gangster_buttons(sheet, outlook, action)
    else:
        buttons = _gman_buttons(sheet, outlook, action)
    return [button._replace(style="secondary" if index else "primary") for index, button in enumerate(buttons)]


def _recruit_button(character: Character, room: int, action: str) -> list[Button]:
    men = count(room, "agent") if character.kind == "gman" else count(room, "man", "men")
    return [act_button(character, f"Recruit {men}", Act.RECRUIT, action)] if room else []


def _gangster_buttons(sheet: Gangster, outlook: Outlook, action: str) -> list[Button]:
    character = outlook.character
    gman = [Button("The G-Man's next case", "career.mine", ("gman",))] if outlook.gman and sheet.trial else []
    if sheet.fate:
        serve = [act_button(character, "Serve the time", Act.SERVE_TIME, ANEW)] if can_serve_time(sheet) else []
        return [*serve, new_character("gangster"), *gman]
    if sheet.stage is Stage.TRIAL:
        return [act_button(character, "Stand trial", Act.OPEN_TRIAL, action)]
    if sheet.stage is Stage.LONG_ARM:
        return [act_button(character, "Roll the Long Arm of the Law", Act.LONG_ARM, action)]
    buttons = _recruit_button(character, vacancies(sheet, sheet.notoriety), action)
    if sheet.stage is Stage.RAID:
        lead = Button("Lead the raid as a G-Man", "career.raid", (character.id,))
        return [*buttons, Button("Face the raid", "career.play", (character.id, "capture")), lead]
    if outlook.gang_game:
        buttons.append(Button("Next bank, same players", "game.again", (outlook.gang_game,)))
    label = "Rob one alone" if outlook.gang_game else "Rob the next bank" if sheet.banks else "Rob a bank"
    return [*buttons, Button(label, "career.play", (character.id, "robbery")), *gman]


def _gman_buttons(sheet: GMan, outlook: Outlook, action: str) -> list[Button]:
    character = outlook.character
    if sheet.prisoner:
        return [act_button(character, f"Try {sheet.prisoner.name}", Act.OPEN_TRIAL, action)]
    trials = [
        act_button(other, f"The trial of {clip(other.sheet.name, 30)}", Act.OPEN_TRIAL, ANEW)
        for other in outlook.prisoners[:_MOST_OTHERS]
    ]
    if sheet.fate:
        return [*trials, new_character("gman")]
    own = [act_button(character, "Roll Most Wanted", Act.MOST_WANTED, action)]
    if sheet.quarry:
        own = _recruit_button(character, vacancies(sheet, sheet.quarry_notoriety), action)
        own.append(Button(f"Raid {sheet.quarry.name}", "career.play", (character.id, "capture")))
    raids = [
        Button(f"Raid {clip(other.sheet.name, 30)}", "career.raid", (other.id,))
        for other in outlook.tracked_down[:_MOST_OTHERS]
    ]
    return [*trials, *own, *raids]
