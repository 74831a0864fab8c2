"""The county's choices and standing in words."""

from rules.gangsters.career import NOTORIETY_POINTS, Gangster
from rules.gangsters.county import world
from rules.gangsters.county.choices import chance_tracked
from rules.gangsters.county.fixtures import would_agree
from rules.gangsters.county.values import COUNTY, MANHUNT, PRISON
from rules.gangsters.county.world import County, CountyRound, gangsters, is_tracked_down, prisoner, prisoners
from rules.gangsters.goods import Good
from rules.gangsters.law import gman_score
from rules.season.state import Contender, Fixture, Pick, Season
from views.card import Button, Picture
from views.gangsters.county.chart import county_chart, defences, wealth_marks
from views.gangsters.underworld import SHOP
from views.gangsters.underworld_words import GOODS
from views.presenter import Label
from views.season.presenter import SeasonPresenter
from views.text import count, listed, money, percent


class CountyPresenter(SeasonPresenter[County]):
    game = "gangsters"
    title = "The county"
    blurb = (
        "Each round a gangster picks a bank in secret, and a G-Man guesses which. "
        "Gangsters score the notoriety that they gain, and G-Men the gangsters that they stop."
    )
    paper = "The County Herald"

    def prompt(self, question: str) -> str:
        return {"job": "Your job", "partner": "Your partner", "duty": "Your duty"}[question]

    def label(self, situation: CountyRound, contender: Contender, pick: Pick) -> Label:
        if isinstance(pick, world.Duty):
            return _duty(situation, pick)
        if isinstance(pick, world.Partner):
            return _partner(situation, contender, pick.contender)
        return _job(situation, contender, pick)

    def status(self, situation: CountyRound, contender: Contender) -> list[str]:
        sheet = situation.club.sheet(contender.id)
        if not isinstance(sheet, Gangster):
            return [f"Rep {sheet.rep}, with {count(len(sheet.crew), 'agent')}."]
        lines = [f"Notoriety {sheet.notoriety} · {money(sheet.cash)} · crew of {len(sheet.crew)}"]
        if sheet.goods:
            lines.append(f"You have {listed(GOODS[good] for good in sheet.goods)}.")
        if situation.round.fixtures is not None:
            return lines
        if sheet.heat:
            lines.append(f"Your next Long Arm roll counts your notoriety as {max(0, sheet.notoriety + sheet.heat)}.")
        if situation.is_finale:
            vote = "at the bank that most of you pick. In a tie, whoever is furthest behind has his way."
            lines.append(f"Everyone is in on one job, {vote} The biggest share scores.")
        return [*lines, *_word_on_the_street(situation, contender, sheet)]

    def chart(self, season: Season, world: County) -> Picture:
        return county_chart(season, world)

    def notes(self, situation: CountyRound) -> list[str]:
        names, number = situation.round.names, situation.round.number
        hunted = [names[id] for id in gangsters(situation) if is_tracked_down(situation.club.sheet(id))]
        lines = [f"Tracked down, and facing a raid: {listed(hunted)}."] if hunted and not situation.is_finale else []
        for cell, sheet in prisoners(situation):
            last = cell.since + PRISON().death_row
            dies = f"and dies after {'this round' if last <= number else f'round {last}'}"
            fate = dies if last <= situation.season.length else "under sentence of death"
            lines.append(f"{sheet.name} is in the county jail{f', {fate}' if cell.is_condemned else ''}.")
        return lines

    def buttons(self, situation: CountyRound, contender: Contender) -> list[Button]:
        return [SHOP] if contender.career == world.GANGSTER else []

    def occasion(self, fixture: Fixture) -> str:
        if fixture.place in COUNTY().towns:
            return f"The bank at {fixture.place}"
        return "A jailbreak" if fixture.place == world.JAIL else "A raid"

    def haul(self, amount: float) -> str:
        return money(int(amount))

    def harm(self, amount: int) -> str:
        return count(amount, "killing") if amount else "nobody killed"


def _word_on_the_street(situation: CountyRound, contender: Contender, sheet: Gangster) -> list[str]:
    """Tell a gangster who has asked for him as a partner, and what his tip has heard."""
    round, lines = situation.round, []
    for id, asked in round.all_picks(world.Partner).items():
        job = round.pick(id, world.Job)
        if asked.contender == contender.id and id in round.ready and isinstance(job, world.Rob | world.BreakIn):
            where = f"the bank at {job.town}" if isinstance(job, world.Rob) else "a jailbreak"
            lines.append(f"{round.names[id]} asks you in on {where}. Pick that name as your partner to agree.")
    if Good.TIP in sheet.goods:
        watched = [pick.town for id, pick in round.all_picks(world.StakeOut).items() if id in round.ready]
        lines.append(f"Your tip: {f'{listed(watched)} is' if watched else 'so far no town is'} staked out.")
    return lines


