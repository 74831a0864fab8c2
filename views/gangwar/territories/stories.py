"""The stories of the slum's newspaper."""

from rules.gangwar.territories import stories
from views.season.stories import Form, forms
from views.text import count, listed


@forms.register
def _taken(story: stories.TerritoryTaken) -> list[Form]:
    gang, place = story.gang, story.place
    more = f" {listed(story.rivals)} came for it too, and left with nothing." if story.rivals else ""
    return [
        Form(f"New colours over {place}", f"The locals ran, and {gang} painted every wall before the lamps lit.{more}"),
        Form(f"{place} falls", f"It took {gang} one shift to clear out the old bosses.{more}"),
        Form(f"Rent goes up at {place}", f"Tenants will now pay {gang}, weekly and without argument.{more}"),
        Form(f"{gang} on the march", f"The border has moved again, and {place} is on the wrong side of it.{more}"),
        Form(f"Shutters down in {place}", f"When they went up again, {gang} owned the street.{more}"),
        Form("Old bosses thrown out", f"They had run {place} for years, until {gang} came calling.{more}"),
        Form(f"{place} under new management", f"Complaints may be taken to {gang}. None has been.{more}"),
        Form(f"A flag for {place}", f"{gang} hung it from the highest pipe, over the locals' spent shells.{more}"),
        Form(f"Toll gate at {place}", f"{gang} had it up within an hour of the last shot.{more}"),
        Form("Redraw your maps", f"{place} belongs to {gang}, and its old guard is in the drains.{more}"),
    ]


@forms.register
def _seized(story: stories.TerritorySeized) -> list[Form]:
    gang, place, loser = story.gang, story.place, story.loser
    return [
        Form(f"{loser} routed", f"They turned back to save {place}, and {gang} took it over their bodies."),
        Form(f"{place} changes hands", f"{gang} met {loser} on their own doorstep, and kept the doorstep."),
        Form("Gang against gang", f"{loser} brought every gun home to {place}. {gang} brought better ones."),
        Form(f"Black day for {loser}", f"Their colours at {place} are already under those of {gang}."),
        Form(f"{place} stormed", f"The barricades of {loser} did not stop {gang} for long."),
        Form("A feud is born", f"{loser} swore to be back, as {gang} chased them out of {place}."),
    ]


@forms.register
def _overrun(story: stories.WatchmenOverrun) -> list[Form]:
    gang, place, loser = story.gang, story.place, story.loser
    return [
        Form(f"Nobody home at {place}", f"{loser} had business elsewhere, so {gang} helped themselves."),
        Form(f"{loser} stabbed in the back", f"{gang} waited for them to leave {place}, and walked in."),
        Form("Watchmen overrun", f"A few hired guards were all that {loser} left at {place}. {gang} thanked them."),
        Form(f"Locks changed at {place}", f"{loser} came home to find {gang} in their chairs."),
        Form("In by the back door", f"{gang} stole {place} while {loser} looked the other way."),
        Form(f"{place} sold cheap", f"The watchmen of {loser} were not paid enough to stop {gang}."),
        Form(f"{loser} spread too thin", f"They could not be everywhere, and {gang} picked {place}."),
        Form(f"Alarm unanswered at {place}", f"It rang for an hour. {gang} came, and {loser} did not."),
    ]


@forms.register
def _held(story: stories.TerritoryHeld) -> list[Form]:
    gang, place, foes = story.gang, story.place, listed(story.attackers)
    return [
        Form(f"{place} holds", f"{gang} got home in time, and {foes} got nothing."),
        Form("Not one step back", f"{foes} came for {place}, and found {gang} behind every crate."),
        Form(f"Ambush at {place}", f"{foes} expected a few watchmen. {gang} had other plans."),
        Form(f"{gang} still in charge", f"The raid by {foes} changed nothing at {place} but the windows."),
        Form(f"Siege of {place} lifted", f"{gang} dropped everything to see off {foes}."),
        Form("Raiders sent packing", f"{gang} kept {place}, and a few boots that {foes} left behind."),
    ]


@forms.register
def _watchmen_held(story: stories.WatchmenHeld) -> list[Form]:
    gang, place, foes = story.gang, story.place, listed(story.attackers)
    return [
        Form("Watchmen earn their pay", f"A handful of them kept {place} for {gang}, against {foes}."),
        Form(f"Red faces at {place}", f"{foes} could not take it, and {gang} never even turned up."),
        Form("The night shift holds", f"{gang} heard only afterwards that {foes} had tried for {place}."),
        Form(f"Drinks are free at {place}", f"{gang} opened a barrel for the guards who stopped {foes}."),
    ]


