"""A real table's tracker, result form and review, around what its game's presenter shows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from referee.games.snapshots import CareerChange
from referee.tabletop.results import Saved
from referee.trackers import Tracker
from rules.catalog import careers
from rules.core.events import Event
from rules.core.own_dice import DiceDue
from rules.core.tabletop import SET_UP, WORK_OUT, Attempt, Stage, Tabletop
from views.card import Button, Card, Form, Markup, Menu
from views.markup import bold, bullet, joined, mention, small
from views.narration import narrate, working
from views.presenter import sheet_presenters, title_of
from views.tabletop.dice import dice_field, how_many, rolled_so_far, why
from views.tabletop.presenter import Page, Press, presenter_of
from views.text import capital, clip, count, listed, signed

_ROOM_FOR_NEWS = 2200


def page_of(table: Tabletop) -> Page:
    presenter, game = presenter_of(table.game), table.game
    if table.now.stage is Stage.SET_UP:
        roll = Press("Roll the set-up", SET_UP, rolls=True, style="primary")
        return Page([f"{title_of(game.scenario)}: the set-up"], [roll])
    if table.now.stage is Stage.PLAY:
        return presenter.tracker(game)
    form = presenter.form(game)
    return form._replace(presses=[*form.presses, Press("Work it out", WORK_OUT, style="primary")])


def _with_working(event: Event) -> str:
    sums = working(event).removesuffix(".")
    return f"{narrate(event)} {sums}." if sums else narrate(event)


def _news(events: Sequence[Event]) -> list[Markup]:
    """Tell the events with their working. Where there is no room for that, leave out the working, then the earliest."""
    lines = [bullet(_with_working(event)) for event in events]
    if sum(map(len, lines)) > _ROOM_FOR_NEWS:
        lines = [bullet(narrate(event)) for event in events]
    while sum(map(len, lines)) > _ROOM_FOR_NEWS:
        del lines[0]
    left_out = len(events) - len(lines)
    return (
        [small(f"{count(left_out, 'earlier line is', 'earlier lines are')} left out."), *lines] if left_out else lines
    )


def _terms(table: Tabletop) -> str:
    names = listed(seat.name for seat in table.seats if seat.character)
    if table.is_friendly or not names:
        return "A friendly, so no career changes. In a season, only a fixture counts."
    return f"It counts for {names}{', as a season’s fixture' if table.fixture else ''}."


def _button(tracker: Tracker[Tabletop], press: Press) -> Button:
    asks = bool(press.fields) or (press.rolls and tracker.data.own_dice)
    args = (tracker.id, tracker.revision, press.act, *press.values)
    label = f"{press.label}…" if asks else press.label
    return Button(label, "table.ask" if asks else "table.do", args, press.style, starts_row=press.starts_row)


def _back(tracker: Tracker[Tabletop]) -> Button:
    args = (tracker.id, tracker.revision)
    return Button("Back", "table.back", args, disabled=not tracker.data.can_go_back, starts_row=True)


def tracker_card(tracker: Tracker[Tabletop], note: str = "") -> Card:
    table, args = tracker.data, (tracker.id, tracker.revision)
    page = page_of(table)
    buttons = [_button(tracker, press) for press in page.presses]
    buttons += [_back(tracker), Button("Dice: ours" if table.own_dice else "Dice: the bot’s", "table.dice", args)]
    if table.now.stage is Stage.FORM:
        buttons.append(Button("Discard", "table.discard", (*args, 0)))
    else:
        buttons.append(Button("Result", "table.form", args, "primary" if page.is_over else "secondary"))
    menus = [
        Menu(pick.placeholder, "table.do", (*args, pick.act, *pick.values), pick.items, pick.most)
        for pick in page.picks
    ]
    heading, *state = page.lines
    is_begun = table.now.stage is Stage.PLAY and table.moments[-2:][0].stage is not Stage.SET_UP
    footer = [small(line) for line in ("" if is_begun else _terms(table), note) if line]
    return Card([heading, *_news(table.now.news.items), *state], footer=footer, buttons=buttons, menus=menus)


def resumed(card: Card, table: Tabletop) -> Card:
    """Add to a tracker's card what someone needs to know who expected a new game."""
    notes = [small(_terms(table)), small("This game was under way already. To start another, add new:True.")]
    return replace(card, footer=list(dict.fromkeys([*card.footer, *notes])))


