"""Loops over every entry that run in C, where a `for` statement would be too slow."""

from collections import deque
from collections.abc import Iterable


def run_through(calls: Iterable[object]) -> None:
    """Makes all the calls of a `map`, and keeps none of their results."""
    deque(calls, maxlen=0)
