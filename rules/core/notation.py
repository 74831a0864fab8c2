"""Dice as players write them, such as `2d6 × $100` or `5d6<=3`, read into a tree to roll or to work out."""

import operator
import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate
from typing import Literal, NamedTuple

from lark import Lark, Token, Transformer, v_args
from lark.exceptions import UnexpectedCharacters, UnexpectedToken
from msgspec import Struct
from msgspec.structs import replace

from rules.core.dice import halved
from rules.core.dice_spellings import plainly
from rules.core.errors import Ambiguous, Unreadable

MOST_DICE = 1000
MOST_SIDES = 1000
_MOST_CHARACTERS = 200
_MOST_BRACKETS = 20

_GRAMMAR = r"""
    ?start: test
    ?test: sum | sum COMPARE sum [REROLL] -> compare | sum AT_LEAST [BONUS] [REROLL] -> at_least
    ?sum: product | sum (PLUS | MINUS) product -> operation
    ?product: signed | product (TIMES | OVER) signed -> operation
    ?signed: atom | (PLUS | MINUS) signed -> sign
    ?atom: number | group | pool
    pool: [number | group | HALF] "d" SIDES [OWN_REROLL] [BANG] [KEEP]
    group: "(" test ")"
    number: NUMBER

    HALF.2: /(½|1 *\/ *2|0?\.5)(?= *d)/
    NUMBER: /(\$ *)?([0-9]{1,3}(,[0-9]{3})+(?![0-9])|[0-9]+)/
    SIDES: /[0-9]+|%/
    KEEP.2: /(k[hl]?|d[hl]) *[0-9]*/
    COMPARE: /<=|>=|==?|<|>|vs\.?|against/
    AT_LEAST.3: /t *[0-9]+\+?|[0-9]+ *\+{1,3}|>= *[0-9]+ *\+(?= *($|r|\)))/
    BONUS: /[-+] *[0-9]+/
    OWN_REROLL.2: /r(<=?|>=?)? *[0-9]+/
    REROLL: /r(f|(<=?|>=?)? *[0-9]+)/
    BANG: /!|e[0-9]+/
    PLUS: "+"
    MINUS: "-"
    TIMES: /[*x]/
    OVER: "/"
    %ignore /[ "]/
"""
_EXAMPLES = "Write dice like 2d6+1, 10d6 4+, 2d6r1, 2d6 vs 4 or 4d6kh3, with any note after a #."


class Ungrammatical(Unreadable):
    """The text is not dice as it stands, though its beginning may be."""


def _divided(number: int, by: int) -> int:
    if by == 0:
        raise Unreadable("That divides by zero. Change what comes after the /.")
    return number // by


OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divided,
    "<=": lambda a, b: int(a <= b),
    ">=": lambda a, b: int(a >= b),
    "<": lambda a, b: int(a < b),
    ">": lambda a, b: int(a > b),
    "=": lambda a, b: int(a == b),
}


class Pool(Struct, frozen=True):
    """Like dice rolled together. They are added up, or with a `test` those that meet it are counted."""

    count: int
    sides: int
    reading: Literal["plain", "half", "d66"] = "plain"
    explodes_from: int | None = None
    """The lowest face that adds another die."""
    keep: int | None = None
    keeps_lowest: bool = False
    test: tuple[str, int] | None = None
    rerolls: frozenset[int] = frozenset()
    """The faces that are rolled again, once."""

    @property
    def dice(self) -> int:
        return 2 * self.count if self.reading == "d66" else self.count

    @property
    def values(self) -> list[int]:
        """List what one die can be read as, each as likely as the next, lowest first."""
        faces = range(1, self.sides + 1)
        if self.reading == "d66":
            return [10 * tens + units for tens in faces for units in faces]
        return [halved(face) for face in faces] if self.reading == "half" else list(faces)

    def explodes(self, face: int) -> bool:
        return self.explodes_from is not None and face >= self.explodes_from

    def score(self, value: int) -> int:
        """Return what a kept die adds to the total."""
        return OPERATORS[self.test[0]](value, self.test[1]) if self.test else value


class Operation(Struct, frozen=True):
    sign: str
    left: "Node"
    right: "Node"


