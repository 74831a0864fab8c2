"""The stories that every game's newspaper has: the deciding shot, and the race for the title."""

import re

from rules.season import race
from rules.season.shots import DecidingShot
from views.season.stories import Form, forms
from views.text import count

_POINT_BLANK, _CLOSE = 3, 12
_LABEL = re.compile(r" \([A-Z]\d+\)$")
"""A token's label after a name, which only the picture's caption needs."""


@forms.register
def _deciding_shot(story: DecidingShot) -> list[Form]:
    shooter, target, place = _LABEL.sub("", story.shooter), _LABEL.sub("", story.target), story.place
    far = "point-blank" if story.inches <= _POINT_BLANK else "close" if story.inches <= _CLOSE else "long"
    if story.is_final:
        return [
            Form("The shot that decided it", f"{shooter} hit {target} at {far} range, and that settled it at {place}."),
            Form(f"{shooter} has the last word", f"The fight at {place} ended soon after {target} was hit."),
            Form("One shot settles it", f"{shooter} fired it at {place}, from {far} range. {target} was in its way."),
            Form("Over in a heartbeat", f"{shooter} hit {target}, and the fight at {place} was as good as done."),
            Form(f"{target} hit at the last", f"{shooter} had one more shot to fire at {place}, and made it count."),
            Form("Then the guns fell silent", f"It was soon over at {place}, once {shooter} had hit {target}."),
            Form("A steady hand", f"With {place} in the balance, {shooter} found {target} at {far} range."),
            Form(
                "One for the history books",
                f"They still show visitors to {place} where {shooter} stood to hit {target}.",
            ),
        ]
    return [
        Form(f"Gunfire at {place}", f"Witnesses agree on one thing: {shooter} hit {target}, at {far} range."),
        Form(f"{target} is hit", f"Many shots were fired at {place}, but the talk is all of {shooter}."),
        Form(f"{shooter} finds the mark", f"{target} was caught at {far} range in the fight at {place}."),
        Form("I saw it all", f"Our witness at {place} was yards away when {shooter} hit {target}."),
        Form("No time to duck", f"{target} never saw {shooter} take aim at {place}."),
        Form(f"Lead flies at {place}", f"A shot from {shooter} struck {target}, and the day went on from there."),
        Form("The shot they remember", f"It was fired at {place} by {shooter}, and {target} took it."),
        Form("In the line of fire", f"{target} crossed the sights of {shooter} at {place}, at {far} range."),
    ]


def _margin(story: race.Lead) -> str:
    if not story.second:
        return "There is no challenger."
    if not story.margin:
        return f"{story.second} has as many, and loses on the tie-break."
    return f"{story.second} is {count(story.margin, 'point')} behind."


@forms.register
def _champion(story: race.Champion) -> list[Form]:
    name, points, rest = story.name, count(story.points, "point"), _margin(story)
    return [
        Form(f"{name} is champion", f"The season is over, and {points} have won it. {rest}"),
        Form(f"{name} takes the title", f"The last count gives the new champion {points}. {rest}"),
        Form(f"The year of {name}", f"The champion finishes on {points}. {rest}"),
        Form(f"All hail {name}", f"It took {points} to be champion. {rest}"),
    ]


@forms.register
def _new_leader(story: race.NewLeader) -> list[Form]:
    name, ousted, points = story.name, story.ousted, count(story.points, "point")
    return [
        Form(f"{name} takes the lead", f"{ousted} is pushed off the top by a rival with {points}."),
        Form("A new name on top", f"{name} has {points}, and has passed {ousted}."),
        Form(f"{ousted} toppled", f"The lead now belongs to {name}, on {points}."),
        Form("All change at the top", f"Last round it was {ousted}. Now it is {name}, with {points}."),
        Form(f"Make way for {name}", f"With {points}, there is no more looking up at {ousted}."),
        Form("The lead changes hands", f"{ousted} could not hold off {name}, who has {points}."),
    ]


@forms.register
def _in_front(story: race.InFront) -> list[Form]:
    name, points, rest = story.name, count(story.points, "point"), _margin(story)
    return [
        Form(f"{name} out in front", f"The leader has {points}. {rest}"),
        Form("The one to beat", f"{name} heads the table on {points}. {rest}"),
        Form(f"Who can catch {name}?", f"It will take more than {points}. {rest}"),
        Form("The smart money", f"It is on {name}, who leads with {points}. {rest}"),
        Form(f"{name} sets the pace", f"The mark stands at {points}. {rest}"),
        Form("The view from the top", f"{name} is enjoying it, on {points}. {rest}"),
    ]


