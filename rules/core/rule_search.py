"""Finds a rule from a few words, however they are spelled."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.core.errors import Ambiguous, Unreadable
from rules.core.house_rules import flattened
from rules.core.rulebook import printed_rules, printed_tables, rule_of, tables_of

_FILLER = frozenset("a an and are can do does for how i in is it of on rule rules the to what when work works".split())  # noqa: SIM905
_LINE_OF_SIGHT = re.compile(r"\b(?:lines? of sight|los)\b", re.IGNORECASE)
"""What most players call it, and the rulebooks never do."""
_NAME, _GAME, _BODY = 1.0, 0.5, 0.4
_LEAST_LIKENESS = 0.7
_CLEAR_LEAD = 1.15


class Match(NamedTuple):
    id: str
    score: float


def _words(text: str) -> list[str]:
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", text.casefold()))
    return [word for word in words if word not in _FILLER] or words


def _weights(id: str) -> dict[str, float]:
    rule, (game, _, name) = printed_rules()[rule_of(id)], id.partition(".")
    is_rule = id == rule_of(id)
    tables = [printed_tables()[table_id] for table_id in (tables_of(id) if is_rule else [id])]
    body = [rule.text, rule.ruling, *flattened(rule.values), *rule.tables] if is_rule else []
    body += [f"{table.title} {cell}" for table in tables for cell in flattened(table.rows).values()]
    weights = dict.fromkeys(_words(" ".join(body)), _BODY) | {game: _GAME}
    table_title = printed_tables()[id].title if id in printed_tables() else ""
    for title in filter(None, [name, table_title, rule.title if is_rule else f"{rule.title} {table_title}"]):
        # Of two titles that hold a word, the shorter is more about it. "G-Man" is also typed "gman".
        words = _words(title)
        for word in [*words, *_words(title.replace("-", "")), "".join(words)]:
            weights[word] = max(weights.get(word, 0), _NAME + 0.4 / len(words))
    return weights


@cache
def _index() -> dict[str, dict[str, float]]:
    """Map each word to how much it says about each rule or table that has it."""
    index: dict[str, dict[str, float]] = defaultdict(dict)
    for id in printed_rules() | printed_tables():
        for word, weight in _weights(id).items():
            index[word][id] = weight
    return dict(index)


def _similar_words(typed: str) -> dict[str, float]:
    close = process.extract(
        typed, list(_index()), scorer=OSA.normalized_similarity, score_cutoff=_LEAST_LIKENESS, limit=20
    )
    alike = {word: likeness for word, likeness, _ in close}
    for word in _index():
        if word.startswith(typed) or (len(word) > 3 and typed.startswith(word) and len(typed) - len(word) < 5):
            alike[word] = max(alike.get(word, 0), 0.8)
    return alike


def search(query: str, among: Collection[str]) -> list[Match]:
    """List the ids that match, best first. A phone may send a suggestion's whole label, `id · title`."""
    scores: dict[str, float] = defaultdict(float)
    hits: Counter[str] = Counter()
    for typed in dict.fromkeys(_words(_LINE_OF_SIGHT.sub("sight cover", query[:100]))):
        best: dict[str, float] = defaultdict(float)
        for word, likeness in _similar_words(typed).items():
            for id, weight in _index()[word].items():
                best[id] = max(best[id], likeness**2 * weight)
        # A word that few rules have says more.
        rarity = 1 + 1 / math.sqrt(len({rule_of(id) for id in best}) or 1)
        for id, score in best.items():
            scores[id] += score * rarity
        hits.update(best.keys())
    # A rule that has all the words beats one that has a few in its title.
    most = max(hits.values(), default=1)
    scores = {id: score * (hits[id] / most) ** 1.5 for id, score in scores.items()}
    exact = query.partition(" · ")[0].strip().casefold()
    matches = [
        Match(id, scores[id] + 100 * (_name_match(id, exact) or _table_match(id, exact)))
        for id in among
        if id in scores
    ]
    return sorted(matches, key=lambda match: (-match.score, match.id.count(".")))


def _name_match(id: str, query: str) -> int:
    if id == query:
        return 3
    if id not in printed_rules():
        return 0
    return 2 if query.replace(" ", "-") == id.partition(".")[2] else int(query == printed_rules()[id].title.casefold())


def _table_match(id: str, query: str) -> float:
    """Favour a table whose name of several words is in the query, since the filler in "In Sight" is part of it."""
    title = printed_tables()[id].title if id in printed_tables() else ""
    name, typed = (re.findall(r"[^\W_]+", text.casefold()) for text in (re.split("[:,]", title)[0], query))
    if len(name) < 2 or f" {' '.join(name)} " not in f" {' '.join(typed)} ":
        return 0
    return 0.8 * len(name) / len(typed)


def best_matches(query: str, among: Collection[str]) -> list[Match]:
    if not (matches := search(query, among)):
        raise Unreadable(f"No rule matches “{query[:40]}”. Try another word, or pick from the list as you type.")
    return matches


def the_one(query: str, among: Collection[str]) -> str:
    """Return the id that is clearly meant, for a command that acts on it."""
    first, *rest = best_matches(query, among)
    rivals = [m.id for m in rest if m.score * _CLEAR_LEAD > first.score and rule_of(m.id) != first.id]
    if rivals:
        raise Ambiguous(f"“{query[:40]}” could mean {' or '.join([first.id, *rivals[:4]])}. Pick one from the list.")
    return first.id


def table_meant(query: str) -> str:
    """Find the table or rule that is meant. Among rules that match equally well, prefer one with a table."""
    ids = printed_rules() | printed_tables()
    first, *rest = best_matches(query, ids)
    close = [first, *(match for match in rest if match.score * _CLEAR_LEAD > first.score)]
    return the_one(query, [match.id for match in close if tables_of(rule_of(match.id))] or ids)
