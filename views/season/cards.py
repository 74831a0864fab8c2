"""A season's cards: the round as everyone sees it, and each player's private choice."""

from collections.abc import Iterable, Sequence
from typing import Any

from referee.seasons.stored import SeasonSnapshot
from rules.catalog import careers, games
from rules.season.standings import standings
from rules.season.state import Contender, Fixture
from views.card import Button, Card, Item, Markup, Menu
from views.help import BACK_TO_PLAY, THE_SEASON
from views.markup import ago, bold, bullet, channel, joined, mention, small
from views.season.presenter import SeasonPresenter, season_presenters
from views.tabletop.presenter import table_commands
from views.text import clip, listed, one_line, signed

ABOUT = Button("Seasons", "season.about", ("",))
_NAME = 32
_HOW_TO_JOIN = "Anyone else can join by making a choice. The bot adds rivals until there are enough."
_LONGEST_THREAD_NAME = 100


def presenter_of(shown: SeasonSnapshot) -> SeasonPresenter[Any]:
    return season_presenters()[shown.season.game]


def about_card(game: str) -> Card:
    """Say what a season is, and offer to start the one of this game, if one is picked."""
    presenters = season_presenters()
    items = [Item(one.game, one.title, one.blurb, one.game == game) for one in presenters.values()]
    menus = [Menu("Pick a season…", "season.about", (), items)]
    if game not in presenters:
        about = "Each round you make a secret choice, play the game that it leads to, and read the front page."
        return Card(["A season: rounds of games that add up to a champion", about], buttons=[BACK_TO_PLAY], menus=menus)
    terms = "A GM starts it here, for the whole campaign. /season start also sets the rounds and their length."
    start = Button("Start this season", "season.start", (game,), "primary")
    lines = [presenters[game].title, presenters[game].blurb, small(terms)]
    return Card(lines, buttons=[start, BACK_TO_PLAY], menus=menus)


def heading(shown: SeasonSnapshot) -> str:
    season, title = shown.season, presenter_of(shown).title
    if season.is_over:
        return f"{title} · Season over"
    is_finale = season.round.number == season.length
    return f"{title} · {'the finale' if is_finale else f'round {season.round.number} of {season.length}'}"


def who(shown: SeasonSnapshot, id: int, name: str = "") -> Markup:
    """Name a contender's character, and mention his player."""
    contender = shown.season.contender(id)
    name = clip(name or contender.name or "A newcomer", _NAME)
    if id in shown.users:
        return joined(name, " (", mention(shown.users[id]), ")")
    return joined(name, "" if contender.is_person else " (bot)")


def standing_lines(shown: SeasonSnapshot, rounds: int | None = None) -> list[str]:
    """List the standings, each with what the last of those rounds gave."""
    season = shown.season
    last, lines = season.rounds[:rounds][-1], list[str]()
    for place, (id, points) in enumerate(standings(season, rounds), 1):
        gain = f" ({signed(last.gain(id))})" if last.gain(id) else ""
        away = ", sitting out" if season.contender(id).sits_out and rounds is None else ""
        lines.append(
            joined(Markup(f"{place}\\. "), who(shown, id, last.names.get(id, "")), f": {points:g}{gain}{away}")
        )
    return lines


def _choose(shown: SeasonSnapshot) -> Button:
    return Button("Make my choice", "season.mine", (shown.id,), "primary")


def _people(shown: SeasonSnapshot, ids: Sequence[int]) -> list[int]:
    return [shown.users[id] for id in ids if id in shown.users]


def _undecided(shown: SeasonSnapshot) -> list[int]:
    round = shown.season.round
    return _people(shown, [id for id in round.names if id not in round.ready and id not in shown.away])


def _mentions(users: Sequence[int]) -> Markup:
    return Markup(listed(map(mention, users)))


def _waiting(shown: SeasonSnapshot) -> Markup:
    if not (users := _undecided(shown)):
        return joined("The fixtures are set ", ago(shown.choices_due), ", or as soon as everyone has chosen.")
    return joined(
        _mentions(users), ": make your choice. The bot makes any that is missing ", ago(shown.choices_due), "."
    )


def _finale_note(shown: SeasonSnapshot) -> list[str]:
    times = shown.season.round.times
    return [f"Points count {'double' if times == 2 else f'{times} times'} in this round."] if times > 1 else []


def choices_card(shown: SeasonSnapshot) -> Card:
    """Open a round, and ping its players."""
    presenter, situation = presenter_of(shown), shown.running.situation()
    is_first = situation.round.number == 1
    return Card(
        [heading(shown), *([presenter.blurb] if is_first else []), *_finale_note(shown)],
        presenter.chart(shown.season, situation.world),
        [*presenter.notes(situation), _waiting(shown), *([small(_HOW_TO_JOIN)] if is_first else [])],
        [_choose(shown), THE_SEASON._replace(label="Standings", style="secondary")],
        pings=_undecided(shown),
    )


def to_remind(shown: SeasonSnapshot) -> list[int]:
    return [user for user in _undecided(shown) if user not in shown.muted]


def reminder_card(shown: SeasonSnapshot) -> Card:
    return Card([heading(shown), _waiting(shown)], buttons=[_choose(shown)], pings=to_remind(shown))


