"""Throttling for one host: few connections, a pause when it asks for one, and giving up when it stays silent."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from editor.base.progress import Cancelled
from editor.base.translation import tr
from editor.web.transport.header_values import seconds_to_wait

FIRST_PAUSE = 1.0
_LONGEST_PAUSE = 120
_MOST_FAILURES = 20  # in a row


class GivenUp(Exception):
    """The host's other pages are left for a later check."""


class Host:
    """The turns and pauses of the requests to one host."""

    def __init__(self, name: str, connections: int, stopped: threading.Event) -> None:
        self.name, self._stopped = name, stopped
        self.given_up = ""  # the reason, once the host is given up
        self._connections = threading.Semaphore(connections)
        self._next_in_line = threading.Lock()
        self._quiet_until = 0.0
        self._failures = 0

    @contextmanager
    def turn(self, delay: float) -> Iterator[None]:
        """Waits for a free connection and any pause. The next request begins at least `delay` seconds later."""
        with self._connections:
            with self._next_in_line:
                while not self.given_up and (left := self._quiet_until - time.monotonic()) > 0:
                    if self._stopped.wait(left):
                        raise Cancelled
                if self.given_up:
                    raise GivenUp
                self._pause(delay)
            yield

    def back_off(self, retry_after: str | None, attempt: int) -> None:
        pause = seconds_to_wait(retry_after)
        self._pause(FIRST_PAUSE * 2**attempt if pause is None else pause)

    def note_answer(self) -> None:
        self._failures = 0

    def note_failure(self, reason: str) -> None:
        self._failures += 1
        if self._failures >= _MOST_FAILURES and not self.given_up:
            self.given_up = tr(
                "{most_failures} pages in a row failed on {name}. {reason}",
                most_failures=_MOST_FAILURES,
                name=self.name,
                reason=reason,
            )

    def _pause(self, seconds: float) -> None:
        if seconds > _LONGEST_PAUSE:
            self.given_up = tr(
                "{name} asks to be left alone for {pause} minutes.", name=self.name, pause=round(seconds / 60)
            )
        else:
            self._quiet_until = max(self._quiet_until, time.monotonic() + seconds)
