"""What is known of a page beyond its entry: what it answered when asked, and how it does in search."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from editor.base.translation import tr
from editor.model.values.page_key import page_key, page_keys

State = Literal["ok", "redirect", "noindex", "canonical", "blocked", "dead", "loop", "server-error", "unknown"]
STATE_TITLES: dict[State, str] = {
    "ok": "OK",
    "redirect": tr("Redirects"),
    "noindex": "noindex",
    "canonical": tr("Other canonical"),
    "blocked": tr("Blocked"),
    "dead": tr("Dead"),
    "loop": tr("Redirect loop"),
    "server-error": tr("Server error"),
    "unknown": tr("Could not check"),
}
FAILED: tuple[State, ...] = ("dead", "loop", "server-error", "unknown")
TEMPORARY = (302, 303, 307)
_FEWEST_TO_BE_USUAL = 3


class Answer(NamedTuple):
    """What the live check found at one URL."""

    state: State
    code: int | None = None  # the HTTP status
    detail: str = ""
    target: str | None = None  # where its redirects end, or its canonical
    modified: str | None = None  # its Last-Modified header, as a W3C date

    @property
    def title(self) -> str:
        has_telling_code = self.code and self.state in ("redirect", "dead", "server-error")
        return f"{STATE_TITLES[self.state]} ({self.code})" if has_telling_code else STATE_TITLES[self.state]


class Answers(Mapping[str, Answer]):
    """What live pages answered, by URL.

    An answer applies to every spelling of its page. But a spelling that was requested keeps its own, since some
    servers redirect from one spelling to another.
    """

    def __init__(self, answers: Mapping[str, Answer] | None = None) -> None:
        self._by_url: dict[str, Answer] = {}
        self._by_page: dict[str, Answer] = {}
        self._days: Counter[str] = Counter()  # of the Last-Modified headers
        self.usual_day: str | None = None  # the day that most headers give: an upload's date, not a change's
        self.update(answers or {})

    def __getitem__(self, url: str) -> Answer:
        return self._by_url.get(url) or self._by_page[page_key(url)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_url)

    def __len__(self) -> int:
        return len(self._by_url)

    def of(self, url: str | None) -> Answer | None:
        if not url or not self._by_url:
            return None
        return self._by_url.get(url) or self._by_page.get(page_key(url))

    def update(self, answers: Mapping[str, Answer]) -> None:
        replaced = [self._by_url[url] for url in answers if url in self._by_url]
        self._days.subtract(_days_of(replaced))
        self._days.update(_days_of(answers.values()))
        day, count = next(iter(self._days.most_common(1)), (None, 0))
        self.usual_day = day if count >= _FEWEST_TO_BE_USUAL and count * 2 > self._days.total() else None
        self._by_url.update(answers)
        self._by_page.update(zip(page_keys(list(answers)), answers.values(), strict=True))


def _days_of(answers: Iterable[Answer]) -> list[str]:
    return [answer.modified[:10] for answer in answers if answer.modified]


class Figures(NamedTuple):
    """How a page or a query does in Google's search results."""

    clicks: int
    impressions: int
    position: float

    def plus(self, other: "Figures") -> "Figures":
        """The position is the average over the impressions of both."""
        shown = self.impressions + other.impressions
        weighted = self.position * self.impressions + other.position * other.impressions
        return Figures(self.clicks + other.clicks, shown, weighted / shown if shown else other.position)
