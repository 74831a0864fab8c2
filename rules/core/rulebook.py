"""The rulebook as data: one copy, read by play, look-up, odds and house rules alike.

Each package of `rules` has a `rulebook.toml`. Code reaches its numbers through typed handles, which
read whichever rulebook is in force, so a game keeps the values that it started with.
"""

import hashlib
import pkgutil
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property
from importlib import import_module, resources
from typing import Any, ClassVar, Generic, Literal, TypeVar

import msgspec
from msgspec import Struct

from rules.core.errors import Unreadable
from rules.core.maps import Map

T = TypeVar("T")


class PrintedTable(Struct, forbid_unknown_fields=True):
    """A table as written. Rows are keyed `2`, `3-4` or `3+`."""

    roll: str
    """`1d6`, `2d6`, `d66`, `½d6` and the like; `pass 2d6` against a number; or `successes` in a pool."""
    rows: dict[str, Any]
    against: str = ""
    """What the number is, for a table that passes dice or counts a pool: `Rep`, `notoriety`."""
    title: str = ""
    then: dict[str, str] = {}
    """For a result that leads on, the id of the table or the rule that comes next."""
    pool: str = ""
    """The name of the rule's value that says how many dice to pass, if house rules can change that."""


class Rule(Struct, forbid_unknown_fields=True):
    """A rule in our own words. Its `table` has the rule's id; one of its `tables` has `id.name`."""

    title: str
    grade: Literal["printed", "house"]
    text: str
    ruling: str = ""
    values: dict[str, Any] = {}
    table: PrintedTable | None = None
    tables: dict[str, PrintedTable] = {}
    columns: bool = False
    """Whether its tables are the columns of one, so that a single roll is read across them."""
    apart: list[str] = []
    """The names of those `tables` that are for an occasion of their own, and are rolled only when asked for."""


@cache
def printed_rules() -> dict[str, Rule]:
    """Return every rule of every game, by id."""
    import rules

    found: dict[str, Rule] = {}
    for package in pkgutil.iter_modules(rules.__path__):
        page = resources.files(rules) / package.name / "rulebook.toml"
        if package.ispkg and page.is_file():
            chapter = msgspec.convert(tomllib.loads(page.read_text("utf-8")), dict[str, Rule])
            found |= {f"{package.name}.{name}": rule for name, rule in chapter.items()}
    return found


@cache
def printed_tables() -> dict[str, PrintedTable]:
    """Return every table of every game, by id."""
    found = {}
    for rule_id, rule in printed_rules().items():
        if rule.table:
            found[rule_id] = rule.table
        found |= {f"{rule_id}.{name}": table for name, table in rule.tables.items()}
    return found


@cache
def chapters() -> list[str]:
    """List the packages that have rules, each the first part of their ids."""
    return sorted({rule_id.split(".")[0] for rule_id in printed_rules()})


def rule_of(table_id: str) -> str:
    return ".".join(table_id.split(".")[:2])


def tables_of(rule_id: str) -> list[str]:
    """List the ids of a rule's tables, its own first."""
    return [table_id for table_id in printed_tables() if rule_of(table_id) == rule_id]


class Kept(Struct, frozen=True, omit_defaults=True):
    """The scenario and the maps that a game began with."""

    name: str
    scenario: str
    """The scenario as JSON, since each game has its own type of scenario."""
    maps: tuple[Map, ...]
    chosen_map: str = ""
    """The name of the one among them that the players asked for, if they did."""


class _Saved(Struct, omit_defaults=True):
    values: dict[str, dict[str, Any]]
    rows: dict[str, dict[str, Any]]
    kept: Kept | None = None


