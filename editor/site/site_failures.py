"""Detects failures of a whole site rather than of its pages, and removals of too many pages at once."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.model.values.urls import origin_of
from editor.site.verdict import State, Verdict

_FEWEST_ALIKE = 3
_MOST_TO_GO_UNASKED = 5


class Symptom(NamedTuple):
    """What pages that fail alike have in common."""

    state: State
    code: int | None = None
    target: str | None = None


OUTAGE = Symptom("server-error")


class SiteFailure(NamedTuple):
    """Most of a site's pages fail alike, as in an outage, behind a bot challenge or with a site-wide noindex."""

    origin: str
    symptom: Symptom
    failing: int
    asked: int
    example: Verdict

    def covers(self, url: str | None, verdict: Verdict) -> bool:
        return origin_of(url) == self.origin and symptom_of(verdict) == self.symptom

    @property
    def in_words(self) -> str:
        finding = trn(
            "{count} of {asked} page on {site} fails: {cause}",
            "{count} of {asked} pages on {site} fail alike: {cause}",
            self.failing,
            asked=self.asked,
            site=self.origin.partition("://")[2],
            cause=shortened(self.example.detail or self.example.title, 140).removesuffix(".") + ".",
        )
        return " ".join([finding, tr("That points to the site, so no page is taken for gone.")])


def symptom_of(verdict: Verdict) -> Symptom | None:
    """How a page fails, or None. A target's query is ignored, since a sign-in page has the return address there."""
    if verdict.state == "ok":
        return None
    if verdict.code and verdict.code >= 500:
        return OUTAGE
    if verdict.target:
        return Symptom(verdict.state, target=verdict.target.partition("?")[0])
    return Symptom(verdict.state, verdict.code if verdict.state == "unknown" else None)


def is_site_wide(symptom: Symptom | None, failing: int, asked: int) -> bool:
    if symptom == OUTAGE and failing == asked > 1:
        return True
    return symptom is not None and failing >= _FEWEST_ALIKE and failing * 2 > asked


def site_failures(verdicts: Iterable[tuple[str, Verdict]]) -> list[SiteFailure]:
    """Finds site-wide failures among the (URL, verdict) pairs of a sitemap's pages."""
    symptoms: dict[str, Counter[Symptom | None]] = defaultdict(Counter)
    examples: dict[tuple[str, Symptom | None], Verdict] = {}
    for url, verdict in verdicts:
        origin, symptom = origin_of(url) or "", symptom_of(verdict)
        symptoms[origin][symptom] += 1
        examples.setdefault((origin, symptom), verdict)
    return [
        SiteFailure(origin, symptom, failing, counts.total(), examples[origin, symptom])
        for origin, counts in symptoms.items()
        for symptom, failing in counts.items()
        if symptom and is_site_wide(symptom, failing, counts.total())
    ]


def is_a_collapse(going: int, listed: int) -> bool:
    """Whether so many pages would leave a sitemap that a half-built site is likelier than a clear-out."""
    return going > _MOST_TO_GO_UNASKED and going * 3 > listed
