"""The base for a rule's values, and the bounds on them that several games share."""

from typing import Annotated

from msgspec import Meta, Struct

Face = Annotated[int, Meta(ge=1, le=6)]
"""A face of a die."""
UpToSix = Annotated[int, Meta(ge=0, le=6)]
"""A small count, or the highest face that succeeds, where 0 means that none does."""
Modifier = Annotated[int, Meta(ge=-6, le=6)]
Points = Annotated[int, Meta(ge=0, le=100)]
Inches = Annotated[float, Meta(ge=0, le=48)]


class RuleValues(Struct, frozen=True, forbid_unknown_fields=True):
    """The values of one rule. House rules can change them, so each field needs bounds."""