@forms.register
def _locals_held(story: stories.LocalsHeld) -> list[Form]:
    place, foes = story.place, listed(story.attackers)
    return [
        Form(f"{place} stays free", f"The locals have seen off bigger gangs than {foes}, they say."),
        Form(f"Bloody nose at {place}", f"{foes} went in singing, and came out carrying one another."),
        Form("Locals say no", f"{foes} offered {place} protection, and turned out to need it."),
        Form(f"No sale at {place}", f"The old bosses are still there. {foes} left in a hurry."),
        Form(f"{place} bites back", f"Every window had a gun in it when {foes} arrived."),
        Form("A long walk home", f"{foes} spent a week's bullets on {place}, and gained not a yard."),
        Form(f"Grab for {place} fails", f"Children there are playing with what {foes} dropped."),
        Form("Wrong street", f"Nobody had warned {foes} about {place}."),
    ]


@forms.register
def _driven_out(story: stories.GangDrivenOut) -> list[Form]:
    gang, place, by = story.gang, story.place, story.by
    return [
        Form(f"{gang} homeless", f"{by} took {place}, the last that they had. They could now strike anywhere."),
        Form("Driven into the drains", f"{gang} lost {place} to {by}, and have nothing left to lose."),
        Form(f"No roof for {gang}", f"With {place} gone to {by}, they were last seen talking to a hired gun."),
        Form("Wiped off the map", f"{by} left {gang} not a corner of {place}. Lock your doors."),
    ]


@forms.register
def _came_back(story: stories.GangCameBack) -> list[Form]:
    gang, place = story.gang, story.place
    return [
        Form(f"The return of {gang}", f"They came up through the drains at {place}, and took it."),
        Form("Back from the dead", f"Last week {gang} had no ground at all. Today they have {place}."),
        Form(f"Exiles take {place}", f"Whoever wrote off {gang} should start running."),
        Form(f"A new home for {gang}", f"They liked the look of {place}, and did not ask the price."),
    ]


@forms.register
def _last_battle(story: stories.LastBattleWon) -> list[Form]:
    gang, place, spoils = story.gang, story.place, story.prize or "the glory"
    return [
        Form(f"Last gang standing at {place}", f"Everyone came, and {gang} walked away with {spoils}."),
        Form("One last battle", f"The reckoning at {place} left {spoils} to {gang}."),
        Form(f"The guns fall silent at {place}", f"When the smoke cleared, {gang} had {spoils}."),
    ]


@forms.register
def _leader_fell(story: stories.LeaderFell) -> list[Form]:
    gang, place, heir = story.gang, story.place, story.heir
    return [
        Form(f"Boss of {gang} slain", f"The body came back from {place} on a door. {heir} gives the orders now."),
        Form(f"{heir} takes the chair", f"{gang} lost a leader at {place}, and did not mourn for long."),
        Form(f"A boss dies at {place}", f"{gang} fired a last salute, and swore to follow {heir}."),
    ]


@forms.register
def _buried(story: stories.FightersBuried) -> list[Form]:
    gang, place, dead = story.gang, story.place, listed(story.dead)
    return [
        Form(f"Candles for {dead}", f"{gang} paid for {place} with {count(len(story.dead), 'life', 'lives')}."),
        Form("The corpse cart calls", f"It left {place} with {dead}, late of {gang}."),
        Form(f"{gang} in mourning", f"{dead} never came home from {place}."),
        Form(f"Blood in the gutters of {place}", f"{gang} left {dead} there, and will not forget it."),
        Form("Boots for sale", f"Apply to {gang}. {dead} had no more use for them after {place}."),
        Form(f"A wake at {place}", f"{gang} drank to {dead} until the lamps went out."),
    ]


@forms.register
def _outlawed(story: stories.GangOutlawed) -> list[Form]:
    gang, place = story.gang, story.place
    return [
        Form(f"{gang} outlawed", f"Passers-by suffered at {place}, and no honest trader will serve them now."),
        Form("The Watch has had enough", f"After the outrage at {place}, there is a price on {gang}."),
        Form(f"Shame of {place}", f"The magistrate heard the witnesses, and put {gang} outside the law."),
    ]
