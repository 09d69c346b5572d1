"""What readers are given, and what they give back."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from editor.base.errors import SitemapError
from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.formats.common.chunked_text import ChunkedText
from editor.formats.common.repair_trail import RepairTrail
from editor.model.document import Document
from editor.model.extensions.item_kinds import RowDetails
from editor.model.values.dates import DateOrder

SourceKind = Literal["urlset", "index", "text", "feed", "table"]
XML_KINDS = ("urlset", "index")
_CONTEXT = 24
_LINE_BREAK = lazy_pattern(r"[\r\n]")


@dataclass(frozen=True)
class ReadOptions:
    """What the user can say about a file that its content doesn't settle."""

    encoding: str | None = None
    site: str | None = None
    date_order: DateOrder | None = None
    all_rows: bool = False  # of a crawl export, not just its indexable HTML pages
    with_titles: bool = False  # from a table's column, which a sitemap has no place for


class Repair(NamedTuple):
    """Something that was changed to get the file open. The line is that of the file on disk."""

    kind: str
    line: int
    message: str
    text: str | ChunkedText = ""  # the text that was repaired, shared by all the repairs of a pass
    new: str = ""
    start: int = 0
    end: int | None = None

    @property
    def old(self) -> str:
        return self.text[self.start : self.end]

    @property
    def before(self) -> str:
        return self._in_its_line(self.old)

    @property
    def after(self) -> str:
        return self._in_its_line(self.new)

    def _in_its_line(self, middle: str) -> str:
        """`middle` with the text on either side of the repair, and an ellipsis where the line goes on."""
        left = _LINE_BREAK.split(self.text[max(0, self.start - _CONTEXT - 1) : self.start])[-1].lstrip()
        right = ""
        if self.end is not None and not self.old.endswith("\n"):
            right = _LINE_BREAK.split(self.text[self.end : self.end + _CONTEXT + 1])[0]
        if len(left) > _CONTEXT:
            left = f"…{left[1:]}"
        if len(right) > _CONTEXT:
            right = f"{right[:-1]}…"
        return (left + middle + right).strip()


class Misread(NamedTuple):
    """A file's values hold bytes that don't fit the encoding that it states."""

    line: int  # of the first
    stated: str
    likely: Sequence[str]  # the likeliest first

    @property
    def in_words(self) -> str:
        if self.likely[0] == self.stated:
            text = tr("Line {line} has stray bytes that are not {stated}.", line=str(self.line), stated=self.stated)
            return " ".join([text, tr("Read that way, each becomes “\ufffd”.")])
        return tr(
            "Line {line} has bytes that are not {stated}. The file is probably in {likely}.",
            line=str(self.line),
            stated=self.stated,
            likely=self.likely[0],
        )


@dataclass
class ReadResult:
    """What a reader made of one file: its Document, and how it got there."""

    document: Document
    kind: SourceKind
    entry_lines: Callable[[], Sequence[int]]  # on demand, because few callers need them
    repairs: list[Repair] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # what the user should know about how it was read
    encoding: str = "UTF-8"
    columns: Collection[str] | None = None  # the columns of a table, a list or a feed. None for XML.
    details: Mapping[int, RowDetails] = field(default_factory=dict)  # a table's cells for each entry's videos and news
    titles: Mapping[str, str] = field(default_factory=dict)  # by URL, if the options ask for them
    misread: Misread | None = None
    has_other_sheets: bool = False
    compressed: bool = False
    holds_code: bool = False  # PHP or a template, which saving over it would destroy
    front_matter: str = ""
    trail: RepairTrail = field(default_factory=RepairTrail)

    @property
    def is_xml(self) -> bool:
        """Whether it is an XML sitemap, rather than one made from a table, a list or a feed."""
        return self.kind in XML_KINDS

    def keep_misread_if_in_an_entry(self) -> None:
        """Clears `misread` unless an entry is affected. Bad bytes do no harm elsewhere, as in an unused column."""
        if self.misread and not any("\ufffd" in entry.xml for entry in self.document.entries):
            self.misread = None
        self.document.files[0].is_misread = self.misread is not None


class Unrepairable(SitemapError):
    """XML that is still broken after repair, with its text, so that a person can mend it."""

    def __init__(self, reason: str, line: int, text: str) -> None:
        super().__init__(tr("The XML could not be repaired. Line {line}: {reason}", line=str(line), reason=reason))
        self.reason, self.line, self.text = reason, line, text


class NeedsDateOrder(SitemapError):
    """A table's dates can be read either way, so the user must say whether the day or the month comes first."""


class NeedsSite(SitemapError):
    """A table lists paths, so the user must say which site they belong to."""
