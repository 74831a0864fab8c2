"""The stories of the county's newspaper."""

from rules.gangsters.county import stories
from rules.gangsters.job import Fate
from rules.gangsters.trial import Ruling
from views.season.stories import Form, forms
from views.text import count, listed, money


@forms.register
def _bank_robbed(story: stories.BankRobbed) -> list[Form]:
    who, town, haul = listed(story.names), story.town, money(story.haul)
    toll = f"{count(story.dead, 'person', 'people')} died." if story.dead else "Nobody was killed."
    more = f"{toll} {story.gman} of the Bureau lay in wait, and could not stop it." if story.gman else toll
    return [
        Form(f"{town} bank robbed of {haul}", f"{who} walked in at opening time and drove off with the lot. {more}"),
        Form(f"Bandits strike {town}", f"Tellers handed {haul} across the counter to {who}. {more}"),
        Form(f"{haul} gone in minutes", f"Depositors queued at {town} to learn what {who} had left them. {more}"),
        Form(f"Hold-up at {town}", f"The sheriff blames {who} for a loss of {haul}. {more}"),
        Form(f"{town} counts its losses", f"Examiners put the raid by {who} at {haul}. {more}"),
        Form("Guns on Main Street", f"Shoppers in {town} took cover as {who} carried out {haul}. {more}"),
        Form("Another bank falls", f"This time it is {town}, and the price of a visit from {who} is {haul}. {more}"),
        Form(f"{town} payroll vanishes", f"There will be no wages on Friday: {who} got to the {haul} first. {more}"),
        Form(f"Daylight raid nets {haul}", f"Witnesses at {town} name {who}, and say they never hurried. {more}"),
        Form(f"Reward posted at {town}", f"The directors want {who}, and their {haul} back. {more}"),
        Form(f"Dust on the {town} road", f"It was all that the posse saw of {who} and {haul}. {more}"),
        Form("Bank shuts its doors", f"{town} cannot stand the loss of {haul} to {who}, its president says. {more}"),
    ]


@forms.register
def _robbery_foiled(story: stories.RobberyFoiled) -> list[Form]:
    name, town, law = story.name, story.town, story.gman or "the town's police"
    if story.fate is Fate.KILLED:
        return [
            Form(f"{name} shot dead", f"The hold-up at {town} ended on the sidewalk, under the guns of {law}."),
            Form(f"End of the road at {town}", f"{name} tried one bank too many, and {law} fired the last shot."),
            Form("Bandit slain in bank fight", f"Crowds filed past the body of {name}, who met {law} at {town}."),
            Form(f"{town} buries a robber", f"Nobody has claimed {name}, who would not give up to {law}."),
        ]
    if story.fate is Fate.TAKEN:
        return [
            Form(f"{name} captured", f"The getaway from {town} never started, thanks to {law}."),
            Form(f"Handcuffs at {town}", f"{name} came for the vault, and left in the custody of {law}."),
            Form("Gang chief behind bars", f"{name} had no comment as {law} paraded the catch through {town}."),
            Form(f"{town} fights back", f"Townsfolk cheered {law}, who brought {name} to the lock-up alive."),
        ]
    return [
        Form(f"{town} vault holds", f"{name} fled from {law} without a dollar."),
        Form("Bandits leave empty-handed", f"The bank at {town} opened as usual the day after {name} called."),
        Form(f"{name} bungles it", f"The job at {town} cost a tank of gasoline, and paid nothing."),
        Form(f"Not a cent lost at {town}", f"The tellers thank {law} for seeing {name} off."),
    ]


