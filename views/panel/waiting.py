"""The list of a server's games, and of everything that waits for one player."""

from referee.games.snapshots import Status
from referee.games.waiting import Listing, Waits
from views.card import Button, Card, Markup
from views.markup import ago, bold, bullet, channel, joined, mention, safe
from views.panel.absence import BACK
from views.panel.notices import play_here
from views.presenter import sheet_presenters, title_of

_MOST_BUTTONS = 10


def game_list(waits: Waits, user_id: int) -> Card:
    his, others = lines_for(waits, user_id), [game for game in waits.games if not game.waits_for(user_id)]
    lines: list[str] = ["Waiting for you", *his] if his else []
    if others:
        lines += [bold("Other games on this server" if his else "Games on this server")]
        lines += [listing_line(listing, user_id) for listing in others]
    lines = lines or ["No game is going on this server.", "/play begins one."]
    buttons = [way_on for step in waits.steps if (way_on := sheet_presenters()[step.kind].way_on)]
    buttons += [_place(game) for game in waits.games if game.can_be_placed]
    if waits.is_absent:
        lines.insert(1, "You count as absent, so the bot or your stand-in plays for you.")
        buttons.insert(0, BACK)
    return Card(lines, buttons=buttons[:_MOST_BUTTONS])


def _place(listing: Listing) -> Button:
    return play_here(listing.id, f"Play here: {listing.own_title or title_of(listing.scenario)}")


def lines_for(waits: Waits, user_id: int, but_game: int = 0) -> list[str]:
    """List the games, lobbies and career steps that wait for him."""
    games = [game for game in waits.games if game.waits_for(user_id) and game.id != but_game]
    return [*(listing_line(game, user_id) for game in games), *(bullet(step.wanted) for step in waits.steps)]


def listing_line(listing: Listing, user_id: int) -> str:
    """Say where an open game is and whom it waits for, with a link to its panel if that is the reader."""
    if listing.is_invited:
        state = bold("you are invited")
    elif listing.can_start:
        state = bold("start it without the missing, or call it off")
    elif listing.status is not Status.PLAYING:
        state = safe("paused" if listing.status is Status.PAUSED else "waiting for players")
    elif listing.waiting_for == user_id:
        state = bold("your turn")
    else:
        state = joined("waiting for ", mention(listing.waiting_for or 0))
    if listing.deadline and (listing.is_invited or listing.status is Status.PLAYING):
        state = joined(state, ", it lapses " if listing.is_invited else ", deadline ", ago(listing.deadline))
    if listing.link and listing.waits_for(user_id):
        state = joined(state, " · ", Markup(f"[Go to the panel]({listing.link})"))
    place = "(no channel)" if listing.can_be_placed else channel(listing.channel_id)
    yours = " (you are in it)" if listing.is_his and not listing.is_invited else ""
    return bullet(joined(place, f" {listing.own_title or title_of(listing.scenario)}{yours}: ", state))