@forms.register
def _level(story: race.Level) -> list[Form]:
    both, points = f"{story.name} and {story.second}", count(story.points, "point")
    return [
        Form("Neck and neck", f"{both} have {points} each."),
        Form("Nothing between them", f"The top of the table has {both} on {points}."),
        Form("Too close to call", f"Nobody will give odds on {both}, level on {points}."),
        Form("Dead heat", f"{both} share the lead, with {points} apiece."),
        Form("No room at the top", f"{both} are both there, on {points}."),
        Form("Honours even", f"A count and a recount leave {both} on {points}."),
    ]


@forms.register
def _all_lost(story: race.AllLost) -> list[Form]:
    rounds = count(story.rounds, "round")
    return [
        Form("All is lost", f"After {rounds} the season ends in defeat for everyone. There is no champion."),
        Form("Nobody wins", f"They held out for {rounds}, and have lost together."),
    ]


@forms.register
def _upset(story: race.Upset) -> list[Form]:
    name, beaten, place = story.name, story.beaten, story.place
    return [
        Form(f"Upset at {place}", f"{name} came from far down the table to get the better of {beaten}."),
        Form(f"{beaten} humbled", f"Nobody gave {name} a chance at {place}."),
        Form("Against the odds", f"The table favoured {beaten}. The day at {place} went to {name}."),
        Form("The underdog bites", f"{name} won at {place}, and {beaten} did not."),
        Form("So much for form", f"{beaten} had the points, but {name} had the last laugh at {place}."),
        Form(f"{name} shocks them all", f"Those who backed {beaten} at {place} are paying up."),
    ]


@forms.register
def _latecomer(story: race.Latecomer) -> list[Form]:
    name = story.name
    return [
        Form("A new face", f"{name} has joined the race, and means to make up for lost time."),
        Form(f"Enter {name}", "The newcomer starts level with the last, and has no wish to stay there."),
        Form("Stranger in town", f"The name is {name}. The others would do well to learn it."),
        Form("Better late than never", f"{name} missed the start, but not the finish."),
        Form(f"Who is {name}?", "Our readers are asking, and so are the newcomer's rivals."),
        Form("One more in the running", f"The field has had to make room for {name}."),
    ]


@forms.register
def _best_of_round(story: race.BestOfRound) -> list[Form]:
    name, gain = story.name, count(story.gain, "point")
    return [
        Form(f"A good round for {name}", f"Nobody bettered a gain of {gain}."),
        Form("Talk of the town", f"{name} is richer by {gain}, and nobody did better."),
        Form(f"{name} in form", f"The round's best return was {gain}."),
        Form("Work well done", f"{name} has {gain} to show for this round."),
        Form("On the rise", f"Keep an eye on {name}, who has added {gain}."),
        Form("Pick of the round", f"Our choice is {name}, for a gain of {gain}."),
    ]


@forms.register
def _nobody_scored(story: race.NobodyScored) -> list[Form]:
    round = f"round {story.number}"
    return [
        Form("Nothing gained", f"Nobody has a point to show for {round}."),
        Form("Lean times", f"All came away from {round} with empty hands."),
        Form("As you were", f"No points were won in {round}."),
        Form("The scorers rest", f"They had nothing to add in {round}."),
        Form("Much ado", f"For all the talk, {round} put nobody further ahead."),
        Form("A blank page", f"The record of {round} has not one point in it."),
    ]


@forms.register
def _nobody_entered(story: race.NobodyEntered) -> list[Form]:
    return [Form("Where is everybody?", "The race is open to whoever comes back first.")]


@forms.register
def _rounds_left(story: race.RoundsLeft) -> list[Form]:
    left = count(story.rounds, "round")
    if not story.rounds:
        return [Form("The books are closed", "This is our last edition of the season. We thank our readers.")]
    if story.rounds == 1:
        return [Form("The finale is next", "One round is left, and everything is still to play for.")]
    return [
        Form("A long way to go", f"With {left} to come, nobody is safe."),
        Form("What next?", f"Our readers have {left} more to look forward to."),
        Form("Plans are being laid", f"There are {left} left, and nobody is telling."),
        Form("The clock is running", f"The title will be settled in {left}."),
        Form("Watch this space", f"We shall report each of the {left} that remain."),
        Form("Not over yet", f"Much can happen in {left}."),
    ]
