"""The underworld's shop, with the odds of each thing before it is bought."""

from collections.abc import Sequence

from msgspec import structs

from referee.campaigns.characters import Character
from rules.core.dice import seeded
from rules.gangsters.career import Gangster, Stage
from rules.gangsters.goods import UNDERWORLD, Good
from rules.gangsters.law import Heat, chance_of
from rules.gangsters.robbery.holdup import chance_of_alarm
from rules.gangsters.robbery.terms import INSIDE_MAN
from rules.gangsters.trial import Crime, Ruling, open_trial
from rules.gangsters.underworld import price_of, returnable, why_not
from rules.reaction.recovery import chance_of_dying
from views.card import Button, Card, Item, Menu
from views.gangsters.underworld_words import GOODS
from views.markup import bold, bullet, joined, small
from views.season.presenter import BACK_TO_MY_CARD
from views.text import capital, money, percent

SHOP = Button("The underworld", "underworld.show")
_USUAL_REP = 4


def _lawyer(sheet: Gangster) -> str:
    trial = open_trial(sheet.name, sheet.crimes, sheet.convictions > 0, seeded("only its odds are read"))
    trials = structs.replace(trial, lawyer=UNDERWORLD().lawyer), trial
    guilty = (percent(1 - one.chance(Crime.ROBBERY, Ruling.ACQUITTED)) for one in trials)
    chair = (percent(one.chance(Crime.MURDER, Ruling.EXECUTED)) for one in trials)
    return "Guilty of each robbery {}, not {}. The chair for a murder {}, not {}.".format(*guilty, *chair)


def _bribe(sheet: Gangster) -> str:
    is_now = sheet.stage is Stage.LONG_ARM
    chance = chance_of(Heat.TRACKED_DOWN, sheet.notoriety + sheet.heat + (0 if is_now else 1))
    when = "now" if is_now else "after one more bank"
    return f"A second Long Arm roll: {percent(chance**2)} to be tracked down {when}, not {percent(chance)}."


def _inside_man(sheet: Gangster) -> str:
    pool = max(sheet.rep, sheet.notoriety)
    odds = (percent(chance_of_alarm(pool + more)) for more in (INSIDE_MAN().dice, 0))
    return "A die more at the next hold-up: the alarm {}, not {}, and a quicker vault.".format(*odds)


def _doctor(sheet: Gangster) -> str:
    chance = chance_of_dying(_USUAL_REP)
    return f"A second recovery roll: a hurt Rep {_USUAL_REP} man dies {percent(chance**2)}, not {percent(chance)}."


def _bail(sheet: Gangster) -> str:
    man = max(sheet.in_custody, key=lambda man: man.rep, default=None)
    return f"{man.name} (Rep {man.rep}) comes back at once." if man else "For a recruit arrested in your last game."


def _effect(sheet: Gangster, good: Good) -> str:
    certain = {
        Good.TIP: "In a season: learn which town is staked out. If yours is, you go to the richest that is not.",
        Good.FAST_CAR: "A faster getaway from the next job.",
        Good.TRUCK: "For the next job: slower than a sedan, but it seats everyone and wins a ramming.",
    }
    chancy = {Good.LAWYER: _lawyer, Good.BRIBE: _bribe, Good.INSIDE_MAN: _inside_man, Good.DOCTOR: _doctor}
    return certain.get(good) or chancy.get(good, _bail)(sheet)


def shop_card(character: Character, news: Sequence[str], is_in_season: bool) -> Card:
    sheet = character.sheet
    assert isinstance(sheet, Gangster)
    goods = [good for good in Good if good is not Good.TIP or is_in_season]
    lines: list[str] = [f"The underworld · {sheet.name} has {money(sheet.cash)}", *news]
    for good in goods:
        price = "yours" if good in sheet.goods else money(price_of(good))
        lines.append(bullet(joined(bold(capital(GOODS[good])), f" ({price}). {_effect(sheet, good)}")))
    on_sale = [good for good in goods if not why_not(sheet, good)]
    lines.append(small("Each is kept until it is used." if on_sale else "There is nothing here that you can buy now."))
    args = (character.id, character.revision)
    buy = [Item(good, f"{capital(GOODS[good])}: {money(price_of(good))}", _effect(sheet, good)) for good in on_sale]
    back = [Item(good, f"{capital(GOODS[good])}: {money(paid.price)}") for good, paid in returnable(sheet).items()]
    return Card(
        lines,
        buttons=[BACK_TO_MY_CARD] if is_in_season else [],
        menus=[Menu("Buy…", "underworld.buy", args, buy), Menu("Give back…", "underworld.give-back", args, back)],
    )
