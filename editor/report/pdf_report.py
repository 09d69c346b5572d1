"""The report as a PDF, laid out in the part of HTML that Qt can print. Its first page stands on its own."""

from collections.abc import Iterator, Mapping, Sequence

from lxml import html
from lxml.html import HtmlElement

from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.report.contents import Figure, Report
from editor.report.parts import and_more, as_shown, headings_of, new_in_words, table_rows, tag
from editor.report.topics import Topic

MOST_ROWS = 200  # for each problem
_MOST_LINKS = 20  # for each row
_KINDS_ON_THE_FIRST_PAGE = 10
_MOST_REMARKS = 20
_STYLE = """
body { color: #1c2330; font-size: 9.5pt }
a { color: #2458d3; text-decoration: none }
p { margin: 0 0 4px 0 }
.kicker { color: #2458d3; font-weight: 600 }
.subject { font-size: 22pt; font-weight: 600; margin: 0 }
.verdict { font-size: 12pt; margin: 12px 0 8px 0 }
.heading { font-size: 13pt; font-weight: 600; margin: 16px 0 5px 0 }
.new-page { page-break-before: always; margin-top: 0 }
.topic { font-size: 11pt; font-weight: 600; margin: 0 0 2px 0 }
.muted { color: #5b6575; font-weight: 400 }
.tile { background-color: #f2f4f7; padding: 8px }
.figure { font-size: 18pt; font-weight: 600; margin: 0 }
.error { color: #b3261e; background-color: #fdeaea }
.warning { color: #845400; background-color: #fdf2d3 }
.note { color: #23479f; background-color: #e8effd }
.fixed { color: #17663a; background-color: #e2f4e8 }
.ruled { border-collapse: collapse }
.ruled td, .ruled th { padding: 3px 6px 3px 4px; border-bottom: 1px solid #dfe3ea }
.pages td, .pages th { font-size: 8pt }
.pages td.about { padding-top: 16px; border-bottom: 0 }
th { color: #5b6575; font-weight: 600; text-align: left }
.chart td { font-size: 8.5pt }
.bar { background-color: #2458d3 }
"""


def pdf_bytes(report: Report) -> bytes:
    from editor.report.pdf_printer import printed  # the other formats do without Qt

    page = tag("body", *_first_page(report), *_other_pages(report))
    title = as_shown(f"{report.kind}: {report.subject}")
    return printed(html.tostring(page, encoding="unicode"), _STYLE, title, footer=f"{title} · {report.credit}")


def _first_page(report: Report) -> Iterator[HtmlElement]:
    yield tag("p", report.kind, style="kicker")
    yield tag("p", shortened(report.subject, 100), style="subject")
    yield tag("p", shortened(report.subtitle, 200), style="muted")
    yield tag("p", report.verdict, style="verdict")
    tiles = [_tile(figure, 100 // len(report.figures)) for figure in report.figures]
    yield tag("table", tag("tr", *tiles), width="100%", cellspacing="4")
    if report.caveat:
        yield tag("p", shortened(report.caveat, 300), style="muted")
    if report.problems:
        yield _heading(tr("What is wrong"))
        yield _summary(report.problems[:_KINDS_ON_THE_FIRST_PAGE])
        if more := len(report.problems[_KINDS_ON_THE_FIRST_PAGE:]):
            text = trn("{count} more kind of problem follows.", "{count} more kinds of problem follow.", more)
            yield tag("p", text, style="muted")
    if report.changes:
        yield _heading(tr("What changed"))
        yield tag("p", report.changes)
    if report.first_steps:
        yield _heading(tr("What to do first"))
        for number, step in enumerate(report.first_steps, 1):
            yield tag("p", tag("b", f"{number}. {step.title}"), tag("br"), shortened(step.advice, 300))


def _other_pages(report: Report) -> Iterator[HtmlElement]:
    yield tag("p", tr("At a glance"), style="heading new-page")
    charts = [_bar_chart(title, bars) for title, bars in report.charts.items()]
    pairs = (charts[start : start + 2] for start in range(0, len(charts), 2))
    yield tag("table", *(tag("tr", *pair) for pair in pairs), width="100%", cellpadding="6")
    if report.remarks:
        yield _heading(tr("About the crawl"))
        yield from (tag("p", shortened(remark, 400)) for remark in report.remarks[:_MOST_REMARKS])
    for topic in report.topics:
        yield from _section(topic)


def _heading(text: str) -> HtmlElement:
    return tag("p", text, style="heading")


def _tile(figure: Figure, percent: int) -> HtmlElement:
    style = f"tile {figure.severity}" if figure.severity is not None and figure.number else "tile"
    number = tag("p", f"{figure.number:,}", style="figure")
    return tag("td", number, tag("p", figure.meaning), style=style, width=f"{percent}%")


def _colour_of(topic: Topic) -> str:
    return "fixed" if topic.severity is None else str(topic.severity)


def _summary(topics: Sequence[Topic]) -> HtmlElement:
    rows = (
        tag(
            "tr",
            tag("td", topic.severity_in_words, style=_colour_of(topic), width="13%"),
            tag("td", topic.title),
            tag("td", new_in_words(topic), style="muted", align="right", width="16%"),
            tag("td", f"{topic.size:,}", align="right", width="11%"),
        )
        for topic in topics
    )
    return tag("table", *rows, style="ruled", width="100%")


def _bar_chart(title: str, counts: Mapping[str, int]) -> HtmlElement:
    longest, rows = max([1, *counts.values()]), []
    for label, count in counts.items():
        bar = tag("table", tag("tr", tag("td", style="bar")), width=f"{max(100 * count // longest, 3)}%")
        cells = [tag("td", shortened(label, 22), width="48%"), tag("td", bar, width="34%")]
        rows.append(tag("tr", *cells, tag("td", f"{count:,}", align="right")))
    return tag("td", tag("p", tag("b", title)), tag("table", *rows, style="chart", width="100%"), width="50%")


def _section(topic: Topic) -> Iterator[HtmlElement]:
    """The title is in the table's head, so that it stays with the first row and is repeated on each page."""
    headings, rows = headings_of(topic), list(table_rows(topic, MOST_ROWS, _MOST_LINKS))
    badge = tag("span", f" {topic.severity_in_words} ", style=_colour_of(topic))
    title = tag("p", badge, f" {topic.title} ", tag("span", f"{topic.size:,}", style="muted"), style="topic")
    about = tag("td", title, tag("p", topic.advice, style="muted"), style="about", colspan=str(len(headings)))
    widths = _widths_for(topic)
    columns = (tag("th", text, align="left", width=f"{width}%") for text, width in zip(headings, widths, strict=True))
    yield tag("table", tag("thead", tag("tr", about), tag("tr", *columns)), *rows, style="ruled pages", width="100%")
    if more := topic.size - len(rows):
        yield tag("p", and_more(more), style="muted")


def _widths_for(topic: Topic) -> list[int]:
    """The columns' shares of the page in per cent."""
    links, since = [22] if topic.has_links else [], [] if topic.new is None else [13]
    rest = 100 - sum(links) - sum(since)
    return [rest * 55 // 100, rest - rest * 55 // 100, *links, *since]
