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
from rules.core.errors import Ambiguous, Unreadable

MOST_DICE = 1000
MOST_SIDES = 1000
_MOST_CHARACTERS = 200
_MOST_BRACKETS = 20

_GRAMMAR = r"""
    ?start: test
    ?test: sum | sum COMPARE sum -> compare
    ?sum: product | sum (PLUS | MINUS) product -> operation
    ?product: signed | product (TIMES | OVER) signed -> operation
    ?signed: atom | (PLUS | MINUS) signed -> sign
    ?atom: number | group | pool
    pool: [number | group | HALF] "d" SIDES [BANG] [KEEP]
    group: "(" test ")"
    number: NUMBER

    HALF.2: /(½|1 *\/ *2|0?\.5)(?= *d)/
    NUMBER: /(\$ *)?([0-9]{1,3}(,[0-9]{3})+(?![0-9])|[0-9]+)/
    SIDES: /[0-9]+|%/
    KEEP.2: /(k[hl]?|d[hl]) *[0-9]*/
    COMPARE: /<=|>=|==?|<|>|vs\.?|against/
    BANG: "!"
    PLUS: "+"
    MINUS: "-"
    TIMES: /[*x]/
    OVER: "/"
    %ignore /[ "]/
"""
_SPELLINGS = str.maketrans(
    {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("−–—", "-")
    | dict.fromkeys("×✕✖·", "*")
    | dict.fromkeys("÷\u2044", "/")
    | dict.fromkeys("“”″", '"')
    | dict.fromkeys("`\u200b\ufe0f", "")
    | {"≤": "<=", "≥": ">=", "[": "(", "]": ")"}
)
_EXAMPLES = "Write dice like 2d6+1, ½d6, 2d6 vs 4 or 4d6kh3, with any note after a #."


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
    explodes: bool = False
    keep: int | None = None
    keeps_lowest: bool = False
    test: tuple[str, int] | None = None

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
    if pool.explodes:
        raise Unreadable("Dice can explode (!) or be kept and dropped, but not both.")
    return replace(pool, keep=pool.count - number if how[0] == "d" else number, keeps_lowest=how in ("kl", "dh"))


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

    def pool(self, count: Token | int | _Bracketed | None, size: Token, bang: Token | None, keep: Token | None) -> Pool:
        sides = 100 if size == "%" else int(size)
        if not 1 <= sides <= MOST_SIDES:
            raise Unreadable(f"A die needs at least 1 side, and can have at most {MOST_SIDES:,} sides.")
        if isinstance(count, Token):
            pool = Pool(1, sides, "half")
        else:
            pool = Pool(_count(count), 6, "d66") if sides == 66 else Pool(_count(count), sides)
        if pool.count > MOST_DICE:
            raise Unreadable(f"That is too many dice. The limit is {MOST_DICE:,}.")
        if bang and (sides == 1 or pool.reading != "plain"):
            raise Unreadable("Only ordinary dice with two or more sides can explode (!).")
        pool = replace(pool, explodes=bool(bang))
        return _keeping(pool, str(keep)) if keep else pool

    def compare(self, left: Node | _Bracketed, word: Token, right: Node | _Bracketed) -> Node:
        passing, target = word[0].isalpha(), _bare(right)
        sign = "<=" if passing else word.replace("==", "=")
        if isinstance(left, Pool) and isinstance(target, int):
            if not passing and left.count > 1 and target > left.values[-1]:
                raise Ambiguous(
                    f"That counts single dice, and none can show more than {left.values[-1]}. "
                    f"To test their total, put the dice in brackets, as in (2d6){sign}7."
                )
            return replace(left, test=(sign, target))
        if passing:
            raise Ambiguous(
                "“vs” counts the dice at or under a number, as in 2d6 vs 4. To test a total use >= or <=, "
                "as in 1d6+4 >= 8."
            )
        return _operation(sign, left, right)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Builder())


def _check_brackets(text: str) -> None:
    depths = list(accumulate(((c == "(") - (c == ")") for c in text), initial=0))
    if max(depths) > _MOST_BRACKETS:
        raise Unreadable(f"The brackets are nested too deep. The limit is {_MOST_BRACKETS}.")
    if min(depths) < 0 or depths[-1]:
        raise Unreadable("The brackets do not match: each ( needs its ).")


def _tree(text: str) -> Node:
    _check_brackets(text)
    try:
        return _bare(_parser().parse(text))  # type: ignore[arg-type]
    except (UnexpectedCharacters, UnexpectedToken) as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            wanted = "the number of sides" if text.endswith("d") else "a number or dice"
            raise Unreadable(f"The roll ends too soon: {wanted} must follow “{text[-20:]}”.") from None
        rest = text[error.pos_in_stream :]
        if re.match(r"[.,]\d", rest):
            raise Unreadable("Use whole numbers, such as ×3/2 for one and a half times.") from None
        raise Unreadable(f"I can't read the roll from “{rest[:20]}” on. {_EXAMPLES}") from None


def parse(written: str) -> Expression:
    """Read an expression, refusing one that is past a limit before any die is rolled."""
    if len(written) > _MOST_CHARACTERS:
        raise Unreadable(f"That is too long: {len(written):,} characters, and the limit is {_MOST_CHARACTERS}.")
    text, _, note = " ".join(written.split()).partition("#")
    if not text.strip():
        raise Unreadable(f"There are no dice to roll. {_EXAMPLES}")
    root = _tree(text.translate(_SPELLINGS).lower().strip().removesuffix("."))
    if sum(pool.dice for pool in pools(root)) > MOST_DICE:
        raise Unreadable(f"That is too many dice. The limit is {MOST_DICE:,}.")
    return Expression(text.strip(), note.strip(), root)
