"""Rules for what the live pages answer."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from editor.base.translation import tr
from editor.checks.rules.rule import REMOVE_ROW, REMOVE_ROW_BY_HAND, AcrossRows, Context, Fix, Rule
from editor.model.change import Change
from editor.model.entry import Entry
from editor.model.extensions.elements import links_of
from editor.model.pages.merge import use_targets
from editor.model.severity import Severity
from editor.model.values import dates
from editor.model.values.language_codes import X_DEFAULT
from editor.model.values.page_key import page_key
from editor.site.site_failures import OUTAGE
from editor.site.verdict import BROKEN, TEMPORARY, State, verdict_of

_LEADING_ELSEWHERE: tuple[State, ...] = ("redirect", "canonical")
_NOT_INDEXED: tuple[State, ...] = (*_LEADING_ELSEWHERE, *BROKEN, "noindex", "blocked")


def _for_state(state: State, name: str, severity: Severity, title: str, advice: str, *fixes: Fix) -> Rule:
    """A rule that flags every row whose page is in this state."""
    flagged = AcrossRows("page", lambda context: context.page_states.ids[state])
    return Rule(name, severity, title, advice, fixes=fixes, across_rows=flagged, evidence=_with_its_verdict)


def _with_its_verdict(entry: Entry, context: Context) -> str:
    verdict = context.pages.verdict_of(entry.loc)
    return f"{entry.loc}: {verdict.detail if verdict else ''}"


def _using_the_target(name: str, label: str, *, temporary: bool = False) -> Fix:
    def change(rows: Sequence[int], context: Context) -> Change:
        found = {row: _sound_target(context.document.entries[row], context, temporary) for row in rows}
        targets = {row: target for row, target in found.items() if target}
        return use_targets(context.document, targets, lambda page: _has_a_row_of_its_own(page, context))

    why = tr("A row is deleted where the page that it leads to is listed already, which gets its images and videos.")
    return Fix(name, label, together=change, by_hand=temporary, why_it_deletes=why)


def _sound_target(entry: Entry, context: Context, temporary: bool) -> str | None:
    """The URL that the entry's page leads to, but only if the page there is known to be in order."""
    verdict = context.pages.verdict_of(entry.loc)
    there = context.pages.verdict_of(verdict.target) if verdict else None
    if verdict and there and there.state == "ok" and (verdict.code in TEMPORARY) == temporary:
        return verdict.target
    return None


def _has_a_row_of_its_own(target: str, context: Context) -> bool:
    """Whether a row lists `target`. A row that redirects to another spelling of its own URL doesn't count."""
    leading_elsewhere = (context.page_states.ids[state] for state in _LEADING_ELSEWHERE)
    return bool(context.duplicates.listing(target).difference(*leading_elsewhere))


def _older_than_their_pages(entries: Collection[Entry], context: Context) -> list[Entry]:
    def is_older(entry: Entry) -> bool:
        """Whether the entry has no date, or one that is a day or more older: a date without a time means midnight."""
        served, listed = dates.moment(_date_as_served(entry, context)), dates.moment(entry.lastmod)
        return served is not None and (listed is None or (served - listed).days > 0)

    return list(filter(is_older, entries)) if context.pages else []


def _date_as_served(entry: Entry, context: Context) -> str | None:
    page = context.pages.record_of(entry.loc)
    if page is None or page.modified is None or verdict_of(page).state != "ok":
        return None
    return page.modified if page.modified[:10] != context.pages.usual_day else None


def _dated_as_served(entry: Entry, context: Context) -> Entry:
    return entry._replace(lastmod=_date_as_served(entry, context) or entry.lastmod)


def _bad_alternates(entry: Entry, context: Context) -> list[str]:
    """The alternates that can't be indexed, with their verdicts. An x-default may redirect to a visitor's language."""
    bad = []
    for code, href in links_of(entry):
        verdict = context.pages.verdict_of(href)
        if verdict is None or page_key(href) == page_key(entry.loc):
            continue
        if verdict.state in _NOT_INDEXED and (code.lower(), verdict.state) != (X_DEFAULT, "redirect"):
            bad.append(f"{code}, {href}: {verdict.detail}")
    return bad


