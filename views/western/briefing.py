"""What a newcomer needs to know, and how the Fate Deck stands."""

from rules.core.geometry import compass
from rules.western import outfit
from rules.western.deck import Card
from rules.western.figures import Class
from rules.western.state import West
from rules.western.turns import Act, Drive
from views.text import capital, listed
from views.western import hold_up, words


def _newcomer(view: West) -> str | None:
    """Return the seat that must decide, if it has yet to give its first order."""
    step = view.step
    return step.seat if isinstance(step, Act | Drive) and step.seat not in view.have_played else None


def briefing(view: West) -> list[str]:
    """Explain the game to a newcomer."""
    if not _newcomer(view):
        return []
    return [
        "The Fate Deck says who acts: each man has a card, and does one thing when it is drawn. "
        "The Joker shuffles them all back.",
        "A shot rolls several dice, and each 6 hits. Men rank from Citizen through Gunman and Shootist to Legend.",
    ]


def goal(view: West) -> list[str]:
    """Tell a newcomer which side is his, and how it wins."""
    if not (seat := _newcomer(view)):
        return []
    to_win = hold_up.task(view, seat) if view.box else "The last side standing wins."
    if view.edges:
        has_it = view.cattle is not None and view.cattle.side == seat
        task = "Drive the herd" if has_it else "Get men in front of the herd, take it, and drive it"
        to_win = f"{task} off the {compass(view.edges[seat])} edge to win. If it stampedes off the table, nobody wins."
    arming = " Before your first order, Other actions can rearm your hands." if outfit.hands_to_arm(view, seat) else ""
    return [f"You lead the {seat}, marked {seat[0].upper()} on the map. {to_win}{arming}"]


def deck_lines(view: West) -> list[str]:
    deck = view.deck
    drawn = f"Card: {card_name(view, deck.drawn)} · " if deck.drawn else ""
    extras = [f"the {seat} hold {_held(cards)}" for seat, cards in deck.held.items() if cards]
    if deck.face_up:
        extras.append(f"{len(deck.face_up)} unclaimed")
    lines = [f"{drawn}{len(deck.pile)} left in the Fate Deck"]
    return [*lines, f"Cards for an extra action: {'; '.join(extras)}"] if extras else lines


def card_name(view: West, card: Card) -> str:
    if card.kind == "figure":
        return view.figure(card.of).title
    return f"{words.rank(card.of)} action" if card.kind == "action" else capital(card.kind)


def _held(cards: list[Card]) -> str:
    return listed(f"one for {_whom(Class(card.of))}" for card in sorted(cards))


def _whom(rank: Class) -> str:
    return {Class.CITIZEN: "anyone", Class.LEGEND: "a Legend"}.get(rank, f"a {words.rank(rank)} or better")
