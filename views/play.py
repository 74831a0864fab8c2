"""The cards of `/play`, which reach every game, character and shop by buttons and drop-downs."""

from collections.abc import Mapping, Sequence
from typing import Any

from referee.campaigns.characters import Character
from referee.games.snapshots import GamePace
from referee.games.terms import Terms
from referee.games.waiting import Listing
from rules.catalog import careers, players_careers
from rules.core.errors import Refusal
from rules.core.game import Game
from rules.core.maps import Map
from views.card import Button, Card, Item, Menu
from views.help import BACK_TO_PLAY, FIRST_ROBBERY, THE_SEASON
from views.markup import small
from views.panel.waiting import listing_line
from views.presenter import presenter_for, sheet_presenters
from views.render import MOST_ITEMS
from views.season import cards as season_cards
from views.text import capital, count

MOST_PLAYERS = 8
ANY_MAP = "*"
_MOST_GAMES_SHOWN = 5


def write_terms(terms: Terms) -> str:
    """Write the terms that have been chosen so far as one short argument, for a control to carry."""
    return f"{(terms.pace or '-')[0]}{'f' if terms.friendly else '-'}{terms.map}"


def read_terms(written: str) -> Terms:
    pace = next((pace for pace in GamePace if pace[0] == written[:1]), None)
    return Terms(pace, written[1:2] == "f", written[2:])


def home_card(
    listings: Sequence[Listing],
    characters: Mapping[str, Character],
    user_id: int,
    channel_id: int,
    games: Sequence[Game[Any]],
    terms: Terms,
    *,
    is_in_season: bool,
) -> Card:
    """Make the first card. `listings` are the server's open games, and `characters` the player's own, by career.

    It offers these scenarios, on these terms.
    """
    mine = [listing for listing in listings if listing.is_his]
    lines: list[str] = ["What will you play?"]
    if mine:
        lines += ["Your open games:", *(listing_line(listing, user_id) for listing in mine[:_MOST_GAMES_SHOWN])]
    else:
        lines.append("You have no open game. Pick one below, and the bot plays everyone else.")
    buttons = [THE_SEASON] if is_in_season else []
    if any(listing.channel_id == channel_id for listing in listings):
        lines.append(small("This channel has a game under way. Start another in a thread or another channel."))
        buttons.append(Button("Show this channel's game", "game.show", style="primary"))
    elif not characters and not is_in_season:
        buttons.append(FIRST_ROBBERY)
    if not is_in_season:
        buttons.append(season_cards.ABOUT)
    if len(listings) > min(len(mine), _MOST_GAMES_SHOWN):
        buttons.append(Button("All open games", "game.list"))
    buttons += [
        # A shop serves only someone who has a character, so anyone else is offered one first.
        shop if kind in characters else shop._replace(action="play.character", args=(kind,))
        for kind, presenter in sheet_presenters().items()
        if (shop := presenter.shop)
    ]
    people = [_character_item(kind, characters.get(kind)) for kind in players_careers()]
    return Card(
        lines, buttons=buttons, menus=[*_game_menus(games, terms), Menu("My characters…", "play.character", (), people)]
    )


def _game_menus(games: Sequence[Game[Any]], terms: Terms) -> list[Menu]:
    items = [Item(one.game, one.title, one.blurb) for one in map(presenter_for, games)]
    return [
        Menu(
            "More games…" if start else "Start a game…",
            "play.game",
            (write_terms(terms),),
            items[start : start + MOST_ITEMS],
        )
        for start in range(0, len(items), MOST_ITEMS)
    ]


def _noun(kind: str) -> str:
    return careers()[kind].noun or kind


def _character_item(kind: str, character: Character | None) -> Item:
    if character is None:
        return Item(kind, capital(_noun(kind)), "You have none. Make one")
    career = careers()[kind]
    score = f"{capital(career.score_name)} {career.score(character.sheet):,g}"
    return Item(kind, f"{capital(_noun(kind))}: {character.sheet.name}", score)


def game_card(game: Game[Any], terms: Terms, maps: Mapping[str, Map], for_a_group: Game[Any]) -> Card:
    """Describe a game, and offer it alone, in another seat, or with seats that friends may join.

    If `for_a_group` is another game, friends are offered that one first.
    """
    presenter, roles = presenter_for(game), game.roles({})
    seats = [Item(role.seat, role.title) for role in roles[:MOST_ITEMS]]
    lines, friends = [presenter.title, presenter.blurb], [_friends_menu("Play with friends…", for_a_group, terms)]
    if for_a_group.name != game.name:
        lines.append(f"With friends you play {presenter_for(for_a_group).title}, which gives each of you more to do.")
        friends.append(_friends_menu(f"{presenter.title} with friends instead…", game, terms))
    args, is_daily = (write_terms(terms), game.name), terms.pace is GamePace.DAILY
    switches = {
        f"Pace: {terms.pace}": terms._replace(pace=GamePace.LIVE if is_daily else GamePace.DAILY),
        f"Friendly: {'yes' if terms.friendly else 'no'}": terms._replace(friendly=not terms.friendly),
    }
    tables = [Item(name, map.title or name, chosen=name == terms.map) for name, map in maps.items()]
    return Card(
        [*lines, small(f"For more options, or to invite by name: {presenter.command}")],
        buttons=[
            Button("Play alone", "play.alone", (*args, roles[0].seat), "primary"),
            *(Button(label, "play.game", (write_terms(other), game.name)) for label, other in switches.items()),
            BACK_TO_PLAY,
        ],
        menus=[
            Menu("Play alone as…", "play.alone", args, seats if len(seats) > 1 else []),
            *friends,
            Menu("Map…", "play.map", args, [Item(ANY_MAP, "Any map"), *tables][:MOST_ITEMS] if tables[1:] else []),
        ],
    )


def _friends_menu(prompt: str, game: Game[Any], terms: Terms) -> Menu:
    most = max(players for players in range(1, MOST_PLAYERS + 1) if players == 1 or _has_seats_for(game, players))
    items = [Item(str(players), f"Open {count(players - 1, 'seat')}") for players in range(2, most + 1)]
    return Menu(prompt, "play.friends", (write_terms(terms), game.name), items)


def _has_seats_for(game: Game[Any], players: int) -> bool:
    try:
        return len(game.roles(game.options_for(players))) >= players
    except Refusal:
        return False


def no_character_card(kind: str, last: Character | None) -> Card:
    """Offer to make a character. `last` is the player's last of that career, which has ended."""
    lines = [f"You have no {_noun(kind)}", "Make a ready-made one now, or get one by starting a game."]
    buttons = [Button(f"Make my {_noun(kind)}", "play.create", (kind,), "primary")]
    if last:
        buttons.append(Button(f"Show {last.sheet.name} ({last.sheet.fate})", "play.sheet", (kind,)))
    return Card(lines, buttons=[*buttons, BACK_TO_PLAY])
