"""What each group of an audit is called, and what to do about it. The window, the report and the commands share it."""

from collections.abc import Mapping
from typing import NamedTuple

from editor.base.translation import tr, trn
from editor.model.pages.findings import Findings
from editor.model.severity import Severity
from editor.model.values import urls
from editor.operations.site.audit import Audit, Group, Item


class Wording(NamedTuple):
    """The words for one group."""

    title: str
    advice: str
    severity: Severity


WORDING: dict[Group, Wording] = {
    "missing": Wording(
        tr("Missing from the sitemap"),
        tr("Search engines may index these pages, but the sitemap doesn't list them. Add them."),
        Severity.ERROR,
    ),
    "dead": Wording(
        tr("Dead pages"),
        tr("These are listed, but are gone. Take them out, and mend the links that lead to them."),
        Severity.ERROR,
    ),
    "soft_404": Wording(
        tr("Soft 404s"),
        tr("These answer 200, but look like a “not found” page. If they are gone, let the server answer 404."),
        Severity.WARNING,
    ),
    "redirected": Wording(
        tr("Redirected pages"),
        tr("A sitemap should list the address that a redirect leads to."),
        Severity.WARNING,
    ),
    "non_canonical": Wording(
        tr("Not the canonical"),
        tr("These name another page as their canonical. A sitemap should list that one."),
        Severity.WARNING,
    ),
    "noindex": Wording(
        tr("Marked noindex"),
        tr("These ask to be left out of search results. Take them out of the sitemap, or remove the noindex."),
        Severity.WARNING,
    ),
    "blocked": Wording(
        tr("Blocked by robots.txt"),
        tr("Google may not read these. Take them out of the sitemap, or allow them in robots.txt."),
        Severity.WARNING,
    ),
    "orphans": Wording(
        tr("Orphans"),
        tr("These are listed and alive, but no link leads to them. Link to those that matter, and retire the rest."),
        Severity.NOTE,
    ),
    "unchecked": Wording(
        tr("Could not be checked"),
        tr("A time-out or a server error says nothing about a page. Try these again later."),
        Severity.NOTE,
    ),
    "dates": Wording(
        tr("Dates that differ"),
        tr("Google goes by a sitemap's dates only while they prove true. These pages give another date."),
        Severity.NOTE,
    ),
    "extras": Wording(
        tr("Images and languages"),
        tr("These pages have images or language versions that the sitemap doesn't name."),
        Severity.NOTE,
    ),
}

BROKEN_LINKS = Wording(
    tr("Broken links"),
    tr("The site links to these addresses, which are gone. Mend the links, or redirect the addresses."),
    Severity.WARNING,
)
DECLINED = Wording(
    tr("Declined earlier"),
    tr("You chose not to list these pages. Tick any that you want after all."),
    Severity.NOTE,
)


def evidence_for(group: Group, item: Item) -> str:
    """Why the page is in its group."""
    page = item.page
    match group:
        case "missing":
            return depth_in_words(page.depth)
        case "soft_404":
            return tr("It looks like a “not found” page.")
        case "orphans":
            return tr("No link leads to it.")
        case "dates" if page.date:
            return page.date.source_in_words
        case "extras":
            counts = []
            if page.images:
                counts.append(trn("{count} image", "{count} images", len(page.images)))
            if page.languages:
                counts.append(trn("{count} language", "{count} languages", len(page.languages)))
            return ", ".join(counts)
    return page.answer.detail


def crawl_in_words(audit: Audit) -> str:
    findings = audit.findings
    site, found = urls.readable(findings.site), len(findings.belonging())
    if not findings.follows_links:
        return trn("Read {count} page of {site}", "Read {count} pages of {site}", found, site=site)
    return trn(
        "Found {count} page on {site}, and the sitemap lists {listed}",
        "Found {count} pages on {site}, and the sitemap lists {listed}",
        found,
        site=site,
        listed=audit.listed,
    )


def review_in_words(findings: Findings, to_review: Mapping[Group, int]) -> str:
    """The result of a crawl in a line. `to_review` counts the pages that a change is offered for."""
    pages = len(findings.belonging())
    if not findings.follows_links:
        dated = sum(page.date is not None for page in findings.each_page())
        if count := to_review.get("dates"):
            return trn("{count} page has another date.", "{count} pages have other dates.", count)
        if dated:
            return trn(
                "The {count} date that was found is right.", "The {count} dates that were found are right.", dated
            )
        if not pages:
            return nothing_found(findings)
        return tr("No page tells a date that can be trusted. The next run finds those that have changed since.")
    found = trn("Found {count} page.", "Found {count} pages.", pages)
    counts = [tr("{what}: {count}.", what=WORDING[group].title, count=count) for group, count in to_review.items()]
    return " ".join([found, *(counts or [tr("The sitemap needs no change.")])])


def depth_in_words(depth: int | None) -> str:
    if depth is None:
        return tr("Not linked")
    return trn("{count} click deep", "{count} clicks deep", depth) if depth else tr("Start page")


def nothing_found(findings: Findings) -> str:
    """Why a crawl has no page to list."""
    pages = list(findings.each_page())
    elsewhere = (urls.origin_of(page.answer.target) for page in pages if page.answer.state == "canonical")
    other_site = next((origin for origin in elsewhere if origin != urls.origin_of(findings.site)), None)
    if other_site:
        return tr("No page can be listed: their canonicals are on {site}. Give that as the base URL.", site=other_site)
    faults = [page for page in pages if page.answer.state != "ok" and page.answer.state != "dead"]
    if faults:
        return tr("No page can be listed. {url}: {cause}", url=faults[0].url, cause=faults[0].answer.detail)
    if any(page.answer.state == "ok" and not page.is_soft_404 for page in pages):
        return tr("Pages were found, but none that the patterns and the depth let in.")
    return " ".join([tr("No HTML page was found."), *findings.remarks])
