"""The handicaps of the gangs at a real table."""

from collections.abc import Mapping, Sequence

from rules.gangwar.handicaps import best_pairing, handicap, opposition, underdog_bonus
from rules.gangwar.scenario import SpecialRule
from rules.gangwar.values import ALLIED_DEFENCE
from views.card import Card
from views.gangwar.looks import short
from views.gangwar.scenarios import titles_with
from views.markup import bullet, small
from views.text import listed


def _worth(gap: int) -> str:
    if gap <= 0:
        return "no handicap"
    bonus = underdog_bonus(gap)
    return (
        f"handicap {gap:,}. A win adds {bonus.win} experience a fighter and {bonus.credits} credits; "
        f"a loss adds {bonus.loss}"
    )


def handicap_card(rated: Mapping[str, int], defender: str | None, with_guns: Sequence[str]) -> Card:
    names, ratings = list(rated), list(rated.values())
    gaps = [handicap(ratings, index, defends_alone=name == defender) for index, name in enumerate(names)]
    underdogs = listed(name for name, gap in zip(names, gaps, strict=True) if gap == max(gaps))
    lines = [f"Biggest underdog: {underdogs}, by {max(gaps):,}" if max(gaps) > 0 else "No underdog: the gangs are even"]
    for index, name in enumerate(names):
        against = opposition(ratings, index, defends_alone=name == defender)
        others = "the attackers' total" if name == defender else "an average"
        lines.append(
            bullet(f"{short(name)}, {ratings[index]:,} against {others} of {against:,}: {_worth(gaps[index])}.")
        )
    if len(names) > 2 and defender is None:
        lines += [_lone_defender(names, ratings), _allied_defenders(names, ratings)]
    footer = [small("What a handicap is worth is a house value: see /rules gangwar.underdog.")]
    if with_guns:
        footer.insert(0, small(f"A hired gun's fee is counted for {listed(map(short, with_guns))}."))
    return Card(lines, footer=footer)


def _lone_defender(names: list[str], ratings: list[int]) -> str:
    lowest = ratings.index(min(ratings))
    return (
        f"{titles_with(SpecialRule.HUNTED_GUN)}: {short(names[lowest])} may defend before any other, against "
        f"{opposition(ratings, lowest, defends_alone=True):,}: {_worth(handicap(ratings, lowest, defends_alone=True))}."
    )


def _allied_defenders(names: list[str], ratings: list[int]) -> str:
    pairing = best_pairing(ratings)
    setting_up = (
        "They are the stronger, and set up first"
        if pairing.is_stronger
        else f"They are not the stronger, so each may keep back {ALLIED_DEFENCE().sentries} sentries"
    )
    pair = listed(short(names[index]) for index in pairing.defenders)
    titles = titles_with(SpecialRule.ALLIED_DEFENCE)
    return f"{titles}: {pair} defend, {pairing.defence:,} against {pairing.attack:,}. {setting_up}."
