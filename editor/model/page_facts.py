"""What is known of a page beyond its entry: what it answered when asked, and how it does in search."""

from typing import Literal, NamedTuple

State = Literal["ok", "redirect", "noindex", "canonical", "blocked", "dead", "loop", "server-error", "unknown"]
STATE_TITLES: dict[State, str] = {
    "ok": "OK",
    "redirect": "Redirects",
    "noindex": "noindex",
    "canonical": "Other canonical",
    "blocked": "Blocked",
    "dead": "Dead",
    "loop": "Redirect loop",
    "server-error": "Server error",
    "unknown": "Could not check",
}
TEMPORARY = (302, 303, 307)


class Answer(NamedTuple):
    state: State
    code: int | None = None  # the HTTP status
    detail: str = ""
    target: str | None = None  # where its redirects end, or its canonical
    modified: str | None = None  # its Last-Modified header, as a W3C date

    @property
    def title(self) -> str:
        has_telling_code = self.code and self.state in ("redirect", "dead", "server-error")
        return f"{STATE_TITLES[self.state]} ({self.code})" if has_telling_code else STATE_TITLES[self.state]


class Figures(NamedTuple):
    clicks: int
    impressions: int
    position: float
