"""The threads that read a crawl's pages."""

from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Self

from editor.web.pages.page_source import Reading
from editor.web.transport.threads import in_a_thread


class Workers:
    """Reads pages on several threads, which don't keep the program from ending."""

    def __init__(self, read: Callable[[str], Reading], count: int) -> None:
        self._read, self.count = read, count
        self.busy = 0
        self._tasks: SimpleQueue[tuple[int, str] | None] = SimpleQueue()
        self._results: SimpleQueue[tuple[int, Reading] | BaseException] = SimpleQueue()

    def __enter__(self) -> Self:
        for _ in range(self.count):
            in_a_thread(self._work)
        return self

    def __exit__(self, *_: object) -> None:
        for _worker in range(self.count):
            self._tasks.put(None)

    def give(self, number: int, url: str) -> None:
        self.busy += 1
        self._tasks.put((number, url))

    def take(self, seconds: float) -> tuple[int, Reading] | None:
        """Returns the next page that was read, or None if none is done within `seconds`."""
        try:
            result = self._results.get(timeout=seconds)
        except Empty:
            return None
        self.busy -= 1
        if isinstance(result, BaseException):
            raise result
        return result

    def _work(self) -> None:
        while task := self._tasks.get():
            number, url = task
            try:
                self._results.put((number, self._read(url)))
            except BaseException as error:  # raised again on the crawl's own thread
                self._results.put(error)
