"""An audit in words. The window, the report and the commands share them."""

from collections.abc import Mapping
from pathlib import PurePath

from editor.base.translation import tr, trn
from editor.base.words import quoted
from editor.model.values import urls
from editor.site.audit import Audit
from editor.site.audit_history import day_of
from editor.site.crawl import Crawl
from editor.site.finding_kinds import FOR_THE_SITE, WORDING, Kind
from editor.site.findings import Finding
from editor.site.page_record import PageDate
from editor.site.verdict import BROKEN, verdict_of

_KINDS_NAMED = 3  # in one line


def evidence_for(finding: Finding) -> str:
    """What shows that the finding is true."""
    page = finding.page
    match finding.kind:
        case "missing":
            return depth_in_words(page.depth)
        case "orphans":
            return tr("No link leads to it.")
        case "missing_titles":
            return tr("It has no title.")
        case "duplicate_titles":
            return trn(
                "{title} is also the title of {url}",
                "{title} is the title of {count} other pages too, such as {url}",
                len(finding.same_title) - 1,
                title=quoted(page.title or "", 120),
                url=next(other.url for other in finding.same_title if other is not page),
            )
        case "dates" if page.date:
            return source_in_words(page.date)
        case "extras":
            counts = []
            if page.images:
                counts.append(trn("{count} image", "{count} images", len(page.images)))
            if page.languages:
                counts.append(trn("{count} language", "{count} languages", len(page.languages)))
            return ", ".join(counts)
    return finding.verdict.detail


def source_in_words(date: PageDate) -> str:
    return {
        "page": tr("The page states it"),
        "content": tr("Its content changed between two crawls"),
        "git": tr("Its file's last commit"),
        "header": tr("Its Last-Modified header"),
        "file": tr("The time of its file"),
    }[date.source]


def age_in_words(audit: Audit, finding: Finding) -> str:
    return tr("New") if audit.is_new(finding) else tr("Since {day}", day=day_of(finding.first_seen))


def changes_in_words(audit: Audit) -> str:
    """What has changed since the last audit, or '' for a site's first."""
    if audit.last_audit is None or not audit.crawl.follows_links:
        return ""
    new, total = len(audit.new), sum(map(len, audit.findings.values()))
    changes = tr(
        "Since the audit of {day}: {new} new, {open} still open, {fixed} fixed.",
        day=day_of(audit.last_audit.time),
        new=new,
        open=total - new,
        fixed=len(audit.fixed),
    )
    if not audit.unconfirmed:
        return changes
    others = trn("{count} could not be checked again.", "{count} could not be checked again.", audit.unconfirmed)
    return f"{changes} {others}"


def about_the_copy(crawl: Crawl) -> str:
    """Says that the pages are not the live site's, or '' if they are."""
    copy = crawl.copy
    if copy.is_live:
        return tr("This is of a staging site, with its block and noindex set aside.") if copy.is_staging else ""
    if urls.origin_of(copy.source):
        return tr("This is of the staging site {source}, not of the live site.", source=copy.source)
    return tr("This is of the built folder “{name}”, not of the live site.", name=PurePath(copy.source).name)


def crawl_in_words(audit: Audit) -> str:
    crawl = audit.crawl
    site, found = urls.readable(crawl.site), len(crawl.listable)
    if not crawl.follows_links:
        return trn("Read {count} page of {site}", "Read {count} pages of {site}", found, site=site)
    return trn(
        "Found {count} page on {site}, and the sitemap lists {listed}",
        "Found {count} pages on {site}, and the sitemap lists {listed}",
        found,
        site=site,
        listed=audit.listed,
    )


def review_in_words(crawl: Crawl, to_review: Mapping[Kind, int]) -> str:
    """The result of a crawl in a line. `to_review` counts the findings of each kind."""
    pages = len(crawl.listable)
    if not crawl.follows_links:
        dated = sum(page.date is not None for page in crawl.pages)
        if count := to_review.get("dates"):
            return trn("{count} page has another date.", "{count} pages have other dates.", count)
        if dated:
            return trn(
                "The {count} date that was found is right.", "The {count} dates that were found are right.", dated
            )
        if not pages:
            return nothing_found(crawl)
        return tr("No page tells a date that can be trusted. The next run finds those that have changed since.")
    found = trn("Found {count} page.", "Found {count} pages.", pages)
    counts = [tr("{what}: {count}.", what=WORDING[kind].title, count=count) for kind, count in to_review.items()]
    if len(counts) > _KINDS_NAMED:
        total = sum(to_review.values())
        counts = [trn("{count} finding to review.", "{count} findings to review.", total)]
    needs_no_edit = set(to_review) <= set(FOR_THE_SITE)
    return " ".join([found, *([tr("The sitemap needs no change.")] if needs_no_edit else []), *counts])


def depth_in_words(depth: int | None) -> str:
    if depth is None:
        return tr("Not linked")
    return trn("{count} click deep", "{count} clicks deep", depth) if depth else tr("Start page")


def nothing_found(crawl: Crawl) -> str:
    """Why a crawl has no page to list."""
    verdicts = {page.url: verdict_of(page) for page in crawl.pages}
    elsewhere = (urls.origin_of(verdict.target) for verdict in verdicts.values() if verdict.state == "canonical")
    other_site = next((origin for origin in elsewhere if origin != urls.origin_of(crawl.site)), None)
    if other_site:
        return tr("No page can be listed: their canonicals are on {site}. Give that as the base URL.", site=other_site)
    for url, verdict in verdicts.items():
        if verdict.state not in ("ok", *BROKEN):
            return tr("No page can be listed. {url}: {cause}", url=url, cause=verdict.detail)
    if any(verdict.state == "ok" for verdict in verdicts.values()):
        return tr("Pages were found, but none that the patterns and the depth let in.")
    return " ".join([tr("No HTML page was found."), *crawl.remarks])
