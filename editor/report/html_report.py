"""The report as one HTML file that needs no other."""

from collections.abc import Mapping, Sequence

from lxml import html
from lxml.html import HtmlElement

from editor.base.translation import language, tr
from editor.base.words import shortened
from editor.report.contents import Figure, Report
from editor.report.parts import and_more, colour_of, headings_of, new_in_words, table_rows, tag, tile_style
from editor.report.style import STYLE
from editor.report.topics import Topic

MOST_ROWS = 1000  # for each problem
_MOST_LINKS = 100  # for each row
_MOST_REMARKS = 20
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"  # nothing runs, and nothing is fetched


def html_bytes(report: Report) -> bytes:
    parts = [
        tag("p", report.kind, style="kicker"),
        tag("h1", report.subject),
        tag("p", report.subtitle, style="subtitle"),
        tag("p", report.verdict, style="verdict"),
        tag("div", *map(_tile, report.figures), style="tiles"),
    ]
    if remarks := [*report.caveats, *report.remarks][:_MOST_REMARKS]:
        parts.append(tag("ul", *(tag("li", shortened(remark, 400)) for remark in remarks), style="remarks"))
    if report.problems:
        parts += [tag("h2", tr("What is wrong")), _contents(report.problems)]
    if report.changes:
        parts += [tag("h2", tr("What changed")), tag("p", " ".join(report.changes))]
    if steps := [tag("li", tag("b", step.title), tag("br"), step.advice) for step in report.first_steps]:
        parts += [tag("h2", tr("What to do first")), tag("ol", *steps, style="steps")]
    if report.charts:
        figures = [_bar_chart(title, bars) for title, bars in report.charts.items()]
        parts += [tag("h2", tr("At a glance")), tag("div", *figures, style="charts")]
    for title, topics in report.parts.items():
        parts += [tag("h2", title), *map(_section, topics)]
    parts.append(tag("footer", report.credit))
    head = _head(f"{report.kind}: {report.subject}")
    page = tag("html", head, tag("body", tag("main", *parts)), lang=language())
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


def _tile(figure: Figure) -> HtmlElement:
    return tag("div", tag("strong", f"{figure.number:,}"), tag("span", figure.meaning), style=tile_style(figure))


def _bar_chart(title: str, counts: Mapping[str, int]) -> HtmlElement:
    longest, rows = max([1, *counts.values()]), []
    for label, count in counts.items():
        bar = tag("i")
        bar.set("style", f"width:{count / longest:.1%}")
        rows.append(
            tag("tr", tag("th", shortened(label, 40), scope="row"), tag("td", bar, style="bar"), _number(count))
        )
    return tag("figure", tag("figcaption", title), tag("table", *rows))


def _contents(topics: Sequence[Topic]) -> HtmlElement:
    rows = (
        tag(
            "tr",
            tag("td", _badge(topic), style="narrow"),
            tag("td", tag("a", topic.title, href=f"#{topic.anchor}")),
            tag("td", new_in_words(topic), style="number muted"),
            _number(topic.size),
        )
        for topic in topics
    )
    return tag("table", *rows, style="contents")


def _section(topic: Topic) -> HtmlElement:
    rows = list(table_rows(topic, MOST_ROWS, _MOST_LINKS))
    headings = tag("tr", *(tag("th", text) for text in headings_of(topic)))
    style = "pages" if topic.new is None else "pages dated"
    parts = [
        tag("h3", _badge(topic), " ", topic.title, " ", tag("span", f"{topic.size:,}", style="count")),
        tag("p", topic.advice, style="advice"),
        tag("table", tag("thead", headings), tag("tbody", *rows), style=style),
    ]
    if more := topic.size - len(rows):
        parts.append(tag("p", and_more(more), style="advice"))
    return tag("section", *parts, id=topic.anchor)


def _badge(topic: Topic) -> HtmlElement:
    return tag("span", topic.badge, style=f"badge {colour_of(topic)}")


def _number(count: int) -> HtmlElement:
    return tag("td", f"{count:,}", style="number")
