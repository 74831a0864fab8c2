"""The stories of the trail's newspaper."""

from rules.western.trail import stories
from rules.western.trail.world import RAILHEAD
from views.season.stories import Form, forms
from views.text import count, listed
from views.western.trail.wording import head


@forms.register
def _brought_through(story: stories.BunchBroughtThrough) -> list[Form]:
    name, place, cattle = story.drover, story.place, head(story.head)
    foes = listed(story.beaten) or "the thieves of that country"
    return [
        Form(f"{name} brings them through", f"At {place}, {foes} tried for {cattle}, and got not one."),
        Form(f"Cattle safe at {place}", f"{name} counted {cattle} at sundown, in spite of {foes}."),
        Form("A drover worth the wages", f"The owners vote {name} a share, for keeping {cattle} from {foes}."),
        Form(f"{cattle} saved", f"We hear from {place} that {name} was more than a match for {foes}."),
        Form("Warm work on the flank", f"{name} held the bunch at {place}, and left {foes} to eat the dust."),
        Form("The beef goes north", f"It will take more than {foes} to part {name} from {cattle}."),
        Form(f"Hats off to {name}", f"Our man at {place} saw {cattle} go by, and {foes} go hungry."),
        Form("No toll paid", f"{name} declined to leave a single steer with {foes} at {place}."),
    ]


@forms.register
def _rustled(story: stories.BunchRustled) -> list[Form]:
    name, place, cattle = story.rustler or "a band of strangers", story.place, head(story.head)
    losers = listed(story.drovers) or "the company's men"
    return [
        Form(f"{cattle} run off", f"{name} fell upon {losers} at {place}, and left with the cattle."),
        Form(f"Outrage at {place}", f"The owners are poorer by {cattle}, which {name} took from {losers}."),
        Form("Brands altered by night", f"Some {cattle}, lately in the care of {losers}, now wear the mark of {name}."),
        Form("Where is the law?", f"This paper asks how {name} could take {cattle} from {losers} in broad day."),
        Form(f"Rustlers at {place}", f"The tracks of {cattle} lead away west, and {losers} put it down to {name}."),
        Form("Cheap beef for sale", f"Buyers should ask where {name} came by {cattle}. So should {losers}."),
        Form(
            "The herd grows thinner", f"At {place} it was {name} who did the counting, and {losers} who lost {cattle}."
        ),
        Form("A bold piece of thieving", f"With a whoop, {name} turned {cattle} from under the noses of {losers}."),
    ]


@forms.register
def _seen_off(story: stories.RustlersSeenOff) -> list[Form]:
    who, place = listed(story.rustlers), story.place
    return [
        Form("Company men stand firm", f"{who} took the bunch at {place} for easy pickings, and learned better."),
        Form(f"Thieves routed at {place}", f"Four dollars a week buys stout hands, as {who} found."),
        Form("A long ride for nothing", f"{who} came away from {place} without so much as a calf."),
        Form("The cook tells all", f"By his account he drove {who} from {place} with a skillet."),
    ]


@forms.register
def _scattered(story: stories.BunchScattered) -> list[Form]:
    who, place, cattle = listed(story.names), story.place, head(story.head)
    return [
        Form(
            f"Cattle loose at {place}", f"{who} had a fight and no cattle to show for it. The herd is short {cattle}."
        ),
        Form("Gone to the four winds", f"Riders combed {place} after {who} had done, and gave up on {cattle}."),
        Form(f"{cattle} astray", f"Nobody gained by the shooting at {place}, least of all {who}."),
        Form("The wolves dine well", f"They have {who} to thank for {cattle} left wandering at {place}."),
        Form("Too much powder burned", f"Cattle dislike noise, as {who} showed at {place}, at a cost of {cattle}."),
    ]


@forms.register
def _turned_thief(story: stories.DroverTurnedThief) -> list[Form]:
    name, shares = story.name, count(story.shares, "share")
    return [
        Form(f"{name} turns thief", f"With {shares} in the herd, that worthy has taken to stealing from it."),
        Form("A viper at the campfire", f"The drovers once broke bread with {name}, who still holds {shares}."),
        Form("Honest work palls", f"{name} earned {shares} by it, and then found a quicker way."),
        Form("Both ends of the rope", f"{name} robs the herd, and still means to claim {shares} at {RAILHEAD}."),
    ]


@forms.register
def _bounty_collected(story: stories.BountyCollected) -> list[Form]:
    hunter, quarry, place = story.hunter, story.quarry, story.place
    if story.is_dead:
        return [
            Form(f"{quarry} shot dead", f"The poster said dead or alive, and at {place} {hunter} was not particular."),
            Form("Brought in over a saddle", f"{hunter} rode from {place} with the late {quarry}, and was paid."),
            Form(f"Blood money at {place}", f"{quarry} would not come quietly. {hunter} has signed for the reward."),
            Form("One poster fewer", f"{hunter} found {quarry} at {place}. The undertaker found the rest."),
        ]
    return [
        Form(f"{hunter} claims the bounty", f"{quarry} was run to earth at {place}, and had the worst of it."),
        Form(f"{quarry} humbled", f"A crowd at {place} saw {hunter} win the fight and the reward."),
        Form("The reward is paid", f"{hunter} called {quarry} out at {place}, and the judge is satisfied."),
        Form(f"Showdown at {place}", f"{quarry} lives to tell of it, but {hunter} has the money."),
    ]


@forms.register
def _stood_off(story: stories.HuntersStoodOff) -> list[Form]:
    quarry, hunters, place = story.quarry, listed(story.hunters), story.place
    return [
        Form(f"{quarry} still at large", f"{hunters} went to {place} for the bounty, and got lead."),
        Form("The hunter hunted", f"{quarry} was waiting at {place}, which {hunters} had not allowed for."),
        Form("Reward goes unclaimed", f"After what {quarry} did to {hunters} at {place}, few are eager to try."),
        Form(f"Gun smoke over {place}", f"When it cleared, {quarry} was standing, and {hunters} had had enough."),
        Form("A hard case", f"{quarry} sends compliments to {hunters}, and may be found near {place}."),
    ]


@forms.register
def _buried(story: stories.GunfighterBuried) -> list[Form]:
    name, place = story.name, story.place
    return [
        Form(f"{name} is no more", f"The hands dug the grave at {place}, and have found a new boss."),
        Form(f"A grave at {place}", f"A wagon board marks the spot where {name} fell."),
        Form("Died with boots on", f"{name} met a quicker gun at {place}. The saddle is for sale."),
        Form("An empty saddle", f"The horse of {name} came in alone from {place}."),
        Form(f"Last ride of {name}", f"It ended at {place}. The parson was brief."),
        Form("Boot Hill fills up", f"Its newest tenant is {name}, late of the fight at {place}."),
    ]


@forms.register
def _delivered(story: stories.HerdDelivered) -> list[Form]:
    cattle, lost = head(story.head), f"The trail took {head(story.lost)}." if story.lost else "Not one was lost."
    pay = "No drover earned a share."
    if story.drovers:
        each = " each" if len(story.drovers) > 1 else ""
        pay = f"{listed(story.drovers)} delivered the most, {head(story.head_each)}{each}."
    return [
        Form(f"{cattle} reach {RAILHEAD}", f"{lost} {pay}"),
        Form("The herd is sold", f"Buyers from Chicago took {cattle}. {lost} {pay}"),
        Form("End of the trail", f"The cars were loaded with {cattle}. {lost} {pay}"),
    ]
