"""The current entry's XML, in the Entry panel."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextOption

from editor.base.translation import tr
from editor.lines.segments import Segments
from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import after, replace_entries
from editor.model.entry import Entry
from editor.model.protocol import FIELDS
from editor.operations.file.typed_xml import Excerpt, XmlMistake, retyped
from editor.ui.source.xml_editor import XmlEditor
from editor.ui.state.document_state import DocumentState
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.style import look


class EntrySource(XmlEditor):
    """Edits one entry's XML, and applies it on focus loss. Text with a mistake is kept as the entry's draft."""

    refused = Signal(str)
    drafts_settled = Signal()  # no text with a mistake is left

    def __init__(self, state: DocumentState) -> None:
        super().__init__(tr("The entry's XML"))
        look.styled(self, "field")
        self._state = state
        self._entry: Entry | None = None
        self._drafts: dict[int, str] = {}  # by entry id, so that they survive edits of the row
        self._drafted_from: dict[int, Entry] = {}
        self.box.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.applied.connect(self._apply)
        self.left.connect(self.finish_editing)
        self.cancelled.connect(self._start_again)
        self.grown.connect(lambda: self.setFixedHeight(self.wanted_height()))
        state.opened.connect(self._drafts.clear)

    def show_entry(self, entry: Entry) -> None:
        if entry != self._entry:
            if self._entry and self.is_edited:
                self._drafts[self._entry.id] = self.text
                self._drafted_from.setdefault(self._entry.id, self._entry)
            self._entry = entry
            self._start_again(self._drafts.pop(entry.id, None))
            self._apply()  # shows a draft's mistake again

    def rows_with_drafts(self) -> list[int]:
        ids = list(self._drafts)
        if self._entry and self.is_edited:
            ids.append(self._entry.id)
        return [row for row in map(self._state.working.document.rows_by_id.get, ids) if row is not None]

    def discard_drafts(self) -> None:
        self._drafts.clear()
        self._start_again()

    def finish_editing(self) -> None:
        if not self._apply():
            self.refused.emit(tr("The XML that you typed is kept, but not applied. {mistake}", mistake=self.mistake))

    def _start_again(self, draft: str | None = None) -> None:
        if self._entry and draft is None:
            self._drafted_from.pop(self._entry.id, None)
        if self._entry:
            self.open(self._entry.xml.replace("\n" + _indentation(self._entry), "\n"), draft)
        if not self._drafts and draft is None:
            self.drafts_settled.emit()

    def _apply(self) -> bool:
        """Commits the typed XML. Returns False if it has a mistake."""
        document = self._state.working.document
        row = document.rows_by_id.get(self._entry.id) if self._entry else None
        if row is None or not self.is_edited or self._state.jobs.is_busy:
            return True
        entry = document.entries[row]
        segments = Segments(document, entry.file)
        excerpt = Excerpt(segments.segment_of(row), len(entry.gap), len(entry.gap + entry.xml))
        try:
            change = retyped(segments, excerpt, self.text.replace("\n", "\n" + _indentation(entry)))
        except XmlMistake as mistake:
            self.show_mistake(mistake)
            return False
        if base := self._drafted_from.get(entry.id):
            change += _edits_since(base, entry, after(document, change))
        self._start_again()
        self._state.commit(tr("Edit XML in row {row}", row=document.number_of(row)), PlannedEdit(change, report=""))
        return True


def _edits_since(base: Entry, current: Entry, typed: Document) -> Change:
    """Returns a Change that restores values set since the draft began, unless the draft changed them too."""
    row = typed.rows_by_id.get(current.id)
    if row is None:
        return Change()
    entry = typed.entries[row]
    for field in FIELDS:
        if entry.value(field) == base.value(field) != current.value(field):
            entry = entry.with_value(field, current.value(field))
    return replace_entries(typed, [row], [entry]) if entry != typed.entries[row] else Change()


def _indentation(entry: Entry) -> str:
    return entry.gap[len(entry.gap.rstrip(" \t")) :]