@forms.register
def _house_raided(story: stories.HouseRaided) -> list[Form]:
    name, law = story.name, f"{story.gman} and the G-Men" if story.gman else "federal agents"
    if story.fate is Fate.KILLED:
        return [
            Form(f"G-Men kill {name}", f"The hideout was riddled by {law} before it was over."),
            Form("Death at dawn", f"{name} came out shooting, and {law} were ready."),
            Form(f"Last stand of {name}", f"Neighbours heard the guns of {law} for a quarter of an hour."),
            Form("Public enemy falls", f"The Bureau has struck {name} from its list, after a raid by {law}."),
        ]
    if story.fate is Fate.TAKEN:
        return [
            Form(f"{name} taken alive", f"A ring of {law} closed on the hideout, and held."),
            Form("Hideout stormed", f"{name} was led out in irons by {law}."),
            Form("The net closes", f"Weeks of patient work by {law} ended with {name} in a cell."),
            Form(f"No way out for {name}", f"Every door was covered by {law}."),
        ]
    return [
        Form(f"{name} slips the net", f"All that {law} found at the hideout was warm coffee."),
        Form("Red faces at the Bureau", f"{name} shot a way through {law}, and is at large."),
        Form("Gone through the woods", f"Dogs lost the trail of {name}, hours after the raid by {law}."),
        Form("The bird has flown", f"Washington wants to know how {name} got past {law}."),
        Form("Trap sprung too soon", f"{name} heard {law} coming, and did not wait."),
    ]


@forms.register
def _jail_stormed(story: stories.JailStormed) -> list[Form]:
    rescuer, prisoner = story.rescuer, story.prisoner
    if story.is_sprung:
        return [
            Form(
                f"{prisoner} busts out", f"{rescuer} walked into the county jail with a gun, and came out with company."
            ),
            Form("Jailbreak!", f"The cell of {prisoner} stands open, and the sheriff blames {rescuer}."),
            Form("Escape-proof, they said", f"It took {rescuer} a few minutes to have {prisoner} on the road."),
            Form("Warden resigns", f"He could not explain how {rescuer} got {prisoner} past his guards."),
            Form("One short at roll call", f"{prisoner} did not answer, having left early with {rescuer}."),
            Form("Over the wall", f"Sirens sounded too late to stop {rescuer} and {prisoner}."),
            Form(f"{rescuer} keeps faith", f"The gang said that it would come for {prisoner}, and it came."),
            Form(
                "Who has the keys?",
                f"The sheriff last saw them with {rescuer}, who used them on the cell of {prisoner}.",
            ),
        ]
    return [
        Form("County jail holds", f"{rescuer} came for {prisoner}, and the deputies would not give way."),
        Form(f"No freedom for {prisoner}", f"The attempt by {rescuer} has only doubled the guard."),
        Form("Battle at the jailhouse", f"When the smoke cleared, {rescuer} had failed to free {prisoner}."),
        Form("The bars hold", f"{prisoner} heard {rescuer} come, and is still waiting."),
        Form("Visiting hours are over", f"So the deputies told {rescuer}, who had called for {prisoner}."),
    ]


@forms.register
def _sentenced(story: stories.Sentenced) -> list[Form]:
    name, years = story.name, count(story.years, "year")
    if story.ruling is Ruling.EXECUTED:
        return [
            Form(f"The chair for {name}", "The jury was out for twenty minutes. Only a jailbreak can cheat it now."),
            Form("Sentenced to die", f"{name} heard the verdict without a word, and waits in the county jail."),
            Form(f"No mercy for {name}", "The judge has fixed the date, and the gang has little time."),
            Form("Jury says death", f"The courtroom was silent as {name} was led away to the condemned cell."),
            Form("Days are numbered", f"{name} can hear the chair being tested, and hopes for visitors."),
            Form(f"{name} to die", "An appeal has been refused. The guard at the county jail is uneasy."),
        ]
    if story.ruling is Ruling.IMPRISONED:
        return [
            Form(f"{years} for {name}", "The gang has a new chief already, and is said to be studying the jail."),
            Form("Guilty!", f"{name} has {years} to serve, unless friends have other plans."),
            Form(f"{name} goes down", f"The judge called {years} the least that the county was owed."),
            Form("Cell door slams", f"{name} begins {years} in the county jail."),
            Form("A number, not a name", f"{name} has been fitted for a suit of stripes, to be worn for {years}."),
            Form("The judge has his say", f"It took him an hour, and came to {years} for {name}."),
        ]
    return [
        Form(f"{name} walks free", "Witnesses who were sure last week could remember nothing in court."),
        Form("Not guilty!", f"{name} shook each juror's hand, and left by the front steps."),
        Form("The state's case collapses", f"{name} is at liberty, and the county's bankers are not sleeping."),
    ]


