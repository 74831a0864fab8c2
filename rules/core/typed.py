"""Marks for the fields that can hold what a person typed. A marked field is a plain string, and is saved as one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal


@dataclass(frozen=True)
class Mark:
    """Says what a string holds. It goes in `Annotated`, and the aliases below cover the usual cases."""

    kind: Literal["name", "own name", "initials", "text", "sentence", "ids"]
    when: Callable[[Any], bool] | None = None
    """For a field that only sometimes holds it: tells from the field's struct whether it does."""


TypedName = Annotated[str, Mark("name")]
"""The name of a figure, gang or character, or one built from it, such as `Kit (L1)` or `Kit’s Joe`."""
OwnName = Annotated[str, Mark("own name")]
"""A name on a sheet or in a deed that is the character's own, or that of one of his crew."""
Initials = Annotated[str, Mark("initials")]
"""Letters taken from the name of a figure that has an `id`, for its token."""
TypedText = Annotated[str, Mark("text")]
"""Free text, such as a GM's reason."""
Sentence = Annotated[str, Mark("sentence")]
"""The bot's own words, with typed names among them."""
ONLY_IDS = Mark("ids")
"""Cancels the marks inside a field, for a struct that holds names in one place and ids in this one."""
