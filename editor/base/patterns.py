"""Regular expressions that are compiled on first use. Compiling them all would double the time to start."""

import re
from typing import Any, AnyStr, cast


class _LazyPattern:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        """Fetches a method of the compiled pattern and stores it, so this runs only once for each name."""
        method = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, method)
        return method


def lazy_pattern(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Like `re.compile`. Call the result's own methods, since the functions of `re` don't accept it."""
    return cast(re.Pattern[AnyStr], _LazyPattern(pattern, flags))
