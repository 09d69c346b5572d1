"""What the terms of a filter share."""

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from fnmatch import translate
from typing import Any, NamedTuple

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.base.words import quoted
from editor.working.working_copy import WorkingCopy

Rows = Sequence[int]
Test = Callable[[WorkingCopy, Rows], Iterable[object]]  # a truth value for each of the rows

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    ":": operator.eq,
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Term(NamedTuple):
    """One word of a filter, such as `depth>2`, in its three parts."""

    key: str  # '' for plain words
    sign: str
    value: str


def require(term: Term, is_sound: object, example: str, signs: Iterable[str] = ":=") -> None:
    if not is_sound or term.sign not in signs:
        raise SitemapError(
            tr("{names} is not understood. Write it like {example}.", names=quoted("".join(term)), example=example)
        )


def at_rows(values: list[Any], rows: Rows) -> Iterable[Any]:
    return values if rows == range(len(values)) else (values[row] for row in rows)


def glob_of(text: str) -> re.Pattern[str]:
    """A pattern for text in which only `*` is special."""
    return re.compile(translate(re.sub(r"[\[?]", r"[\g<0>]", text)))