def fixture_line(shown: SeasonSnapshot, fixture: Fixture) -> Markup:
    names = shown.season.fixture(fixture.id)[0].names
    players = Markup(listed(who(shown, id, names[id]) for id in fixture.contenders))
    where = shown.channels.get(fixture.id)
    state = joined(" in ", channel(where)) if where else ", waiting for a channel" if where == 0 else ", played"
    return joined(bold(presenter_of(shown).occasion(fixture)), ": ", players, state)


def thread_name(shown: SeasonSnapshot, fixture_id: int) -> str:
    round, fixture = shown.season.fixture(fixture_id)
    names = listed(round.names[id] for id in fixture.contenders)
    return clip(
        one_line(f"Round {round.number} · {presenter_of(shown).occasion(fixture)} · {names}"), _LONGEST_THREAD_NAME
    )


def _at_a_real_table(fixtures: Iterable[Fixture]) -> list[Markup]:
    """Say how those of these fixtures that have no result yet can be settled with miniatures."""
    commands = table_commands(games()[fixture.scenario].kind for fixture in fixtures if fixture.result is None)
    turn, result = (listed((pair[place] for pair in commands), "or") for place in (0, 1))
    told = f"With miniatures instead? Play it with {turn}, or enter how it went with {result}. It counts the same."
    return [small(told)] if commands else []


def fixtures_card(shown: SeasonSnapshot) -> Card:
    round = shown.season.round
    lines = [bullet(fixture_line(shown, fixture)) for fixture in round.fixtures or ()]
    if idle := [who(shown, id) for id in round.names if round.fixture_of(id) is None]:
        lines.append(joined("No game this round: ", Markup(listed(idle)), "."))
    if shown.channels:
        lines.append(joined("The bot plays out what is unfinished ", ago(shown.closes_at), "."))
        lines += _at_a_real_table(round.fixtures or ())
    return Card([f"{heading(shown)}: the fixtures", *lines], buttons=[THE_SEASON._replace(style="secondary")])


def show_card(shown: SeasonSnapshot, user_id: int) -> Card:
    """Show the round, the asker's fixture, the map and the standings. It tells nobody's choice."""
    season, presenter, contender = shown.season, presenter_of(shown), shown.contender_of(user_id)
    round, lines, buttons = season.round, [heading(shown)], list[Button]()
    if season.is_over:
        lines.append("It was called off." if season.is_called_off else "/season start begins the next.")
    elif not shown.channel_id:
        lines.append("It has no channel to post in, so its clock has stopped. A GM gives it one with /season move.")
    elif round.fixtures is None:
        lines += [*_finale_note(shown), _waiting(shown)]
        buttons.append(_choose(shown))
    else:
        his = round.fixture_of(contender.id) if contender else None
        lines.append(
            joined("Your fixture. ", fixture_line(shown, his), ".") if his else "You have no fixture this round."
        )
        lines += _at_a_real_table([his] if his else [])
        lines.append(joined("The round closes ", ago(shown.closes_at), ", or when its games are done."))
        buttons.append(Button("My card", "season.mine", (shown.id,)))
        if his and shown.channels.get(his.id) == 0:
            buttons.insert(0, Button("Play my fixture here", "game.here", (shown.games[his.id],), "primary"))
    if closed := sum(one.is_closed for one in season.rounds):
        buttons.append(Button("Front page", "season.news", (shown.id, closed)))
    notes = [] if round.is_closed else presenter.notes(shown.running.situation())
    footer = [*notes, bold("Standings"), *standing_lines(shown)]
    return Card(lines, presenter.chart(season, shown.running.world_now()), footer, buttons)


def private_card(shown: SeasonSnapshot, contender: Contender) -> Card:
    """Show a player how he stands, and ask his questions. The blue button takes the picks that it lists."""
    running, presenter, round = shown.running, presenter_of(shown), shown.season.round
    leave = Button("Sit out", "season.sit-out", (shown.id,))
    if contender.sits_out:
        back = Button("Come back in", "season.mine", (shown.id,), "primary")
        return Card(
            ["You are sitting out", "You keep your points, and any fixture that is already set."], buttons=[back]
        )
    if contender.id not in round.names:
        return Card(["You are in from the next round", "This round's fixtures are set already."], buttons=[leave])
    situation = running.situation()
    lines = [f"{clip(contender.name, _NAME)} · {heading(shown)}", *presenter.status(situation, contender)]
    extras = [*presenter.buttons(situation, contender), leave]
    if round.fixtures is not None:
        fixture = round.fixture_of(contender.id)
        if fixture is None:
            return Card([*lines, "You have no game this round."], buttons=extras)
        return Card([*lines, fixture_line(shown, fixture), *_at_a_real_table([fixture])], buttons=extras)
    menus = []
    for question, pick in running.questions(contender):
        prompt, label = presenter.prompt(question.id), presenter.label(situation, contender, pick)
        lines += [joined(bold(f"{prompt}:"), " ", label.text), *([small(label.hint)] if label.hint else [])]
        if len(question.picks) > 1:
            items = [Item(one.key, *presenter.label(situation, contender, one)) for one in question.picks]
            menus.append(Menu(f"{prompt}…", "season.pick", (shown.id, round.number), items))
    confirm = [Button("Confirm", "season.confirm", (shown.id, round.number), "primary")]
    if contender.id in round.ready:
        confirm = []
        lines.append("Your choice is made, and is secret. You can change it until everyone has chosen.")
    sides = [
        Button(f"Play as a {careers()[career].noun or career}", "season.career", (shown.id, career))
        for career in running.careers_open_to(contender)
    ]
    return Card(lines, buttons=[*confirm, *sides, *extras], menus=menus)
