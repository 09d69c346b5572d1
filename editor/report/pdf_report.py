"""The report as a PDF, laid out in the part of HTML that Qt can print. Its first page stands on its own."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from lxml import html
from lxml.html import HtmlElement

from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.report.contents import Figure, Report
from editor.report.parts import and_more, as_shown, colour_of, headings_of, new_in_words, table_rows, tag, tile_style
from editor.report.pdf_printer import Section, printed
from editor.report.topics import Topic

MOST_ROWS = 200  # for each problem
_MOST_LINKS = 15  # for each row, which must fit on a page
_KINDS_ON_THE_FIRST_PAGE = 10
_MOST_REMARKS = 20
_STYLE = """
body { color: #1c2330; font-size: 9.5pt }
a { color: #2458d3; text-decoration: none }
p { margin: 0 0 4px 0 }
.kicker { color: #2458d3; font-weight: 600 }
.subject { font-size: 22pt; font-weight: 600; margin: 0 }
.verdict { font-size: 11pt; margin: 12px 0 8px 0 }
.heading { font-size: 13pt; font-weight: 600; margin: 16px 0 5px 0 }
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
.spaced { padding-top: 16px }
th { color: #5b6575; font-weight: 600 }
.chart td { font-size: 8.5pt }
.steps { margin-bottom: 8px }
.bar { background-color: #2458d3 }
"""


def pdf_bytes(report: Report) -> bytes:
    title = as_shown(f"{report.kind}: {report.subject}")
    return printed(_sections(report), _STYLE, title, footer=f"{title} · {report.credit}")


def _sections(report: Report) -> Iterator[Section]:
    yield Section(_html(tag("p", report.kind, style="kicker")), [_html(*_first_page(report))])
    charts = [_bar_chart(title, bars) for title, bars in report.charts.items()]
    pairs = zip_longest(charts[::2], charts[1::2], fillvalue=tag("td", width="50%"))
    rows = (_html(tag("table", tag("tr", *pair), width="100%", cellpadding="6")) for pair in pairs)
    yield Section(_html(_heading(tr("At a glance"))), rows, begins_a_page=True)
    remarks = (_html(tag("p", shortened(remark, 400))) for remark in report.remarks[:_MOST_REMARKS])
    yield Section(_html(_spaced(_heading(tr("About the crawl")))), remarks)
    yield from map(_section, report.topics)


def _html(*elements: HtmlElement) -> str:
    return html.tostring(tag("body", *elements), encoding="unicode")


def _first_page(report: Report) -> Iterator[HtmlElement]:
    yield tag("p", shortened(report.subject, 100), style="subject")
    yield tag("p", shortened(report.subtitle, 200), style="muted")
    yield tag("p", report.verdict, style="verdict")
    yield from (tag("p", tag("b", shortened(caveat, 300)), style="steps") for caveat in report.caveats)
    tiles = [_tile(figure, 100 // len(report.figures)) for figure in report.figures]
    yield tag("table", tag("tr", *tiles), width="100%", cellspacing="4")
    if report.problems:
        yield _heading(tr("What is wrong"))
        yield _summary(report.problems[:_KINDS_ON_THE_FIRST_PAGE])
        if more := len(report.problems[_KINDS_ON_THE_FIRST_PAGE:]):
            text = trn("{count} more kind of problem follows.", "{count} more kinds of problem follow.", more)
            yield tag("p", text, style="muted")
    if report.changes:
        yield _heading(tr("What changed"))
        yield from (tag("p", shortened(sentence, 300)) for sentence in report.changes)
    if report.first_steps:
        yield _heading(tr("What to do first"))
        for number, step in enumerate(report.first_steps, 1):
            yield tag("p", tag("b", f"{number}. {step.title}"), tag("br"), shortened(step.advice, 300), style="steps")


def _spaced(*elements: HtmlElement) -> HtmlElement:
    """With room above. Qt gives a piece's first paragraph no margin."""
    return tag("table", tag("tr", tag("td", *elements, style="spaced")), width="100%", cellspacing="0")


def _heading(text: str) -> HtmlElement:
    return tag("p", text, style="heading")


def _tile(figure: Figure, percent: int) -> HtmlElement:
    number = tag("p", f"{figure.number:,}", style="figure")
    return tag("td", number, tag("p", figure.meaning), style=tile_style(figure), width=f"{percent}%")


def _summary(topics: Sequence[Topic]) -> HtmlElement:
    rows = (
        tag(
            "tr",
            tag("td", topic.severity_in_words, style=colour_of(topic), width="13%"),
            tag("td", topic.title),
            tag("td", new_in_words(topic), style="muted", align="right", width="16%"),
            tag("td", f"{topic.size:,}", align="right", width="11%"),
        )
        for topic in topics
    )
    headings = tag("tr", tag("th", tr("Problem"), colspan="3", align="left"), tag("th", tr("Count"), align="right"))
    return tag("table", headings, *rows, style="ruled", width="100%")


def _bar_chart(title: str, counts: Mapping[str, int]) -> HtmlElement:
    longest, rows = max([1, *counts.values()]), []
    for label, count in counts.items():
        share = min(max(100 * count // longest, 2), 99)
        parts = tag("td", style="bar", width=f"{share}%"), tag("td", width=f"{100 - share}%")
        bar = tag("table", tag("tr", *parts), width="100%", cellspacing="0")
        cells = [tag("td", shortened(label, 22), width="48%"), tag("td", bar, width="34%")]
        rows.append(tag("tr", *cells, tag("td", f"{count:,}", align="right")))
    return tag("td", tag("p", tag("b", title)), tag("table", *rows, style="chart", width="100%"), width="50%")


def _section(topic: Topic) -> Section:
    def as_a_table(row: HtmlElement) -> HtmlElement:
        for cell, width in zip(row, _widths_for(topic), strict=True):
            cell.set("width", f"{width}%")
        return tag("table", row, style="ruled pages", width="100%")

    badge = tag("span", f" {topic.badge} ", style=colour_of(topic))
    title = tag("p", badge, f" {topic.title} ", tag("span", f"{topic.size:,}", style="muted"), style="topic")
    headings = tag("tr", *(tag("th", text, align="left") for text in headings_of(topic)))
    rows = [_html(as_a_table(row)) for row in table_rows(topic, MOST_ROWS, _MOST_LINKS)]
    if more := topic.size - len(rows):
        rows.append(_html(tag("p", and_more(more), style="muted")))
    return Section(_html(_spaced(title, tag("p", topic.advice, style="muted")), as_a_table(headings)), rows)


def _widths_for(topic: Topic) -> list[int]:
    """The columns' shares of the page in per cent."""
    links, since = [22] if topic.has_links else [], [] if topic.new is None else [13]
    rest = 100 - sum(links) - sum(since)
    return [rest * 55 // 100, rest - rest * 55 // 100, *links, *since]
