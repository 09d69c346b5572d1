"""Whether a site does what its redirects should. This judges the answers, and `web/move_check.py` gets them."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple
from urllib.parse import unquote

from editor.base.translation import tr, trn
from editor.model.severity import Severity
from editor.model.values import urls
from editor.model.values.page_key import page_key
from editor.moves.redirects import Targets
from editor.site.finding_kinds import Wording
from editor.site.page_record import PageRecord
from editor.site.page_store import PageStore
from editor.site.site_failures import OUTAGE, site_failures
from editor.site.verdict import GONE, SUCCESS, TEMPORARY, UNDECIDED, has_the_way_back, verdict_of

Kind = Literal[
    "not-redirected",
    "wrong-target",
    "loop",
    "temporary",
    "chain",
    "refresh",
    "blocked",
    "not-gone",
    "target-fails",
    "target-noindex",
    "unchecked",
]


WORDING: dict[Kind, Wording] = {
    "not-redirected": Wording(
        tr("Old addresses that are not redirected"),
        tr("Load the redirects into the server, and see that no other rule comes before them."),
        Severity.ERROR,
    ),
    "wrong-target": Wording(
        tr("Redirects to another page"), tr("Look for an older or a wider rule that comes first."), Severity.ERROR
    ),
    "loop": Wording(tr("Redirect loops"), tr("Another rule sends the visitor back. Remove that one."), Severity.ERROR),
    "target-fails": Wording(tr("Targets that fail"), tr("Mend the page, or choose another target."), Severity.ERROR),
    "target-noindex": Wording(
        tr("Targets that can't be indexed"),
        tr("The old page's rank is lost there. Remove the noindex, the block or the canonical."),
        Severity.ERROR,
    ),
    "temporary": Wording(
        tr("Temporary redirects"), tr("Search engines keep the old address. Answer 301 or 308."), Severity.WARNING
    ),
    "chain": Wording(
        tr("Redirects with several hops"), tr("Send the old address straight to the last one."), Severity.WARNING
    ),
    "refresh": Wording(
        tr("Redirects by a refresh tag"), tr("Not every search engine follows one. Answer 301."), Severity.WARNING
    ),
    "blocked": Wording(
        tr("Old addresses that robots.txt blocks"),
        tr("Google doesn't see a redirect that it may not ask for. Allow these addresses."),
        Severity.WARNING,
    ),
    "not-gone": Wording(
        tr("Pages that should be gone"), tr("Answer 410 for these, or give each a target."), Severity.WARNING
    ),
    "unchecked": Wording(
        tr("Addresses that could not be checked"), tr("Verify again once the site answers."), Severity.WARNING
    ),
}


class Fault(NamedTuple):
    """Something wrong with an old address or with a target."""

    kind: Kind
    url: str
    detail: str


class Proof:
    """The faults of a move, from the answers for its old addresses and its targets."""

    def __init__(self, targets: Targets, pages: PageStore, notes: Sequence[str] = ()) -> None:
        self.targets, self.notes = targets, notes
        of_the_sources = [
            fault for url, to in targets.items() if (fault := _of_a_source(url, to, pages.record_of(url)))
        ]
        unchecked = {fault.url for fault in of_the_sources if fault.kind == "unchecked"}
        first_sources = {
            to.partition("#")[0]: url for url, to in reversed(list(targets.items())) if to and url not in unchecked
        }
        of_the_targets = [
            fault._replace(
                detail=tr("The target of {source}: {detail}", detail=fault.detail, source=_shown(source, url))
            )
            for url, source in reversed(first_sources.items())
            if (fault := _of_a_target(url, pages.record_of(url)))
        ]
        self.faults = [*of_the_sources, *of_the_targets]
        at_fault = {fault.url for fault in self.faults}
        self.right = sum(at_fault.isdisjoint([url, (to or "").partition("#")[0]]) for url, to in targets.items())
        verdicts = ((page.url, verdict_of(page)) for page in pages if not page.redirect)
        failures = (one for one in site_failures(verdicts) if one.symptom == OUTAGE or one.symptom.state == "unknown")
        self.site_failure = next((failure.example.detail for failure in failures), None)

    @property
    def headline(self) -> str:
        return trn(
            "{right} of {count} old address works as it should.",
            "{right} of {count} old addresses work as they should.",
            len(self.targets),
            right=self.right,
        )

    @property
    def about_the_site(self) -> str:
        return (
            tr("Most of the site fails in the same way. {cause}", cause=self.site_failure) if self.site_failure else ""
        )

    @property
    def summary(self) -> str:
        counts = (f"{WORDING[kind].title}: {len(faults):,}." for kind, faults in self.by_kind())
        return " ".join([self.headline, *counts, self.about_the_site]).strip()

    def by_kind(self) -> Iterator[tuple[Kind, list[Fault]]]:
        """The gravest first."""
        for kind in WORDING:
            if faults := [fault for fault in self.faults if fault.kind == kind]:
                yield kind, faults


def _of_a_source(url: str, target: str | None, page: PageRecord | None) -> Fault | None:
    if page is None:
        return Fault("unchecked", url, tr("It was not asked."))
    verdict = verdict_of(page)
    if page.redirect and target and not has_the_way_back(page.redirect, url):
        return _of_a_redirect(page, target)
    if verdict.state == "blocked":
        return Fault("blocked", url, verdict.detail)
    if verdict.state in UNDECIDED and page.code not in SUCCESS:
        return Fault("unchecked", url, verdict.detail)
    if page.trouble:
        return Fault("unchecked", url, page.cause)
    if target:
        detail = tr("It answers {code}, and should go to {target}", code=page.code, target=_shown(target, url))
        return Fault("not-redirected", url, detail)
    if page.redirect:
        return Fault("not-gone", url, tr("It redirects to {target}", target=_shown(page.redirect, url)))
    return None if page.code in GONE else Fault("not-gone", url, tr("It answers {code}.", code=page.code))


def _of_a_redirect(page: PageRecord, target: str) -> Fault | None:
    url, hops = page.url, [hop for hop in (page, *page.chain) if hop.redirect]
    if verdict_of(page).state == "loop":
        return Fault("loop", url, verdict_of(page).detail)
    arrival = next((place for place, hop in enumerate(hops) if _is_the_same(hop.redirect or "", target)), None)
    if arrival is None:
        end = _shown(hops[-1].redirect or "", url)
        return Fault(
            "wrong-target", url, tr("It goes to {end} and not to {target}", end=end, target=_shown(target, url))
        )
    way = " → ".join([*(f"{_shown(hop.url, url)} {hop.code}" for hop in hops[: arrival + 1]), _shown(target, url)])
    if any(hop.code in TEMPORARY for hop in hops[: arrival + 1]):
        return Fault("temporary", url, way)
    if arrival:
        return Fault("chain", url, way)
    return Fault("refresh", url, way) if page.code in SUCCESS else None


def _of_a_target(url: str, page: PageRecord | None) -> Fault | None:
    if page is None:
        return Fault("unchecked", url, tr("It was not asked."))
    verdict = verdict_of(page)
    if verdict.state == "ok":
        return None
    if verdict.state == "unknown":
        return Fault("unchecked", url, verdict.detail)
    is_hidden = verdict.state in ("noindex", "blocked", "canonical")
    return Fault("target-noindex" if is_hidden else "target-fails", url, verdict.detail)


def _is_the_same(arrival: str, target: str) -> bool:
    """A server may encode more of a target than the sitemap does."""
    return unquote(page_key(arrival)) == unquote(page_key(target.partition("#")[0]))


def _shown(url: str, source: str) -> str:
    return urls.readable(urls.as_seen_from(url, source))
