"""The stories of the city's newspaper."""

from rules.riot.outbreak import stories
from views.season.stories import Form, forms
from views.text import count, listed

_MOST_NAMED = 3


def _who(names: list[str]) -> str:
    if len(names) <= _MOST_NAMED:
        return listed(names)
    return f"{names[0]} and {count(len(names) - 1, 'other officer')}"


@forms.register
def _line_held(story: stories.LineHeld) -> list[Form]:
    who, place, crowd = (
        _who(story.names),
        story.district,
        f"{'an angry' if story.is_angry else 'a'} mob of {story.size}",
    )
    return [
        Form(f"Line holds at {place}", f"{who} faced {crowd}, and the quarantine stands."),
        Form(f"{place} sleeps at last", f"The streets were empty by dawn, after {who} turned back {crowd}."),
        Form("Thin blue line", f"All that stood between {crowd} and the way out of {place} was the squad of {who}."),
        Form("Mayor praises police", f"He singled out {who}, who saw off {crowd} at {place}."),
        Form(f"No way out of {place}", f"{who} said so to {crowd}, and made it stick."),
        Form("Shutters go up again", f"Traders at {place} are open today, thanks to {who}. They had feared {crowd}."),
        Form(f"Long night at {place}", f"It began with {crowd}, and ended with coffee for {who}."),
        Form("They went home", f"Placards litter {place}, where {who} outlasted {crowd}."),
        Form(f"Order returns to {place}", f"Residents watched from their windows as {who} stopped {crowd}."),
        Form("The tape is still up", f"{who} kept it there all night at {place}, against {crowd}."),
    ]


@forms.register
def _line_lost(story: stories.LineLost) -> list[Form]:
    who, place, size = _who(story.names), story.district, story.size
    return [
        Form(f"Police lose {place}", f"{who} could not master a mob of {size}."),
        Form("Quarantine in tatters", f"Doctors fear the worst after a mob of {size} beat {who} at {place}."),
        Form(f"Night of chaos at {place}", f"{who} radioed for help against {size} people, and none came."),
        Form("Who is in charge?", f"Not {who}, say those who watched a mob of {size} at {place}."),
        Form(f"{place} boils over", f"Broken saw horses mark where {who} met a mob of {size}."),
        Form("Chief demands answers", f"{who} must explain how {size} people got the better of the police at {place}."),
        Form(f"Sirens fade at {place}", f"The cruisers of {who} pulled back, and left the street to a mob of {size}."),
        Form("A bad night for the badge", f"A mob of {size} was too much for {who} at {place}."),
    ]


@forms.register
def _watch_stood(story: stories.WatchStood) -> list[Form]:
    who, place = _who(story.names), story.district
    if story.is_won:
        return [
            Form(f"All quiet at {place}", f"{who} walked the tape until dawn, and nobody crossed it."),
            Form("Nothing to report", f"So reads the log of {who}, after a night at {place}."),
            Form(f"{place} keeps its curfew", f"Nobody got past the torch of {who}."),
            Form("The night shift", f"Our reporter stood it with {who} at {place}, and saw the line kept."),
        ]
    return [
        Form(f"Gap in the tape at {place}", f"{who} could not be everywhere, and the watch failed."),
        Form("Footprints on the wrong side", f"They were found at {place}, after the watch of {who}."),
        Form(f"Search on near {place}", f"Householders are told to lock up, after a bad night for {who}."),
        Form("Watch found wanting", f"Health officers have questions for {who} about {place}."),
    ]


@forms.register
def _bloodshed(story: stories.Bloodshed) -> list[Form]:
    who, place, dead = _who(story.names), story.district, count(story.killed, "person", "people")
    return [
        Form(f"Police kill {story.killed} at {place}", f"The officers who fired were under the orders of {who}."),
        Form("Blood on the street", f"Candles burn at {place} for {dead}, killed by the squad of {who}."),
        Form(f"{place} mourns", f"The families want {who} to answer for the killing of {dead}."),
        Form("Inquiry into shooting", f"The coroner has called {who}, over the killing of {dead} at {place}."),
        Form("Who gave the order?", f"Witnesses to the killing of {dead} at {place} all name {who}."),
        Form(f"Funeral march at {place}", f"Hundreds turned out for {dead}, and chanted against {who}."),
    ]


