"""Tests for whether the markup that a fix would delete holds an address that somebody could miss."""

import re

from editor.base.patterns import lazy_pattern
from editor.model.entry import Entry
from editor.model.layout import Role

_NAMESPACE = lazy_pattern(r"""xmlns(?::[\w.-]++)?\s*+=\s*+(?:"[^"]*+"|'[^']*+')""")
# Matches anything that might be a path, a host or a file's name.
_ADDRESS = lazy_pattern(r"://|(?<!<)/\w|\w\.[a-z][a-z\d]", re.I)


def holds_an_address(markup: str) -> bool:
    return bool(_ADDRESS.search(_NAMESPACE.sub("", markup)))


def has_odd_addresses(entry: Entry) -> bool:
    """Whether an address hides in a repeated or unknown element, or in stray text."""
    odd = (child for child in entry.layout.children if child.role in (Role.REPEAT, Role.UNKNOWN, Role.TEXT))
    return any(holds_an_address(child.opening) for child in odd)


def has_more_than_its_url(entry: Entry) -> bool:
    """Whether deleting the row would take an image, a video, an alternate or another address with it."""
    return bool(entry.extensions) or has_odd_addresses(entry) or holds_an_address(entry.layout.start_tag)