def _with_bad_alternates(entries: Collection[Entry], context: Context) -> list[Entry]:
    if not context.pages:
        return []
    return [entry for entry in entries if entry.extensions and _bad_alternates(entry, context)]


_RULES = (
    Rule(
        "site-down",
        Severity.ERROR,
        tr("Site is down"),
        tr("Most pages that were asked gave a server error. Ask your host, and check again when the site is back."),
        in_file=lambda facts: OUTAGE in facts.site_failures,
    ),
    Rule(
        "site-wide-failure",
        Severity.ERROR,
        tr("Most pages fail alike"),
        tr(
            "That points to the site, as with a bot challenge, a maintenance page or a site-wide noindex, so no fix "
            "deletes them. Look at a page's status, and check again when the site is mended."
        ),
        in_file=lambda facts: any(symptom != OUTAGE for symptom in facts.site_failures),
    ),
    _for_state(
        "dead",
        "page-dead",
        Severity.ERROR,
        tr("Page is gone"),
        tr("The server answers 404 or 410. Take it out of the sitemap, or bring the page back."),
        REMOVE_ROW,
    ),
    _for_state(
        "soft-404",
        "page-soft-404",
        Severity.WARNING,
        tr("Page looks like a “not found” page"),
        tr("It answers 200 all the same. If it is gone, take it out of the sitemap, and let the server answer 404."),
        REMOVE_ROW_BY_HAND,
    ),
    _for_state(
        "loop",
        "page-redirect-loop",
        Severity.ERROR,
        tr("Page redirects in a loop"),
        tr("Nobody can reach it. Mend the redirects on the server."),
        REMOVE_ROW,
    ),
    _for_state(
        "redirect",
        "page-redirects",
        Severity.WARNING,
        tr("Page redirects"),
        tr("List the address that it leads to."),
        _using_the_target("use-target", tr("Use the target of a permanent redirect")),
        _using_the_target("use-temporary-target", tr("Use the target of a temporary redirect"), temporary=True),
        REMOVE_ROW_BY_HAND,
    ),
    _for_state(
        "noindex",
        "page-noindex",
        Severity.WARNING,
        tr("Page says noindex"),
        tr("It asks to be left out of search results. Take it out of the sitemap, or remove the noindex."),
        REMOVE_ROW,
    ),
    _for_state(
        "canonical",
        "page-other-canonical",
        Severity.WARNING,
        tr("Page names another as its canonical"),
        tr("List the canonical address."),
        _using_the_target("use-canonical", tr("Use the canonical")),
        REMOVE_ROW_BY_HAND,
    ),
    _for_state(
        "blocked",
        "page-blocked",
        Severity.WARNING,
        tr("Page is blocked by robots.txt"),
        tr("Google may not read it. Take it out of the sitemap, or allow it in robots.txt."),
        REMOVE_ROW,
    ),
    _for_state(
        "server-error",
        "page-server-error",
        Severity.WARNING,
        tr("Page gives a server error"),
        tr("It may pass. Check again, and look in the server's log if it doesn't."),
    ),
    _for_state(
        "unknown",
        "page-not-checked",
        Severity.NOTE,
        tr("Page could not be checked"),
        tr("A time-out or a block on robots says nothing about the page. Check it again later."),
    ),
    Rule(
        "hreflang-bad-target",
        Severity.WARNING,
        tr("Language alternate leads to a page that can't be indexed"),
        tr(
            "It is gone, redirects, is blocked, says noindex or names another canonical. Link to the "
            "version that works."
        ),
        {"links": _with_bad_alternates},
        evidence=lambda entry, context: " ".join(_bad_alternates(entry, context)),
    ),
    Rule(
        "page-newer-than-date",
        Severity.NOTE,
        tr("Page is newer than its date"),
        tr("Its Last-Modified header is later, or the row has no date. A day that most pages give doesn't count."),
        {"page": _older_than_their_pages},
        (Fix("use-header", tr("Take the date from Last-Modified"), _dated_as_served),),
        evidence=lambda entry, context: f"{entry.loc}: {_date_as_served(entry, context)}",
    ),
)
RULES = tuple(replace(rule, needs_pages=True) for rule in _RULES)
