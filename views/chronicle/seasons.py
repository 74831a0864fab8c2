"""A season's part of the chronicle. It tells only of closed rounds, so no choice that is still secret is in it."""

from referee.seasons.stored import SeasonSnapshot
from rules.season.race import as_it_was
from rules.season.standings import standings
from views.chronicle.markup import Html, named, table, tag, together
from views.chronicle.race import race_chart, swatch
from views.season.cards import presenter_of
from views.season.news import closed_rounds, edition_of
from views.text import count, listed


def season_title(shown: SeasonSnapshot) -> str:
    return f"Season {shown.season.number}: {presenter_of(shown).title}"


def how_it_stands(shown: SeasonSnapshot) -> str:
    season, closed = shown.season, closed_rounds(shown)
    if season.is_called_off:
        return f"It was called off after {count(closed, 'round')}."
    if season.is_lost:
        return presenter_of(shown).lost or "Everyone lost together."
    if season.is_over:
        return f"It was played to its end, over {count(closed, 'round')}."
    return f"It is under way, with {closed} of its {season.length} rounds played."


def honours_list(shown: SeasonSnapshot) -> Html:
    honours = edition_of(shown, closed_rounds(shown)).honours
    items = [tag("div", tag("dt", title), tag("dd", named(name), figure)) for title, name, figure in honours]
    return tag("dl", *items, class_="honours") if items else Html()


def season_race(shown: SeasonSnapshot) -> Html:
    """Chart the points round by round, above the standings."""
    closed = closed_rounds(shown)
    season = as_it_was(shown.season, closed)
    final, after = standings(season), [dict(standings(season, number)) for number in range(1, closed + 1)]
    scores = {id: [0 if id in after[0] else None, *(points.get(id) for points in after)] for id, _ in final}
    rows = []
    for place, (id, points) in enumerate(final, 1):
        contender = season.contender(id)
        notes = [] if contender.is_person else ["the bot's"]
        had = dict.fromkeys(round.names[id] for round in season.rounds if id in round.names)
        if earlier := [name for name in had if name != contender.name]:
            notes.append(f"after {listed(earlier)}")
        name = together([swatch(id), named(contender.name), *([tag("small", ", ".join(notes))] if notes else [])])
        rows.append([str(place), name, f"{points:g}"])
    told = (f"{season.contender(id).name}: {', '.join(f'{one[id]:g}' for one in after if id in one)}." for id in scores)
    chart = race_chart({**scores}, ["Start", *map(str, range(1, closed + 1))], f"Points by round. {' '.join(told)}")
    return together([tag("h3", "The race"), chart, table(["", "Standings", "Points"], rows)])


def round_in_words(shown: SeasonSnapshot, number: int) -> Html:
    """Give a front page's stories and the GM's items, and list the round's games."""
    edition, round, presenter = edition_of(shown, number), shown.season.rounds[number - 1], presenter_of(shown)
    parts = [tag("p", tag("b", one.headline), " ", one.text) for one in edition.articles]
    parts += [tag("p", tag("b", "From the GM"), " ", named(item)) for item in edition.items]
    games = []
    for fixture, result in round.results:
        players = (
            f"{round.names.get(id, 'Somebody')} ({'won, ' if id in result.winners else ''}"
            f"{count(result.points.get(id, 0) * round.times, 'point')})"
            for id in fixture.contenders
        )
        games.append(tag("li", f"{presenter.occasion(fixture)}: {listed(players)}."))
    return together([*parts, tag("ul", *games)])
