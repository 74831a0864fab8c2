"""The West's names for things."""

from collections import Counter
from collections.abc import Iterable

from rules.western import harm
from rules.western.arms import WEAPON_NAMES, Weapon
from rules.western.doctorin import Healer, prospects
from rules.western.figures import TOWN, Class, Figure
from rules.western.state import West
from rules.western.wounds import SEVERITY_NAMES, Effect, Hit, Location, Wound
from views.text import capital, clip, count, listed, percent


def weapon(kind: Weapon) -> str:
    return WEAPON_NAMES.get(kind, kind.value)


def a_weapon(kind: Weapon) -> str:
    return f"{'an' if weapon(kind)[0] in 'aeiouAEIOU' else 'a'} {weapon(kind)}"


def likeness(kind: Weapon) -> str:
    """Say how a gun that house rules add differs from the one of ours that it is like."""
    extra = kind.extra_dice
    dice = f", with {count(abs(extra), 'die', 'dice')} {'more' if extra > 0 else 'fewer'}" if extra else ""
    return f"fires as {a_weapon(kind.like)}{dice}"


def weapons(kinds: Iterable[Weapon]) -> str:
    counted = Counter(kinds).items()
    return listed(a_weapon(kind) if number == 1 else f"{weapon(kind)} ×{number}" for kind, number in counted)


def rank(of: int) -> str:
    return Class(of).name.title()


def short_name(view: West, id: int) -> str:
    """Name a figure or an animal briefly enough to fit on a button."""
    body = view.body(id)
    return f"{clip(body.name, 24)} ({body.label})" if isinstance(body, Figure) else harm.name_of(view, body)


def briefly(men: Iterable[Figure]) -> str:
    return listed(man.name if man.side == TOWN else man.label for man in men)


def wounds(taken: Iterable[Wound]) -> str:
    """Describe wounds, the worst first: `1 serious wound (legs) and 2 light wounds`."""
    taken = list(taken)
    parts = []
    for severity, name in SEVERITY_NAMES.items():
        if alike := [wound for wound in taken if wound.severity is severity]:
            places = ", ".join(wound.location for wound in alike if wound.location)
            parts.append(count(len(alike), name) + (f" ({places})" if places else ""))
    return listed(parts) or "no wounds"


def is_animal(name: str) -> bool:
    return name in ("a steer", "a horse", "the lead steer", "the lead horse")


def hit(taken: Hit, victim: str) -> str:
    """Describe a hit: `hit in the chest (5, 4): serious wound, knocked out`."""
    place = "a leg" if taken.location is Location.LEGS else f"the {taken.location}"
    if is_animal(victim):
        place = place.replace("arm", "foreleg")
    effect = "no harm done" if taken.effect is Effect.NOTHING else taken.effect
    return f"{f'hit in {place}' if taken.location else 'struck'} ({', '.join(map(str, taken.faces))}): {effect}"


def needs(most: int) -> str:
    """Name the faces that succeed: `1` or `1-3`."""
    return {0: "no roll at all", 1: "1"}.get(most, f"1-{most}")


def risks(healer: Healer, *, in_game: bool = True) -> str:
    return ", ".join(f"{percent(chance)} {end}" for end, chance in prospects(healer, in_game=in_game).items())


def lasting(result: str) -> str:
    """Word a treatment between games, where there are no turns to lose and no game to be unconscious for."""
    parts = [part for part in result.split(", ") if not part.lower().startswith(("delay", "unconscious"))]
    return capital(", ".join(parts)) or "No change"