class _Bracketed(Struct, frozen=True):
    """Marks brackets while parsing, since `(2d6)>=7` tests a total where `2d6>=4` counts dice."""

    inside: "Node"


Node = int | Pool | Operation


class Expression(NamedTuple):
    text: str
    """The expression as it was typed, without the note."""
    note: str
    root: Node

    def plus(self, modifier: int) -> "Expression":
        if not modifier:
            return self
        return Expression(f"({self.text}){modifier:+}", self.note, Operation("+", self.root, modifier))


def pools(node: Node) -> Iterator[Pool]:
    """Yield an expression's pools in the order that they are rolled."""
    if isinstance(node, Pool):
        yield node
    elif isinstance(node, Operation):
        yield from pools(node.left)
        yield from pools(node.right)


def _bare(node: Node | _Bracketed) -> Node:
    return node.inside if isinstance(node, _Bracketed) else node


def _operation(sign: str, left: Node | _Bracketed, right: Node | _Bracketed) -> Node:
    left, right = _bare(left), _bare(right)
    if isinstance(left, int) and isinstance(right, int):
        return OPERATORS[sign](left, right)
    if sign == "/" and right == 0:
        _divided(1, 0)
    return Operation(sign, left, right)


def _count(written: Node | _Bracketed | None) -> int:
    count = 1 if written is None else _bare(written)
    if not isinstance(count, int):
        raise Unreadable("The number of dice cannot itself be rolled. Roll it first, then use the result.")
    if count < 0:
        raise Unreadable("The number of dice cannot be negative.")
    return count


def _keeping(pool: Pool, written: str) -> Pool:
    how, number = written.rstrip("0123456789 "), int(written.lstrip("khld ") or 1)
    if number > pool.count:
        raise Unreadable(f"“{written[:20]}” needs more dice than the {pool.count:,} rolled.")
    if pool.explodes_from:
        raise Unreadable("Dice can explode (!) or be kept and dropped, but not both.")
    return replace(pool, keep=pool.count - number if how[0] == "d" else number, keeps_lowest=how in ("kl", "dh"))


def _exploding(pool: Pool, written: str) -> Pool:
    lowest = pool.sides if written == "!" else int(written[1:])
    if pool.sides == 1 or pool.reading != "plain":
        raise Unreadable("Only ordinary dice with two or more sides can explode (!).")
    if not 2 <= lowest <= pool.sides:
        raise Unreadable(f"A d{pool.sides} can explode from 2 up to {pool.sides}, and not from {lowest}.")
    return replace(pool, explodes_from=lowest)


def _rerolling(node: Node, written: str | None) -> Node:
    if written is None:
        return node
    if not isinstance(node, Pool) or node.reading != "plain" or node.explodes_from:
        raise Unreadable("Only single, ordinary dice that do not explode can be rerolled, as in 2d6r1 or 10d6 4+ r1.")
    if written == "rf":
        faces = {face for face in node.values if not node.score(face)}
    else:
        sign, number = written.strip("r0123456789 ") or "=", int(written.lstrip("r<>= "))
        if not (faces := {face for face in node.values if OPERATORS[sign](face, number)}):
            raise Unreadable(f"“{written[:20]}” rerolls nothing, since no face of a d{node.sides} fits it.")
    return replace(node, rerolls=node.rerolls | faces)


def _pool_and_bonus(node: Node | _Bracketed) -> tuple[Pool | None, int]:
    """Take apart dice that stand alone, or with a number added or taken away."""
    if isinstance(node, Operation) and node.sign in "+-" and isinstance(node.left, Pool):
        return (node.left, OPERATORS[node.sign](0, node.right)) if isinstance(node.right, int) else (None, 0)
    return node if isinstance(node, Pool) else None, 0