def _job(situation: CountyRound, contender: Contender, pick: Pick) -> Label:
    sheet = situation.club.sheet(contender.id)
    if isinstance(pick, world.Rob):
        town = situation.world.town(pick.town)
        gain = NOTORIETY_POINTS().bank + town.fame
        hint = f"{wealth_marks(town)}, {defences(town)}. {count(gain, 'point')}"
        if not situation.is_finale:
            hint += f", then {percent(chance_tracked(sheet, gain))} to be tracked down"
        return Label(f"Rob {pick.town}{' (robbed lately)' if pick.town in situation.world.robbed else ''}", f"{hint}.")
    if isinstance(pick, world.BreakIn):
        life, values = prisoner(situation, pick.contender, pick.life), PRISON()
        rescuer = values.rescuer + NOTORIETY_POINTS().bank
        reward = f"{rescuer + values.sprung:g} points, and he leads your gang again"
        if pick.contender != contender.id:
            reward = f"{count(rescuer, 'point')} for you, and {values.sprung} for his player"
        return Label(f"Spring {life.sheet.name if life else 'the prisoner'}", f"A jailbreak: {reward}.")
    if isinstance(pick, world.FaceRaid):
        return Label("Face the raid", f"The G-Men have found you. An escape scores {COUNTY().escape:g}.")
    cooler = min(sheet.heat, 0) - COUNTY().lying_low - sheet.heat
    odds = (percent(chance_tracked(sheet, 2 + change)) for change in (cooler, 0))
    return Label(
        "Lie low", "No game and no points. After a next job of fame 1: {} to be tracked down, not {}.".format(*odds)
    )


def _partner(situation: CountyRound, contender: Contender, partner: int) -> Label:
    if not partner:
        return Label("Go alone")
    name, has_chosen = situation.round.names[partner], partner in situation.round.ready
    if situation.season.contender(partner).is_person:
        if situation.round.pick(partner, world.Partner) == world.Partner(contender.id) and has_chosen:
            if situation.round.as_they_chose([partner, contender.id])[0] == contender.id:
                return Label(f"Take {name}", "Has agreed to your job. If you change it, you go on the other's.")
            return Label(f"Join {name}", "You go on the job that you were asked in on, and you both score.")
        if has_chosen:
            return Label(f"Ask {name}", "Has chosen already, so tell the player to look at the card again.")
        return Label(f"Ask {name}", "Learns your job, and may agree to come or go there alone. You both score.")
    if would_agree(situation, partner, contender.id):
        return Label(f"Ask {name}", "Comes on your job, unless another has asked first. You both score.")
    return Label(f"Ask {name}", "Will not help whoever leads the standings.")


def _duty(situation: CountyRound, pick: Pick) -> Label:
    values, names = MANHUNT(), situation.round.names
    if isinstance(pick, world.StakeOut):
        town = situation.world.town(pick.town)
        hint = "Agents wait there, if the gang picks it." if situation.is_finale else "No game if nobody comes."
        return Label(f"Stake out {pick.town}", f"{wealth_marks(town)}, {defences(town)}, fame {town.fame}. {hint}")
    if isinstance(pick, world.LeadRaid):
        worth = gman_score(situation.club.sheet(pick.against).notoriety) + values.bounty
        return Label(f"Raid {names[pick.against]}", f"{worth:g} points if he is killed or convicted.")
    if isinstance(pick, world.BuildCase):
        sheet = situation.club.sheet(pick.against)
        now, usual = (percent(chance_tracked(sheet, 2 + more)) for more in (values.case, 0))
        hint = f"No game. After a job of fame 1: {now} to be tracked down, not {usual}. That scores {values.tracked:g}."
        return Label(f"Build a case against {names[pick.against]}", hint)
    if isinstance(pick, world.GuardJail):
        return Label("Guard the jail", "You run the deputies at any jailbreak. No game if nobody comes.")
    return Label(
        "Take a quarry from Most Wanted", f"A sure raid, on a stranger, for {percent(values.stranger)} of the score."
    )