@forms.register
def _tracked_down(story: stories.TrackedDown) -> list[Form]:
    name, law = story.name, story.gman or "the Bureau"
    return [
        Form(f"Net closing on {name}", f"A source close to {law} says that the hideout is known."),
        Form("G-Men have an address", f"A landlady knew {name} from the posters, and wrote to {law}."),
        Form("Arrest expected", f"Marked bills have led {law} to the door of {name}."),
        Form(f"Nowhere left for {name}", f"Cars sent by {law} have been seen on every back road."),
        Form("Someone has talked", f"{name} is said to be packing, with {law} a day behind."),
        Form("Hot on the trail", f"A laundry ticket has told {law} where {name} sleeps."),
    ]


@forms.register
def _record_haul(story: stories.RecordHaul) -> list[Form]:
    name, town, haul, old = story.name, story.town, money(story.haul), money(story.old)
    return [
        Form(
            f"Record haul: {haul}",
            f"Nobody in the county has taken as much as {name} did at {town}. The mark was {old}.",
        ),
        Form(f"{name} tops them all", f"The {haul} from {town} makes the old record of {old} look small."),
        Form("Biggest job yet", f"Insurers reel as {name} takes {haul} out of {town}."),
        Form(f"{haul} in one morning", f"{old} was thought a fortune, until {name} visited {town}."),
        Form("A new king of thieves", f"With {haul} from {town}, {name} has beaten every rival."),
    ]


@forms.register
def _robbed_twice(story: stories.RobbedTwice) -> list[Form]:
    first, second, town = story.first, story.second, story.town
    return [
        Form(f"{town} hit twice in a day", f"The bell was still ringing for {first} when {second} walked in."),
        Form("Bandits stand in line", f"{second} reached {town} to find that {first} had been there first."),
        Form("Two gangs, one bank", f"{first} and {second} both picked {town}, and neither is pleased."),
        Form("Not again!", f"The tellers of {town} had barely got up after {first} when {second} came."),
        Form(f"{second} comes second", f"{first} had the surprise at {town}, and left a rival the alarm."),
    ]


@forms.register
def _betrayal(story: stories.Betrayal) -> list[Form]:
    traitor, victim, town = story.traitor, story.victim, story.town
    return [
        Form("Double-cross!", f"{victim} asked {traitor} in on the {town} job. {traitor} listened, and went alone."),
        Form("No honour among thieves", f"{traitor} had the plan for {town} from {victim}, and used it without him."),
        Form(f"{victim} sold out", f"The underworld says that {traitor} was to have been a partner at {town}."),
    ]


@forms.register
def _empty_stake_out(story: stories.EmptyStakeOut) -> list[Form]:
    gman, town = story.gman, story.town
    return [
        Form(f"Quiet week at {town}", f"{gman} watched the bank from a barber's chair, and saw only customers."),
        Form("Wrong town", f"The Bureau admits that {gman} spent the week in {town}."),
        Form("G-Men eat well", f"The diner at {town} thanks {gman} for seven days of custom."),
        Form("Nobody came", f"{gman} had a trap set at {town}, and caught a cold."),
        Form("A hunch goes sour", f"{gman} was sure that {town} would be next."),
        Form("Taxpayers ask why", f"Six agents under {gman} guarded {town} against nothing at all."),
    ]


@forms.register
def _lay_low(story: stories.LayLow) -> list[Form]:
    name = story.name
    return [
        Form(f"Where is {name}?", "Reported in three states this week, and seen for certain in none."),
        Form("The trail goes cold", f"Detectives have heard nothing of {name} for days."),
        Form(f"{name} gone fishing", "So say those who claim to know. The banks are not relaxing."),
        Form("Rumours of retirement", f"Few believe that {name} has finished with the county."),
    ]


@forms.register
def _executed(story: stories.Executed) -> list[Form]:
    name = story.name
    return [
        Form(f"{name} dies in the chair", "The lights of the county jail dimmed at midnight. No rescue came."),
        Form("The law has its due", f"{name} was put to death, with the gang still at large."),
        Form("No reprieve", f"The governor's telephone stayed silent, and {name} is dead."),
    ]
