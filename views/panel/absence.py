"""What the bot says about a player who is away, has missed his deadlines, or has come back."""

from collections.abc import Sequence

from referee.games.away import Notice
from referee.games.career_steps import StepTaken
from views.card import Button, Card
from views.markup import ago, bullet, joined, mention, small
from views.narration import narrate
from views.panel.notices import mentions

BACK = Button("I am back", "game.back", style="success")


def notice_card(notice: Notice) -> Card:
    who = mention(notice.user_id)
    if notice.until is None:
        return Card([joined(who, " is back, and gives his own orders again.")])
    lines = [joined(who, f" is away until {notice.until.day} {notice.until:%B} (", ago(notice.until), ").")]
    if notice.stand_in_id:
        lines.append(joined(mention(notice.stand_in_id), " plays for him, and the bot does in games that both are in."))
    else:
        lines.append(joined("The bot plays for him wherever others would have to wait."))
    lines.append(small("/game back ends that sooner."))
    return Card(lines, pings=[notice.stand_in_id] if notice.stand_in_id else [])


def absent_card() -> Card:
    lines = ["You count as absent, so that did nothing", "The bot or your stand-in plays for you until you are back."]
    return Card(lines, buttons=[BACK])


def steps_card(steps: Sequence[StepTaken]) -> Card:
    absent = list(dict.fromkeys(step.user_id for step in steps))
    told = [bullet(f"{step.name}: {narrate(step.deed)}") for step in steps]
    return Card([joined("The bot has rolled for ", mentions(absent), " in his absence."), *told])
