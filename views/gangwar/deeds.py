"""The lines of a gang's history, and the full account of a game's aftermath."""

from rules.gangwar.aftermath import Fought, RanksFilled
from rules.gangwar.armoury import name_of
from rules.gangwar.report import Accusation, Growth, Reckoning
from rules.gangwar.trade import Traded
from rules.gangwar.values import CHARACTERISTICS, Injury
from views.gangwar.scenarios import title_played
from views.narration import narrate
from views.text import capital, count, listed, signed

_MOST_NAMED = 3


def _advance(advance: str) -> str:
    return f"+1 {advance.title()}" if advance in CHARACTERISTICS else capital(name_of(advance))


def _injury(growth: Growth) -> str:
    if growth.injury is Injury.MAIMED and growth.lost:
        return f"loses 1 {growth.lost.title()}"
    return {Injury.DEAD: "is dead", Injury.LAID_UP: "misses a game"}.get(growth.injury or Injury.RECOVERS, "")


def _accusation(accusation: Accusation) -> str:
    roll = "+".join(map(str, accusation.faces)) + (f" {signed(accusation.modifier)}" if accusation.modifier else "")
    return f"Accused ({roll}) and {'outlawed!' if accusation.outlawed else 'cleared.'}"


def _rewards(reckoning: Reckoning) -> list[str]:
    goods = listed(f"{name_of(found.gear)} ({found.price})" for found in reckoning.goods)
    rewards = [
        f"The goods: {goods}." if goods else "",
        "The settlement is now their territory." if reckoning.settlement else "",
        f"{name_of(reckoning.free_gun).title()} fights their next game free." if reckoning.free_gun else "",
        "A discount waits at the trading post." if reckoning.discount else "",
        _accusation(reckoning.accusation) if reckoning.accusation else "",
    ]
    return list(filter(None, rewards))


def summary(reckoning: Reckoning) -> str:
    experience = sum(growth.experience for growth in reckoning.growth)
    credits = f", +{earned} credits" if (earned := sum(reckoning.credits.values())) else ""
    parts = [
        f"{capital(reckoning.result)} {title_played(reckoning)}: +{experience} experience{credits}.",
        *_rewards(reckoning),
        *(f"{growth.name} {_injury(growth)}." for growth in reckoning.growth if _injury(growth)),
    ]
    advanced = [growth for growth in reckoning.growth if growth.advances]
    if len(advanced) > _MOST_NAMED:
        parts.append(f"{len(advanced)} fighters advance.")
    elif advanced:
        parts.append("; ".join(f"{one.name}: {listed(map(_advance, one.advances))}" for one in advanced) + ".")
    return " ".join(parts)


def account(reckoning: Reckoning) -> list[str]:
    """List every credit and point of experience, with its reason."""
    sources = ", ".join(f"{source} {credits}" for source, credits in reckoning.credits.items())
    lines = [f"Underdogs by {reckoning.handicap}."] if reckoning.handicap > 0 else []
    lines += [f"Credits: {sources or 'none'}.", *_rewards(reckoning)]
    for growth in reckoning.growth:
        reasons = ", ".join(f"{reason} {earned}" for reason, earned in growth.earned.items())
        parts = [
            f"+{growth.experience} ({reasons})" if reasons else "",
            f"went out, and {_injury(growth) or 'recovers'}" if growth.injury else "",
            *map(_advance, growth.advances),
        ]
        lines.append(f"{growth.name}: {'; '.join(filter(None, parts)) or 'nothing gained'}")
    return lines


@narrate.register
def _fought(deed: Fought) -> str:
    return summary(deed.reckoning)


@narrate.register
def _ranks_filled(deed: RanksFilled) -> str:
    return f"{deed.name} takes over as leader." if deed.place == "leader" else f"{deed.name}, a kid, joins for nothing."


@narrate.register
def _traded(deed: Traded) -> str:
    credits = count(abs(deed.credits), "credit")
    return {
        "imported": f"Took a roster of {deed.what}.",
        "retired": "Broke up for good.",
        "bought": f"Bought {deed.what} for {deed.who or 'the stash'}: {credits}.",
        "sold": f"Sold the {deed.what} for {credits}.",
        "returned": f"Gave back the {deed.what} for {credits}.",
        "gave": f"{deed.who} took the {deed.what} from the stash.",
        "stashed": f"{deed.who} put the {deed.what} in the stash.",
        "hired": f"Hired {deed.who}, a {name_of(deed.what)}, for {credits}.",
        "dismissed": f"Dismissed {deed.who}{f', and got back {credits}' if deed.credits else ''}.",
        "fined": f"Paid a fine of {credits}: outlaws no longer.",
        "renamed": f"{deed.who} is now called {deed.what}.",
    }[deed.deal]