@v_args(inline=True)
class _Builder(Transformer[Token, Node]):
    def number(self, digits: Token) -> int:
        return int(re.sub("[$, ]", "", digits))

    def group(self, inside: Node | _Bracketed) -> _Bracketed:
        return _Bracketed(_bare(inside))

    def sign(self, sign: Token, node: Node | _Bracketed) -> Node | _Bracketed:
        return _operation("-", 0, node) if sign == "-" else node

    def operation(self, left: Node | _Bracketed, sign: Token, right: Node | _Bracketed) -> Node:
        return _operation(sign.replace("x", "*"), left, right)

    def pool(self, count: Token | int | _Bracketed | None, size: Token, *marks: Token | None) -> Node:
        reroll, bang, keep = marks
        sides = 100 if size == "%" else int(size)
        if not 1 <= sides <= MOST_SIDES:
            raise Unreadable(f"A die needs at least 1 side, and can have at most {MOST_SIDES:,} sides.")
        if isinstance(count, Token):
            pool = Pool(1, sides, "half")
        else:
            pool = Pool(_count(count), 6, "d66") if sides == 66 else Pool(_count(count), sides)
        check_dice(pool.count)
        pool = _exploding(pool, bang) if bang else pool
        return _rerolling(_keeping(pool, str(keep)) if keep else pool, reroll)

    def at_least(self, left: Node | _Bracketed, word: Token, later: Token | None, reroll: Token | None) -> Node:
        """Count the dice that reach a number, with any bonus on each. A number too high for one die is a total's."""
        number = int(word.strip("t>=+ "))
        target = number - int((later or "0").replace(" ", ""))
        pool, bonus = _pool_and_bonus(left)
        if pool and not pool.test and (pool.count == 1 or number <= pool.values[-1]):
            return _rerolling(replace(pool, test=(">=", target - bonus)), reroll)
        return _rerolling(_operation(">=", left, target), reroll)

    def compare(self, left: Node | _Bracketed, word: Token, right: Node | _Bracketed, reroll: Token | None) -> Node:
        passing, target = word[0].isalpha(), _bare(right)
        sign = "<=" if passing else word.replace("==", "=")
        if isinstance(left, Pool) and isinstance(target, int):
            if not passing and left.count > 1 and target > left.values[-1]:
                raise Ambiguous(
                    f"That counts single dice, and none can show more than {left.values[-1]}. "
                    f"To test their total, put the dice in brackets, as in (2d6){sign}7."
                )
            return _rerolling(replace(left, test=(sign, target)), reroll)
        if passing:
            raise Ambiguous(
                "“vs” counts the dice at or under a number, as in 2d6 vs 4. To test a total use >= or <=, "
                "as in 1d6+4 >= 8."
            )
        return _rerolling(_operation(sign, left, right), reroll)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Builder())


def _check_brackets(text: str) -> None:
    depths = list(accumulate(((c == "(") - (c == ")") for c in text), initial=0))
    if max(depths) > _MOST_BRACKETS:
        raise Unreadable(f"The brackets are nested too deep. The limit is {_MOST_BRACKETS}.")
    if min(depths) < 0 or depths[-1]:
        raise Ungrammatical("The brackets do not match: each ( needs its ).")


def _tree(text: str) -> Node:
    _check_brackets(text)
    try:
        return _bare(_parser().parse(text))  # type: ignore[arg-type]
    except (UnexpectedCharacters, UnexpectedToken) as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            wanted = "the number of sides" if text.endswith("d") else "a number or dice"
            raise Ungrammatical(f"The roll ends too soon: {wanted} must follow “{text[-20:]}”.") from None
        rest = text[error.pos_in_stream :]
        if re.match(r"[.,]\d", rest):
            raise Ungrammatical("Use whole numbers, such as ×3/2 for one and a half times.") from None
        raise Ungrammatical(f"I can't read the roll from “{rest[:20]}” on. {_EXAMPLES}") from None


def check_length(written: str) -> None:
    if len(written) > _MOST_CHARACTERS:
        raise Unreadable(f"That is too long: {len(written):,} characters, and the limit is {_MOST_CHARACTERS}.")


def check_dice(count: int) -> None:
    if count > MOST_DICE:
        raise Unreadable(f"That is too many dice. The limit is {MOST_DICE:,}.")


def parse(written: str) -> Expression:
    """Read one expression, refusing one that is past a limit before any die is rolled."""
    check_length(written)
    text, _, note = " ".join(written.split()).partition("#")
    if not text.strip():
        raise Unreadable(f"There are no dice to roll. {_EXAMPLES}")
    root = _tree(plainly(text))
    check_dice(sum(pool.dice for pool in pools(root)))
    return Expression(text.strip(), note.strip(), root)