def waiting_card(tracker: Tracker[Tabletop], attempt: Attempt, due: DiceDue) -> Card:
    """Show an act as far as its dice went."""
    args = (tracker.id, tracker.revision)
    so_far = [*_news(attempt.events), *([f"So far: {due.so_far}."] if due.so_far else [])]
    return Card(
        [capital(how_many(due)), *so_far, bold(why(due)), *([] if so_far else map(small, rolled_so_far(due)))],
        buttons=[
            Button("Type them…", "table.ask", (*args, ""), "primary"),
            Button("The bot rolls the rest", "table.rest", args),
            _back(tracker),
        ],
    )


def act_form(tracker: Tracker[Tabletop], press: Press | None, due: DiceDue | None) -> Form:
    """Ask for a press's numbers and dice or, with no press, for the dice that an act is waiting for."""
    args = (tracker.id, tracker.revision)
    if press is None:
        return Form("Your dice", "table.typed", (*args, ""), [dice_field(due)])
    dice = [dice_field(due)] if press.rolls and tracker.data.own_dice else []
    return Form(press.label, "table.typed", (*args, press.act, *press.values), [*press.fields, *dice])


def career_lines(changes: Iterable[CareerChange]) -> list[Markup]:
    """List what a game wrote in each career."""
    lines = []
    for change in changes:
        points = f" ({signed(change.points)} {careers()[change.kind].score_name})" if change.points else ""
        lines += [joined(bold(clip(change.name, 40)), points), *(bullet(narrate(deed)) for deed in change.deeds)]
    return lines


def _result_lines(table: Tabletop, changes: Iterable[CareerChange]) -> list[str]:
    return [*presenter_of(table.game).verdict(table.game), *_news(table.now.news.items), *career_lines(changes)]


def review_card(tracker: Tracker[Tabletop], changes: Iterable[CareerChange], note: str = "") -> Card:
    table = tracker.data
    awaited = Markup(listed(mention(id) for id in table.players if id not in table.agreed))
    again = f"It has been worked out {table.times_worked_out} times." if table.times_worked_out > 1 else ""
    footer = [small(line) for line in (_terms(table), again, note) if line]
    if table.players and not table.is_friendly:
        footer.insert(0, joined("Nothing is saved yet. It waits for ", awaited, ", or for a GM."))
    confirm = Button("Confirm", "table.confirm", (tracker.id, table.times_worked_out), "success")
    buttons = [confirm, _back(tracker)._replace(starts_row=False)]
    return Card(_result_lines(table, changes), footer=footer, buttons=buttons)


def saved_card(table: Tabletop, saved: Saved) -> Card:
    if not saved.characters:
        return Card(_result_lines(table, ()), footer=[small(_terms(table))])
    where = "the careers, and settles the fixture" if table.fixture else "the careers"
    onward = [sheet_presenters()[character.kind].way_on for character in saved.characters]
    buttons = [*dict.fromkeys(filter(None, onward)), Button("Take back (GM)", "gm.result", (saved.key,))]
    return Card(_result_lines(table, saved.changes), footer=[small(f"It is saved to {where}.")], buttons=buttons)


def discarding_card(tracker: Tracker[Tabletop]) -> Card:
    return Card(
        ["Discard this game?", "Its tracker is deleted, and no career changes."],
        buttons=[
            Button("Discard it", "table.discard", (tracker.id, tracker.revision, 1), "danger"),
            Button("Keep it", "table.show", (tracker.id,)),
        ],
    )
