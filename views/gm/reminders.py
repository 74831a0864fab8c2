"""What the bot says when a game has waited a long time."""

from referee.games.slow_games import Due, Lapse, Pace, Reminder
from views.card import Button, Card, Markup
from views.markup import ago, joined, mention, small
from views.presenter import title_of
from views.text import count


def reminder_card(due: Due, reminder: Reminder) -> Card:
    title = title_of(reminder.scenario)
    lines = [
        joined(mention(reminder.user_id), f", {title} is waiting for you. Your turn came ", ago(reminder.since), ".")
    ]
    if reminder.deadline:
        lines.append(joined("The bot makes the suggested move for you ", ago(reminder.deadline), "."))
    link = f"[Go to the panel](https://discord.com/channels/{due.guild_id}/{due.channel_id}/{reminder.message_id})"
    way_back = [Markup(link), ", or use /game show."] if reminder.message_id else ["/game show brings the panel back."]
    lines.append(small(joined(*way_back, " This is the last reminder." if reminder.is_last else "")))
    mute = Button("Mute my reminders", "reminders.mute", (reminder.campaign_id,))
    return Card(lines, buttons=[mute], pings=[reminder.user_id])


def lapse_card(lapse: Lapse, *, has_moved: bool) -> Card:
    """Tell a player that his deadline has passed. It is posted before the bot moves, and edited afterwards."""
    deed = "has moved" if has_moved else "is about to move"
    line = joined(
        mention(lapse.user_id), f", the deadline of {count(lapse.hours, 'hour')} passed, so the bot {deed} for you."
    )
    return Card(
        [line, small("Your seat is still yours.")], pings=[] if lapse.is_muted or has_moved else [lapse.user_id]
    )


def pace_card(pace: Pace) -> Card:
    remind, deadline = pace.remind_hours, pace.deadline_hours
    return Card(
        [
            f"Your reminders are {'muted' if pace.is_muted else 'on'} in {pace.campaign}",
            f"It reminds a player after {count(remind, 'hour')}." if remind else "Its GM has set no reminders.",
            f"After {count(deadline, 'hour')} the bot makes the suggested move, muted or not."
            if deadline
            else "It has no deadline, so a game waits for as long as it takes.",
            small("/game reminders changes yours, and a GM sets the hours with /gm campaign pace."),
        ]
    )
