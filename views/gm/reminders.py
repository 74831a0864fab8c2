"""What the bot says when a game has waited a long time."""

from referee.games.absence import MOST_MISSES
from referee.games.slow_games import Due, Lapse, LapsedLobby, Pace, Reminder
from referee.games.waiting import Waits
from views.card import Button, Card, Markup
from views.markup import ago, bold, joined, mention, small
from views.panel.absence import BACK
from views.panel.notices import mentions
from views.panel.waiting import lines_for
from views.presenter import title_of
from views.text import count


def reminder_card(due: Due, reminder: Reminder, waits: Waits) -> Card:
    """Remind a player of one game, and with it of everything else that waits for him."""
    since = "You were invited" if reminder.is_guest else "Your turn came"
    title = reminder.own_title or title_of(reminder.scenario)
    lines: list[str] = [
        joined(mention(reminder.user_id), f", {title} is waiting for you. {since} ", ago(reminder.since), ".")
    ]
    if reminder.deadline:
        then = "The invitation lapses " if reminder.is_guest else "The bot makes the suggested move for you "
        lines.append(joined(then, ago(reminder.deadline), "."))
    link = f"[Go to the panel](https://discord.com/channels/{due.guild_id}/{due.channel_id}/{reminder.message_id})"
    way_back = [Markup(link), ", or use /game show."] if reminder.message_id else ["/game show brings the panel back."]
    lines.append(small(joined(*way_back, " This is the last reminder." if reminder.is_last else "")))
    if others := lines_for(waits, reminder.user_id, but_game=due.game_id):
        lines += [bold("These wait for you too"), *others]
    mute = Button("Mute my reminders", "reminders.mute", (reminder.campaign_id,))
    return Card(lines, buttons=[mute], pings=[reminder.user_id])


def lapse_card(lapse: Lapse, *, has_moved: bool) -> Card:
    """Tell a player that his deadline has passed. It is posted before the bot moves, and edited afterwards."""
    deed = "has moved" if has_moved else "is about to move"
    line = joined(
        mention(lapse.user_id), f", the deadline of {count(lapse.hours, 'hour')} passed, so the bot {deed} for you."
    )
    pings = [] if lapse.is_muted or has_moved else [lapse.user_id]
    if lapse.misses < MOST_MISSES:
        return Card(
            [line, small("Your seat is still yours. /game away says that you will be gone a while.")], pings=pings
        )
    from_now = (
        f"That is {lapse.misses} in a row, so wherever others wait it now plays for you at once, until you are back."
    )
    return Card([line, from_now], buttons=[BACK], pings=pings)


def lapsed_lobby_card(lobby: LapsedLobby) -> Card:
    missing = joined(mentions(lobby.guests), " did not join in time") if lobby.guests else "nobody else has joined"
    advice = "Any of you can press Start now to play without the missing, or call the game off."
    return Card([joined(mentions(lobby.seated), ": ", missing, "."), advice], pings=lobby.seated)


def _after(hours: int | None) -> str:
    return f"after {count(hours, 'hour')}" if hours else "off"


def pace_card(pace: Pace) -> Card:
    remind, deadline = pace.remind_hours, pace.deadline_hours
    return Card(
        [
            f"Your reminders are {'muted' if pace.is_muted else 'on'} in {pace.campaign}",
            f"It reminds a player after {count(remind, 'hour')}." if remind else "Its GM has set no reminders.",
            f"After {count(deadline, 'hour')} the bot makes the suggested move, muted or not."
            if deadline
            else "It has no deadline, so a live game waits for as long as it takes.",
            f"In a daily game, the reminder is {_after(pace.daily.remind_hours)} "
            f"and the deadline {_after(pace.daily.deadline_hours)}.",
            small("/game reminders changes yours, and a GM sets the hours with /gm campaign pace."),
        ]
    )
