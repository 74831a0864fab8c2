"""Works out which order somebody typed. A guess is never played: what is unclear is sent back."""

import re
from collections.abc import Container, Mapping

from rapidfuzz import fuzz, process, utils

from rules.core.errors import Ambiguous, Unreadable
from views.presenter import Label
from views.render import MOST_ITEMS
from views.text import listed

_SQUARE = re.compile(r"\b[a-x] ?\d{1,2}\b", re.IGNORECASE)
_FILLER = {"the", "a", "an", "at", "to", "for", "on", "please"}
_NEAR_ENOUGH = 75


def offers(typed: str, labels: Mapping[str, Label]) -> list[tuple[str, str]]:
    """Return the label and key of each order for an autocomplete, the likeliest first."""
    return [(" · ".join(filter(None, labels[key])), key) for key in _likeliest_keys(typed, labels)]


def _likeliest_keys(typed: str, labels: Mapping[str, Label]) -> list[str]:
    if not typed.strip():
        return list(labels)[:MOST_ITEMS]
    texts = {key: label.text for key, label in labels.items()}
    return [key for _, _, key in process.extract(typed, texts, processor=utils.default_process, limit=MOST_ITEMS)]


def read_order(
    typed: str, square: str | None, labels: Mapping[str, Label], on_squares: Container[str]
) -> tuple[str, str | None]:
    """Return the key of the order that was typed, and its square if it has one. Raises a `Refusal` if unclear."""
    if typed.strip() in labels:
        return typed.strip(), square
    keys = _matching(typed, labels)
    if not keys and not square and (found := _SQUARE.search(typed)):
        square, typed = found[0], _SQUARE.sub(" ", typed)
        keys = _matching(typed, labels)
    if square:
        placed = [key for key in labels if key in on_squares]
        is_move = _words(typed) <= {"go", "move", "walk"}
        keys = [key for key in keys if key in on_squares] or (placed if is_move else [])
    if len(keys) == 1:
        return keys[0], square
    if keys:
        raise Ambiguous(f"That could be {listed((f'“{labels[key].text}”' for key in keys[:6]), 'or')}. Say which.")
    nearest = listed((f"“{labels[key].text}”" for key in _likeliest_keys(typed, labels)[:3]), "or")
    raise Unreadable(f"That is not an order that you can give now. Try {nearest}, or pick from the list.")


def _words(text: str) -> set[str]:
    return set(utils.default_process(text).split()) - _FILLER


def _matching(typed: str, labels: Mapping[str, Label]) -> list[str]:
    wanted, words = _words(typed), {key: _words(label.text) for key, label in labels.items()}
    if not wanted:
        return []
    return (
        [key for key in labels if wanted in (words[key], _words(" ".join(labels[key])))]
        or [key for key in labels if wanted <= words[key]]
        or [key for key in labels if all(_is_among(word, words[key]) for word in wanted)]
    )


def _is_among(word: str, words: set[str]) -> bool:
    """Look for a word, forgiving a slip in its spelling but none in a number or a square."""
    return word in words or (word.isalpha() and any(fuzz.ratio(word, other) >= _NEAR_ENOUGH for other in words))
