"""Regular expressions that are compiled on first use.

Compiling all of the core's would take a tenth of `oddie roll`, and any one command needs few.
"""

import re
from typing import Any, AnyStr, cast


class _LazyPattern:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        """Each method is kept once it is found, so later calls go straight to it."""
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)
        return found


def lazy_pattern(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Stands for `re.compile(pattern, flags)`. Call its methods: `re.sub` will not take it."""
    return cast(re.Pattern[AnyStr], _LazyPattern(pattern, flags))
