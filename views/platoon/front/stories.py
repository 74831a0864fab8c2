"""The stories of the front's newspaper."""

from rules.platoon.forces import ADJECTIVES
from rules.platoon.front import stories
from rules.platoon.words import other
from views.platoon.terms import SIDES, does
from views.season.stories import Form, forms
from views.text import count, listed

_GARRISON = "the garrison"


@forms.register
def _field_won(story: stories.FieldWon) -> list[Form]:
    winner, loser, place = story.winner or _GARRISON, story.loser or _GARRISON, story.place
    toll = f"The losers left {count(story.destroyed, 'stand')} on the field, and the winners {story.lost}."
    return [
        Form(f"{winner} takes {place}", f"{loser} could not dispute it by nightfall. {toll}"),
        Form(f"Victory at {place}", f"The men of {winner} had the better of {loser}. {toll}"),
        Form(f"{loser} falls back", f"There was no holding {place} against {winner}. {toll}"),
        Form(f"Hard day at {place}", f"It ended with {winner} in possession, and {loser} calling the roll. {toll}"),
        Form("The infantry did it", f"So says {winner}, after beating {loser} at {place}. {toll}"),
        Form(f"{winner} carries the day", f"Our correspondent saw {loser} give up {place}. {toll}"),
        Form(f"Smoke clears over {place}", f"It showed {winner} on the objective, and {loser} off it. {toll}"),
        Form(f"A reverse for {loser}", f"Headquarters admits that {winner} has won at {place}. {toll}"),
        Form("Yard by yard", f"That is how {winner} won {place} from {loser}. {toll}"),
        Form(f"{winner} named in dispatches", f"The citation is for the defeat of {loser} at {place}. {toll}"),
        Form(f"Guns fall silent at {place}", f"The last shots were those of {winner}, after {loser}. {toll}"),
        Form("One for the regiment", f"{winner} sends word from {place} that {loser} is beaten. {toll}"),
    ]


@forms.register
def _attack_repulsed(story: stories.AttackRepulsed) -> list[Form]:
    defender, attacker, place = story.defender, story.attacker, story.place
    return [
        Form(f"{defender} stands firm", f"{attacker} attacked at {place}, and found the reserve waiting."),
        Form(f"Attack stopped at {place}", f"{defender} had dug in, and {attacker} could not shift him."),
        Form("The spade beats the bayonet", f"A night's digging by {defender} undid the attack of {attacker}."),
        Form(f"{attacker} checked", f"The assault at {place} broke on the trenches of {defender}."),
        Form("They were ready for us", f"So say the men whom {attacker} sent against {defender} at {place}."),
        Form(f"No way through at {place}", f"{defender} guessed what {attacker} would do, and called up the reserve."),
    ]


@forms.register
def _field_disputed(story: stories.FieldDisputed) -> list[Form]:
    both, place = f"{story.allied or _GARRISON} and {story.axis or _GARRISON}", story.place
    lost = count(story.lost, "stand")
    return [
        Form(f"Deadlock at {place}", f"{both} lost {lost} between them, and neither holds it."),
        Form("Both sides claim the day", f"{both} each report a success at {place}. It cost {lost}."),
        Form(f"Night falls on {place}", f"{both} are still within shouting distance, with {lost} gone."),
        Form("Nothing to report", f"That is the communiqué from {place}, where {both} lost {lost}."),
        Form(f"No man's land at {place}", f"Stretcher parties from {both} met there, after the loss of {lost}."),
        Form("Honours even", f"{both} fought to a standstill at {place}, at a price of {lost}."),
    ]


@forms.register
def _supplies_raided(story: stories.SuppliesRaided) -> list[Form]:
    raider, victim = story.raider, story.victim
    return [
        Form("Raiders hit supply dump", f"While {victim} dug in, a squad from {raider} went round the back."),
        Form(f"{victim} goes hungry", f"The ration lorries were last seen with a patrol sent by {raider}."),
        Form("Behind the lines", f"{raider} spared one squad, and it emptied the depot of {victim}."),
        Form(f"{raider} cuts the road", f"Nothing is getting through to the trenches of {victim}."),
        Form("Quartermaster's black night", f"The sentries of {victim} all faced the front. {raider} knew it."),
        Form("Convoy ambushed", f"It was bound for {victim}, and {raider} is grateful for it."),
    ]


@forms.register
def _front_moved(story: stories.FrontMoved) -> list[Form]:
    side, left, reached, who = story.side, story.left, story.reached, listed(story.names) or _GARRISON
    ours, theirs = ADJECTIVES[side], ADJECTIVES[other(side)]
    return [
        Form(does(side, "advance"), f"Thanks to {who}, the front is at {reached}."),
        Form(f"On to {reached}", f"{who} won {left} for {SIDES[side]}, and the columns are moving."),
        Form(f"{theirs} line gives way", f"It broke before {who} at {left}, and is forming again at {reached}."),
        Form(f"{ours} flag over {left}", f"{who} put it there. The next fight will be for {reached}."),
        Form("New maps issued", f"After the work of {who} at {left}, the {ours} staff needs the sheet for {reached}."),
        Form(f"{does(side, 'gain')} ground", f"The road from {left} to {reached} was opened by {who}."),
    ]


@forms.register
def _broke_through(story: stories.BrokeThrough) -> list[Form]:
    place, who = story.place, listed(story.names) or _GARRISON
    ours, theirs = ADJECTIVES[story.side], ADJECTIVES[other(story.side)]
    return [
        Form("Breakthrough!", f"{who} burst the last {theirs} line at {place}. Reserves are rushing to the gap."),
        Form(f"{theirs} rear in flames", f"{ours} patrols are beyond {place}, where {who} opened the door."),
        Form(f"{ours} columns run loose", f"Cooks and clerks are all that stand at {place} against {who}."),
        Form("Headquarters packs its bags", f"The {theirs} staff could hear the guns of {who} at {place}."),
    ]


@forms.register
def _stands_hardened(story: stories.StandsHardened) -> list[Form]:
    name, stands = story.name, count(story.stands, "stand")
    return [
        Form("Old hands now", f"{name} has seen {stands} come through the fire and rise in quality."),
        Form(f"Stripes for the men of {name}", f"The promotions go to {stands}, all earned in the line."),
        Form("They know when to duck", f"{name} has {stands} that the enemy will find harder to kill."),
        Form("The school of the front", f"Its latest class is {stands} from the company of {name}."),
        Form(f"General inspects {name}", f"He singled out {stands} as much improved."),
    ]


@forms.register
def _men_sent(story: stories.MenSent) -> list[Form]:
    giver, taker, men = story.giver, story.taker, count(story.men, "man", "men")
    return [
        Form("Help from next door", f"{giver} sent {men} along the line to {taker}."),
        Form(f"{taker} reinforced", f"The draft of {men} was meant for {giver}, who passed it on."),
        Form("Comrades in arms", f"{taker} owes {giver} a drink, and {men}."),
        Form(f"{giver} shares his draft", f"A lorry has taken {men} over to {taker}."),
    ]
