"""A GM's own characters, who turn up in his scenarios."""

from rules.cast.career import CastCareer

CAREERS = [CastCareer()]