@forms.register
def _heavy_hand(story: stories.HeavyHand) -> list[Form]:
    who, place, hurt = _who(story.names), story.district, count(story.hurt, "person", "people")
    return [
        Form("Caught on camera", f"A film from {place} shows the squad of {who} striking first, and {hurt} hurt."),
        Form(f"Complaints from {place}", f"Lawyers for {hurt} say that {who} had no cause to use force."),
        Form("Too hard, too soon", f"A priest at {place} blames {who} for putting {hurt} in hospital."),
        Form(f"Bruises at {place}", f"The squad of {who} hurt {hurt} who had attacked nobody."),
        Form("Police struck first", f"The report by {who} admits it, and lists {hurt} hurt at {place}."),
    ]


@forms.register
def _officer_fell(story: stories.OfficerFell) -> list[Form]:
    who, place = _who(story.names), story.district
    return [
        Form("Officer down", f"{who} died on the line at {place}. The precinct's flag is at half-mast."),
        Form(f"Last call for {who}", f"The dispatcher called three times, and {place} did not answer."),
        Form(f"Police mourn loss at {place}", f"Every cruiser in the city will follow {who} to the cemetery."),
        Form("Killed on duty", f"The name of {who} goes on the precinct wall, after a night at {place}."),
    ]


@forms.register
def _never_came(story: stories.NeverCame) -> list[Form]:
    name, place, other = story.name, story.district, story.went_to
    return [
        Form(f"Where was {name}?", f"The roster said {place}. The cruiser was seen at {other}."),
        Form(f"{place} waits in vain", f"It was promised {name}, who preferred {other}."),
        Form("Post left empty", f"The chief sent {name} to {place}, and is asking why he went to {other}."),
        Form("We called, nobody came", f"So say the people of {place}. {name} was busy at {other}."),
        Form(f"{name} ignores orders", f"{other} had an officer that it did not expect, and {place} had none."),
        Form("Roster leaked", f"It shows that {name} should have been at {place}, and not at {other}."),
    ]


@forms.register
def _left_to_itself(story: stories.LeftToItself) -> list[Form]:
    place, now = story.district, f"Its unrest stands at {story.unrest}."
    return [
        Form(f"No police at {place}", f"Nobody saw a cruiser there all week. {now}"),
        Form("The forgotten district", f"{place} has begun to post its own guards. {now}"),
        Form(f"Looting at {place}", f"The alarms rang until their batteries died. {now}"),
        Form(f"Fires at {place}", f"The brigade will not go in without an escort. {now}"),
        Form("Food trucks turn back", f"Their drivers found no police at {place}. {now}"),
        Form(f"{place} on its own", f"The precinct says that it has nobody to send. {now}"),
    ]


@forms.register
def _doors_kicked_in(story: stories.DoorsKickedIn) -> list[Form]:
    who, place = _who(story.names), story.district
    return [
        Form(f"Dawn raids at {place}", f"{who} filled two vans with suspects, and the street with their relatives."),
        Form("The usual suspects", f"{who} rounded them up at {place}, with a photographer in tow."),
        Form(f"Doors off at {place}", f"City Hall likes the figures from {who}. The neighbours do not."),
        Form("Cells are full", f"Most of those inside are from {place}, and were brought in by {who}."),
        Form("Whose good is it for?", f"A councillor says that {who} swept {place} with an eye on promotion."),
        Form(f"Dragnet angers {place}", f"{who} took a baker, two students and the wrong Mr Smith."),
    ]


@forms.register
def _neighbours_met(story: stories.NeighboursMet) -> list[Form]:
    who, place = _who(story.names), story.district
    return [
        Form(f"Police listen at {place}", f"{who} sat through four hours in a church hall, and took notes."),
        Form("Helmets off", f"{who} went from door to door at {place}, asking what people need."),
        Form(f"Soup and talk at {place}", f"There are no medals for it, but {who} held the ladle."),
        Form("A letter gets through", f"{who} spent the week carrying mail across the tape at {place}."),
        Form(f"Tempers cool at {place}", f"Elders there say that {who} came to hear them out."),
        Form("A ball game at the tape", f"{who} lost it to the children of {place}."),
    ]


@forms.register
def _on_the_brink(story: stories.OnTheBrink) -> list[Form]:
    worst, now = story.worst, f"Unrest stands at {story.unrest}, and the city is lost at {story.limit}."
    return [
        Form("City on the brink", f"{now} Nowhere is worse than {worst}."),
        Form("Army told to stand by", f"{now} Its trucks would go first to {worst}."),
        Form("One more bad night", f"That is all it would take, says a nurse at {worst}. {now}"),
        Form("Mayor's family leaves town", f"They could see the smoke of {worst} from the road. {now}"),
        Form("Governor's last warning", f"He wants {worst} quiet within the week. {now}"),
    ]
