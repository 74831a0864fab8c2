"""What is said around a game's panel: where the game is, that it has begun or stopped, and what an old panel keeps."""

from collections.abc import Sequence
from dataclasses import replace

from referee.games.logs import Stretch
from referee.games.snapshots import Holder, Snapshot, Status
from views.card import Button, Card, Markup
from views.markup import channel, joined, mention, small
from views.panel import heights
from views.panel.story import Story
from views.presenter import presenter_for
from views.text import clip, listed, one_line

_LONGEST_THREAD_NAME = 100


def mentions(user_ids: Sequence[int]) -> Markup:
    return Markup(", ".join(map(mention, user_ids)))


def thread_name(game: Snapshot) -> str:
    number = f" · game {game.id}"
    return clip(one_line(presenter_for(game.game).title), _LONGEST_THREAD_NAME - len(number)) + number


def in_its_thread(game: Snapshot) -> Card:
    return Card([joined(f"{presenter_for(game.game).title} is in ", channel(game.channel_id), ".")])


def no_threads(missing: Sequence[str]) -> Card:
    return Card(
        [
            "Games here cannot have threads of their own",
            f"The bot lacks {listed(missing)} in this channel, so they are played in the channel, one at a time.",
            small("Someone who can edit the channel's permissions can allow that. This is said only once."),
        ]
    )


def play_here(game_id: int, label: str = "Play it here") -> Button:
    return Button(label, "game.here", (game_id,))


def needs_a_place(game: Snapshot, why: str) -> Card:
    """Ask a game's players to pick a channel for it. `why` follows its title."""
    players = [seat.user_id for seat in game.seats if seat.user_id and seat.holder is not Holder.BOT]
    lines = [
        joined(mentions(players), f": your game of {presenter_for(game.game).title} {why}."),
        "It is saved, and its clock has stopped. To play on, use /game list in any channel or thread that has no game.",
    ]
    return Card(lines, buttons=[play_here(game.id)], pings=players)


def who_would_want_to_know(game: Snapshot, actor: int | None) -> list[int]:
    """List whom to ping because the game has begun, stopped or ended since its panel was last posted.

    Whoever did that knows already.
    """
    if game.status == game.announced:
        return []
    if game.status is Status.LOBBY:
        # The lobby pings its guests. Its host has to be brought into a new thread.
        concerned = [game.host_id]
    elif game.has_ended:
        concerned = [*game.player_ids]
    else:
        concerned = [seat.user_id for seat in game.people]
    return [user_id for user_id in concerned if user_id and user_id != actor]


def telling(panel: Card, game: Snapshot, user_ids: Sequence[int]) -> Card:
    """Add a ping to a panel for each of these players whom it does not ping already."""
    if not (others := [user_id for user_id in user_ids if user_id not in panel.pings]):
        return panel
    news = {
        Status.LOBBY: "this is your game",
        Status.PLAYING: "the game goes on" if game.announced == Status.PAUSED else "the game has begun",
        Status.PAUSED: "the game is paused",
        Status.OVER: "the game has ended",
        Status.ABANDONED: "the game is called off",
    }[game.status]
    first, *rest = panel.lines
    return replace(panel, lines=[first, joined(mentions(others), f", {news}."), *rest], pings=[*panel.pings, *others])


def left_behind(game: Snapshot, stretch: Stretch) -> Card:
    """Make what replaces an old panel: the story of the moves that it showed, as the whole channel may know it."""
    title, seat = presenter_for(game.game).title, game.public_seat
    if game.announced == Status.LOBBY and game.state is not None:
        return Card([small(joined(f"{title} began, with ", mentions(game.player_ids), "."))])
    told = []
    if stretch.events:
        with game.rulebook.in_force():
            story = Story(game.game, game.view(seat), None, game.known(stretch.events, seat))
            told = story.told(heights.SCREEN, rest_in="/game log")
    if not told:
        return Card([small(f"{title}: the game goes on below.")])
    return Card([small(f"{title}, turn {stretch.turn}" if stretch.turn else f"{title}, setting up"), *told])
