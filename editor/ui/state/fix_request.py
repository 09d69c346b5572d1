"""A click on the fix of one problem."""

from typing import NamedTuple

from editor.checks.rules.rule import Fix, Rule


class FixRequest(NamedTuple):
    """Which fix is wanted, and where. Without a fix, the user is to choose one in a preview."""

    rule: Rule
    fix: Fix | None
    row: int | None  # None for what surrounds the entries of the file
    file: int
