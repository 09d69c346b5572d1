"""The report as a whole."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from lxml import html
from lxml.html import HtmlElement

from editor.base.translation import language, tr
from editor.base.version import VERSION
from editor.base.words import shortened
from editor.model.severity import Severity
from editor.model.values.page_key import without_punycode
from editor.operations.site.audit import Audit
from editor.report.charts import charts_of
from editor.report.parts import Topic, bar_chart, contents, section, tag, tile
from editor.report.style import STYLE
from editor.report.topics import file_topics, site_topics
from editor.working.working_copy import WorkingCopy

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"  # nothing runs, and nothing is fetched
_MOST_REMARKS = 20


def report_bytes(working: WorkingCopy, audit: Audit | None = None) -> bytes:
    """The HTML report on the file. With an `audit`, it covers the site too."""
    entries = working.document.at(working.document.main_rows)
    of_the_site = _gravest_first(site_topics(audit) if audit else [])
    of_the_file = _gravest_first(file_topics(working, with_answers=audit is None))
    topics = _gravest_first([*of_the_site, *of_the_file])
    subject = _subject_of(working, audit)
    kind = tr("Sitemap audit") if audit else tr("Sitemap report")
    parts = [
        tag("p", kind, style="kicker"),
        tag("h1", subject),
        tag("p", f"{working.source.name} · {datetime.now().astimezone():%Y-%m-%d}", style="subtitle"),
        tag("p", _verdict(topics, audit), style="verdict"),
        tag("div", *_tiles(len(entries), topics, audit), style="tiles"),
    ]
    if audit and (remarks := audit.remarks[:_MOST_REMARKS]):
        parts.append(tag("ul", *(tag("li", shortened(remark, 400)) for remark in remarks), style="remarks"))
    if topics:
        parts += [tag("h2", tr("What needs attention")), contents(topics)]
    if charts := charts_of(entries, audit):
        figures = [bar_chart(title, bars) for title, bars in charts.items()]
        parts += [tag("h2", tr("At a glance")), tag("div", *figures, style="charts")]
    for title, its_topics in ((tr("On the site"), of_the_site), (tr("In the file"), of_the_file)):
        if its_topics:
            parts += [tag("h2", title), *map(section, its_topics)]
    parts.append(tag("footer", tr("Made with Sitemap Editor {version}.", version=VERSION)))
    page = tag("html", _head(f"{kind}: {subject}"), tag("body", tag("main", *parts)), lang=language())
    return html.tostring(page, doctype="<!doctype html>", encoding="unicode", pretty_print=True).encode()


def _head(title: str) -> HtmlElement:
    style = tag("style")
    style.text = STYLE
    return tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", {"http-equiv": "Content-Security-Policy", "content": _POLICY}),
        tag("meta", {"name": "viewport", "content": "width=device-width, initial-scale=1"}),
        tag("title", title),
        style,
    )


def _subject_of(working: WorkingCopy, audit: Audit | None) -> str:
    site = audit.findings.site if audit else working.site
    return without_punycode(site.partition("://")[2].removesuffix("/")) if site else working.source.name


def _gravest_first(topics: Iterable[Topic]) -> list[Topic]:
    return sorted(topics, key=lambda topic: -topic.severity)


def _total(topics: Iterable[Topic], severity: Severity) -> int:
    return sum(topic.size for topic in topics if topic.severity is severity)


def _verdict(topics: Sequence[Topic], audit: Audit | None) -> str:
    if _total(topics, Severity.ERROR):
        return tr("The sitemap has errors, which can keep pages out of search results. Mend those first.")
    if _total(topics, Severity.WARNING):
        return tr("The sitemap has no errors, but some things in it deserve a look.")
    if audit and audit.findings.has_every_link:
        return tr("The sitemap is sound, and lists every page that was found.")
    return tr("No errors and no warnings were found.")


def _tiles(listed: int, topics: Sequence[Topic], audit: Audit | None) -> Iterator[HtmlElement]:
    yield tile(listed, tr("URLs listed"))
    if audit:
        yield tile(len(audit.findings.belonging()), tr("Pages found"))
        yield tile(len(audit.groups["missing"]), tr("Missing"), Severity.ERROR)
        yield tile(len(audit.groups["dead"]), tr("Dead"), Severity.ERROR)
        others = [topic for topic in topics if topic.anchor not in ("missing", "dead")]
        yield tile(_total(others, Severity.ERROR), tr("Other errors"), Severity.ERROR)
    else:
        yield tile(_total(topics, Severity.ERROR), tr("Errors"), Severity.ERROR)
    yield tile(_total(topics, Severity.WARNING), tr("Warnings"), Severity.WARNING)
    yield tile(_total(topics, Severity.NOTE), tr("Notes"), Severity.NOTE)
