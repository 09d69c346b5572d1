"""How grave a problem is."""

from enum import IntEnum


class Severity(IntEnum):
    """An error breaks the protocol, a warning is probably a mistake, and a note is advice."""

    NOTE = 1
    WARNING = 2
    ERROR = 3

    def __str__(self) -> str:
        return self.name.lower()
