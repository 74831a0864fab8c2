"""The weapons and vehicles that house rules add. Each is stored beside ours, among the values of their rule."""

import re
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import Any, Self, TypeVar

import msgspec

from rules.core.errors import Ambiguous, Unreadable
from rules.core.rulebook import Handle, Rulebook, current_rulebook, handles, in_plain_words, printed_rules
from rules.core.schemas import did_you_mean, fit, known_key, parts, same_word, schema_of

T = TypeVar("T")
_Entries = dict[str, dict[str, Any]]

MOST_NEW = 10
"""How many each rule can be given. With ours, they must fit in a drop-down."""
LONGEST_GEAR_NAME = 24
"""Two names must fit in an order's key."""
_NAME = re.compile(rf"(?=.*[^\W_])[\w .&'’-]{{1,{LONGEST_GEAR_NAME}}}")


class GearName(StrEnum):
    """A base for lists of our gear that also take the name of a GM's, so that a sheet opens even once it is removed."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not (isinstance(value, str) and _NAME.fullmatch(value)):
            return None
        member = str.__new__(cls, value)
        member._name_ = member._value_ = value
        return member

    @classmethod
    def added(cls) -> list[Self]:
        """List those that the house rules in force add."""
        raise NotImplementedError


def _groups_among(values: Mapping[str, Any]) -> _Entries:
    return {name: value for name, value in values.items() if isinstance(value, dict)}


class NewGear(Handle[dict[str, T]]):
    """What house rules have added to one rule, by name: `NEW_GUNS = NewGear("gangsters.weapons", Weapon, ...)`.

    `within` is the value that holds our gear, if that is not the rule itself. `models` gives the numbers that a
    GM's `like` copies from each of ours, `spell` turns a name into its id, and `taken` are names with another meaning.
    """

    def __init__(
        self,
        id: str,
        schema: type[T],
        noun: str,
        *,
        example: Mapping[str, Mapping[str, Any]],
        within: str = "",
        models: Callable[[Mapping[str, Any]], _Entries] = _groups_among,
        spell: Callable[[str], str] = str,
        taken: Iterable[str] = (),
    ) -> None:
        super().__init__(id, schema)
        self.noun, self.example, self.within = noun, example, within
        self._models, self._spell, self._taken = models, spell, list(taken)

    def __call__(self) -> dict[str, T]:
        return self.read(current_rulebook())

    def holder(self, values: Mapping[str, Any]) -> Any:
        """Return the part of the rule's values where its gear is."""
        return values[self.within] if self.within else values

    @property
    def _ours(self) -> list[str]:
        return list(self.holder(printed_rules()[self.id].values))

    def entries(self, values: Mapping[str, Any]) -> _Entries:
        """Pick the additions out of the rule's values."""
        ours = self._ours
        return {name: entry for name, entry in _groups_among(self.holder(values)).items() if name not in ours}

    def _convert(self, rulebook: Rulebook) -> dict[str, T]:
        found = {}
        for name, entry in self.entries(rulebook.values[self.id]).items():
            try:
                found[name] = msgspec.convert(entry, self.schema)
            except msgspec.ValidationError as error:
                raise Unreadable(f"{self.id}, {name}: {in_plain_words(error)}") from None
        if len(found) > MOST_NEW:
            raise Unreadable(f"{self.id} can have {MOST_NEW} new {self.noun}s, and that makes {len(found)}.")
        return found

    def split(self, given: dict[str, Any]) -> tuple[dict[str, Any], _Entries]:
        """Part the values in a GM's file into his changes to ours, and his own gear."""
        key = same_word(self.within, given) if self.within else None
        holder = given.get(key or "") if self.within else given
        if not isinstance(holder, dict):
            return given, {}
        own = {name: entry for name, entry in _groups_among(holder).items() if not same_word(name, self._ours)}
        rest = {name: value for name, value in holder.items() if name not in own}
        return given | {key: rest} if key else rest, own

    def with_entries(self, values: Mapping[str, Any], given: _Entries) -> dict[str, Any]:
        """Return the rule's values with a GM's gear added, changed or removed. Raises a `Refusal`."""
        if len(given) > 2 * MOST_NEW:
            raise Unreadable(f"{self.id} can have {MOST_NEW} new {self.noun}s, and the file has {len(given):,}.")
        holder, seen = dict(self.holder(values)), set()
        for typed, entry in given.items():
            name = self._name_of(typed, holder)
            if name in seen:
                raise Ambiguous(f"{self.id}: {name} is given twice.")
            seen.add(name)
            if (read := self._read_entry(name, entry, holder)) is None:
                del holder[name]
            else:
                holder[name] = read
        return {**values, self.within: holder} if self.within else holder

    def _name_of(self, typed: str, holder: Mapping[str, Any]) -> str:
        if not _NAME.fullmatch(name := " ".join(typed.split())):
            raise Unreadable(
                f"{self.id}: “{typed[:40]}” won't do as a name. It can have up to {LONGEST_GEAR_NAME} letters, "
                "digits, spaces and the marks . & ' -"
            )
        name = self._spell(name)
        if same_word(name, [*self._ours, *self._models(self.holder(printed_rules()[self.id].values)), *self._taken]):
            raise Unreadable(f"{self.id}: the rules have a “{name}” already. Give your {self.noun} another name.")
        return same_word(name, holder) or name

    def _read_entry(self, name: str, given: dict[str, Any], holder: Mapping[str, Any]) -> dict[str, Any] | None:
        """Return all the numbers of one piece of gear, or None if it is to be removed."""
        place, schema, given = f"{self.id}, {name}", schema_of(self.schema), dict(given)
        keys = parts(schema, {})
        for typed in given:
            known_key(typed, [*keys, "like", "remove"], place)
        if (key := same_word("remove", given)) and fit(given.pop(key), schema_of(bool), f"{place}, remove"):
            known_key(name, [one for one in holder if one not in self._ours], self.id, f"new {self.noun}")
            return None
        models = self._models({one: holder[one] for one in self._ours})
        entry = dict(holder.get(name, {}))
        if key := same_word("like", given):
            like = known_key(str(given.pop(key)), models, f"{place}, like", self.noun)
            if like != entry.get("like"):
                entry = models[like] | ({"like": like} if "like" in keys else {})
        entry |= fit(given, schema, place, entry)
        needed = [field.name for field in msgspec.structs.fields(self.schema) if field.required]
        if missing := [key for key in needed if key not in entry]:
            if meant := did_you_mean(name, list(holder)):
                raise Unreadable(f"{self.id}: unknown key “{name}”. {meant} A new {self.noun} needs a line like = …")
            instead = "" if "like" in missing else f", or give its {', '.join(missing)}"
            raise Unreadable(
                f'{place}: say which {self.noun} of ours it is like, as in like = "{next(iter(models))}"{instead}.'
            )
        return entry


def gear_lists() -> dict[str, NewGear[Any]]:
    """Return the rules that can be given new gear, by id."""
    return {handle.id: handle for handle in handles() if isinstance(handle, NewGear)}


def rules_with_gear(query: str, rulebook: Rulebook) -> list[str]:
    """List the rules to which a campaign has added gear with those words in its name."""
    words = set(_words_of(query))
    return [
        id
        for id, gear in gear_lists().items()
        if words and any(words <= set(_words_of(name)) for name in gear.read(rulebook))
    ]


def _words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())
