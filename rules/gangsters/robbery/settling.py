"""Writes a finished robbery onto a gangster's sheet, or a G-Man's."""

from rules.core.events import Deed
from rules.core.typed import TypedName
from rules.gangsters.career import NOTORIETY_POINTS, BankJob, Gangster, Murder, Stage, gain_notoriety, settle_gangster
from rules.gangsters.gman import BankGuarded, GMan, book, settle_lawman
from rules.gangsters.goods import FOR_ONE_JOB
from rules.gangsters.job import Crimes, Fate, murdered
from rules.gangsters.robbery.state import POLICE, Bank


class Jailbreak(Deed):
    """One attempt to bring a prisoner out, however it went."""

    rule = "gangsters.prisoner"

    jail: str
    prisoner: TypedName
    sprung: bool
    fate: Fate


def settle_robbery(bank: Bank, seat: str, sheet: Gangster) -> list[Deed]:
    star, points = bank.star(seat), NOTORIETY_POINTS()
    fate, share = bank.fates[star.id], bank.shares.get(star.id, 0)
    is_robbed = fate is Fate.FREE and bank.haul > 0
    deeds: list[Deed] = [BankJob(bank.name, bank.haul, share, fate, points=points.bank if is_robbed else 0)]
    if prisoner := bank.the_prisoner():
        earned = points.bank if bank.sprung and fate is Fate.FREE else 0
        jailbreak = Jailbreak(bank.name, prisoner.name, bank.sprung, fate, points=earned)
        deeds = [jailbreak, *(deeds if is_robbed else ())]
    deeds += [Murder(victim.name, points=points.murder) for victim in murdered(bank, seat)]
    gain_notoriety(sheet, sum(deed.points for deed in deeds))
    sheet.cash += share
    sheet.goods = {good: price for good, price in sheet.goods.items() if good not in FOR_ONE_JOB}
    sheet.banks += is_robbed
    if bank.started:
        sheet.crimes += Crimes(robberies=1)
        sheet.stage = Stage.LONG_ARM
    return deeds + settle_gangster(bank, seat, sheet, bank.shares)


def settle_police(bank: Bank, sheet: GMan) -> list[Deed]:
    """Score each robber who was killed. One who was taken scores at his trial."""
    deeds: list[Deed] = []
    for seat, notoriety in bank.notoriety.items() if bank.gman else ():
        boss, worth = bank.star(seat), notoriety + int(NOTORIETY_POINTS().murder * len(murdered(bank, seat)))
        points = book(bank, seat, sheet, worth, is_own_case=seat == bank.quarry)
        sheet.robbers += 1
        deeds.append(BankGuarded(boss.name, worth, bank.fates[boss.id], bank.name, points=points))
    has_come = bank.gman and any(one.star and one.seat == POLICE for one in bank.figures)
    return deeds + (settle_lawman(bank, POLICE, sheet) if has_come else [])