class Rulebook:
    """One full set of numbers: the standard ones, with any changes laid over them.

    Values are replaced key by key and tables whole, so that a rulebook saved before a rule
    existed takes the standard numbers for it. A game's own rulebook also holds its scenario and maps.
    """

    def __init__(
        self,
        values: Mapping[str, Mapping[str, Any]] | None = None,
        rows: Mapping[str, Mapping[str, Any]] | None = None,
        kept: Kept | None = None,
    ) -> None:
        self.kept = kept
        self.values = {
            rule_id: laid_over(rule.values, (values or {}).get(rule_id, {}))
            for rule_id, rule in printed_rules().items()
            if rule.values
        }
        self.rows = {name: dict((rows or {}).get(name, table.rows)) for name, table in printed_tables().items()}
        self._read: dict[Handle[Any], Any] = {}

    @classmethod
    def load(cls, saved: bytes | str) -> "Rulebook":
        found = msgspec.json.decode(saved, type=_Saved)
        return cls(found.values, found.rows, found.kept)

    @cached_property
    def saved(self) -> bytes:
        return msgspec.json.encode(_Saved(self.values, self.rows, self.kept))

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.saved).hexdigest()[:32]

    @property
    def has_been_read(self) -> bool:
        return bool(self._read)

    def validate(self) -> None:
        """Refuse, naming the place, any value or table that a game could not play with."""
        # In force, so that a schema's `__post_init__` can check itself against another rule.
        with self.in_force():
            for handle in handles():
                handle.read(self)

    @contextmanager
    def in_force(self) -> Iterator[None]:
        token = _in_force.set(self)
        try:
            yield
        finally:
            _in_force.reset(token)


class HouseRules(Rulebook):
    """Saves only what is not standard, so that under a later release the rest takes that release's numbers."""

    @cached_property
    def saved(self) -> bytes:
        standard = standard_rulebook()
        rows = {name: table for name, table in self.rows.items() if table != standard.rows[name]}
        return msgspec.json.encode(_Saved(_changed(standard.values, self.values), rows))


def laid_over(standard: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    laid = dict(standard)
    for key, value in changes.items():
        nested = isinstance(value, dict) and isinstance(standard.get(key), dict)
        laid[key] = laid_over(standard[key], value) if nested else value
    return laid


def _changed(standard: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: _changed(standard[key], value) if isinstance(value, dict) and key in standard else value
        for key, value in values.items()
        if value != standard.get(key)
    }


_in_force: ContextVar[Rulebook | None] = ContextVar("rulebook", default=None)


@cache
def standard_rulebook() -> Rulebook:
    return Rulebook()


def current_rulebook() -> Rulebook:
    return _in_force.get() or standard_rulebook()


class Handle(Generic[T]):
    """A typed way to one part of whichever rulebook is in force."""

    declared: ClassVar[list["Handle[Any]"]] = []

    def __init__(self, id: str, schema: Any) -> None:
        self.id = id
        self.schema = schema
        Handle.declared.append(self)

    def read(self, rulebook: Rulebook) -> T:
        try:
            found: T = rulebook._read[self]
        except KeyError:
            found = rulebook._read[self] = self._convert(rulebook)
        return found

    def _convert(self, rulebook: Rulebook) -> T:
        raise NotImplementedError


class Values(Handle[T]):
    """A rule's numbers and switches: `MOVE = Values("reaction.move", Move)`, then `MOVE().normal`.

    Bound each number in its type (`Annotated[int, Meta(ge=1, le=48)]`), since a GM can change it.
    """

    def __init__(self, id: str, schema: type[T]) -> None:
        super().__init__(id, schema)

    def __call__(self) -> T:
        return self.read(current_rulebook())

    def _convert(self, rulebook: Rulebook) -> T:
        # A group that the standard rule lacks is a GM's own gear, which `rules.core.gear` reads.
        standard, given = printed_rules()[self.id].values, rulebook.values[self.id]
        ours = {key: value for key, value in given.items() if key in standard or not isinstance(value, dict)}
        try:
            values: T = msgspec.convert(ours, self.schema)
        except msgspec.ValidationError as error:
            raise Unreadable(f"{self.id}: {in_plain_words(error)}") from None
        return values


def in_plain_words(error: msgspec.ValidationError) -> str:
    """Reword msgspec's complaint about a value, and spell out the path to that value."""
    complaint, _, path = str(error).partition(" - at `$")
    complaint = re.sub(r"Object missing required field `(.*)`", r"\1 is missing", complaint)
    place = path.replace("[...]", "").strip("`.")
    return f"{complaint.rstrip('.')} (in {place})." if place else f"{complaint.rstrip('.')}."


def handles() -> list[Handle[Any]]:
    """List every game's handles, which are declared as its package is imported."""
    for chapter in chapters():
        import_module(f"rules.{chapter}")
    return Handle.declared
