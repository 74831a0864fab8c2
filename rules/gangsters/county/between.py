"""Gets a gangster or a G-Man ready for the next round: who leads the gang, and the steps still owed."""

from rules.core.crews import give_ids
from rules.core.dice import Dice
from rules.gangsters import career, gman, underworld
from rules.gangsters.career import Gangster, MenRecruited, Stage
from rules.gangsters.county.choices import chance_tracked
from rules.gangsters.county.deeds import SteppedDown, TookOver
from rules.gangsters.county.world import GMAN, CountyRound, prisoner
from rules.gangsters.goods import Good
from rules.gangsters.lists import Recruit, free_name
from rules.season.club import Life
from rules.season.state import Contender


def prepare(situation: CountyRound, contender: Contender, dice: Dice) -> None:
    if contender.career == GMAN:
        _prepare_gman(situation.club.muster(contender, dice), dice)
        return
    if life := situation.club.active(contender.id):
        _settle_with_the_law(life, dice)
    _bring_back_sprung(situation, contender)
    _appoint_heir(situation, contender)
    life = situation.club.muster(contender, dice)
    life.deeds += underworld.promote_veterans(life.sheet, dice)
    if not contender.is_person:
        _shop_as_rival(life)
    if men := career.fill_gang(life.sheet, dice):
        life.deeds.append(MenRecruited(men))


def _prepare_gman(life: Life, dice: Dice) -> None:
    if life.sheet.prisoner and (closed := gman.try_prisoner(life.sheet, dice, None)):
        life.deeds.append(closed)
    if men := gman.fill_squad(life.sheet, dice):
        life.deeds.append(MenRecruited(men))


def _settle_with_the_law(life: Life, dice: Dice) -> None:
    """Make the rolls that are owed from a game outside the season."""
    if life.sheet.stage is Stage.LONG_ARM:
        life.deeds.append(career.face_long_arm(life.sheet, dice))
    elif life.sheet.awaits_verdict and (ended := career.stand_trial(life.sheet, dice, None)):
        life.deeds.append(ended)


def _bring_back_sprung(situation: CountyRound, contender: Contender) -> None:
    """Give a man who was sprung his gang again. Whoever led it meanwhile goes back among the crew."""
    for cell in situation.world.sprung:
        if cell.contender != contender.id or (life := prisoner(situation, cell.contender, cell.life)) is None:
            continue
        boss: Gangster = life.sheet
        if heir := situation.club.active(contender.id):
            man: Gangster = heir.sheet
            name = free_name(man.name, {other.name.casefold() for other in man.crew})
            returning = Recruit(name=name, title="Lieutenant", rep=man.rep, weapon=man.weapon)
            boss.crew, boss.cash, boss.goods = (
                [returning, *man.crew][: len(man.crew) or 1],
                boss.cash + man.cash,
                man.goods,
            )
            give_ids(boss.crew)
            man.crew, man.cash, man.goods, man.fate = [], 0, {}, "retired"
            heir.deeds.append(SteppedDown(boss.name))
        boss.fate, boss.trial, boss.arrested = "", None, False


def _appoint_heir(situation: CountyRound, contender: Contender) -> None:
    """Make the best recruit of a Star who is in prison or dead the new Star, with the gang and its cash."""
    club = situation.club
    if club.active(contender.id):
        return
    fallen = (life.sheet for life in reversed(club.lives.get(contender.id, [])))
    if (boss := next((sheet for sheet in fallen if sheet.crew and sheet.fate != "retired"), None)) is None:
        return
    best = max(boss.crew, key=lambda man: (man.rep, man.jobs))
    name = club.free_name([f"{best.name} {boss.name.split()[-1]}"[:60].strip()])
    crew = [man for man in boss.crew if man is not best]
    heir = club.add(contender.id, Gangster(name=name, rep=best.rep, weapon=best.weapon, crew=crew, cash=boss.cash))
    heir.deeds.append(TookOver(boss.name))
    boss.crew, boss.cash = [], 0


def _shop_as_rival(life: Life) -> None:
    wanted = [Good.BRIBE] if chance_tracked(life.sheet, 2) > 0.2 else []
    for good in (*wanted, Good.LAWYER, Good.INSIDE_MAN):
        if not underworld.why_not(life.sheet, good):
            life.deeds.append(underworld.buy(life.sheet, good))
