"""The current row in full: its problems, images, language alternates, videos, news and XML."""

from collections.abc import Callable, Sequence
from functools import partial
from textwrap import dedent

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFontDatabase, QShowEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from editor.base.errors import SitemapError
from editor.base.words import printable, shortened
from editor.checks.rules.rule import Rule
from editor.model.change import Change
from editor.model.entry import Entry
from editor.model.extension_edits import alternates
from editor.model.extensions import Extensions, Link, images_of, parse
from editor.model.markup import as_value, line_end_of
from editor.model.protocol import Kind
from editor.model.severity import Severity
from editor.operations import entry_edits
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.table.table_view import TableView
from editor.ui.widgets import look

_MOST_LISTED = 100
Setter = Callable[[int, Sequence[str] | None], None]  # an item's place, and its texts or None to remove it


class EntryPanel(QTabWidget):
    """Shows and edits the current row in full."""

    fix_requested = Signal(Rule, int)  # and the row

    def __init__(self, table: TableView) -> None:
        super().__init__(documentMode=True)
        self.setAccessibleName("Entry")
        self._table, self._state = table, table.rows_model.state
        self._shown: tuple[Entry | None, list[Rule]] | None = None
        self._drafts: dict[Entry, str] = {}  # XML that was typed but not applied, kept while other rows are looked at
        self._details = QScrollArea(widgetResizable=True)
        self._xml, self._mistake, apply = QPlainTextEdit(tabChangesFocus=True), look.label(), QPushButton("Apply")
        self._details.setAccessibleName("Details")
        self._xml.setAccessibleName("XML")
        self._xml.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._mistake.setStyleSheet(f"color: {look.css(look.severity_colour(Severity.ERROR))}")
        source = QWidget()
        column = QVBoxLayout(source)
        column.setContentsMargins(0, 0, 2, 4)
        for widget in (self._xml, self._mistake, apply):
            column.addWidget(widget)
        self.addTab(self._details, "Entry")
        self.addTab(source, "XML")
        apply.clicked.connect(self._apply_xml)
        # Later, because the change may come from one of the boxes that a refresh replaces.
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._refresh)
        for signal in (
            table.selectionModel().currentRowChanged,
            self._state.opened,
            self._state.changed,
            self._state.rechecked,
        ):
            signal.connect(lambda *_: self._timer.start())

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().height() * 16, 0)

    def finish_editing(self) -> None:
        """Takes what is being typed, before a command such as Save goes ahead without it."""
        for box in self._details.findChildren(QLineEdit):
            if box.hasFocus():
                box.editingFinished.emit()
        if self._xml.hasFocus():
            self._apply_xml()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._timer.start()

    def _refresh(self) -> None:
        row = self._table.current_row
        entry = None if row is None else self._state.working.document.entries[row]
        rules = (
            list(dict.fromkeys(fault.rule for fault in self._state.working.checker.faults_of(entry))) if entry else []
        )
        if not self.isVisible() or (entry, rules) == self._shown:
            return
        if self._shown and self._shown[0] and self._xml.document().isModified():
            self._drafts[self._shown[0]] = self._xml.toPlainText()
        self._shown = entry, rules
        draft = self._drafts.pop(entry, None) if entry else None
        self._mistake.setText("Not applied yet." if draft else "")
        self._xml.setEnabled(entry is not None)
        self._xml.setPlainText(draft or (dedent(self._indentation(entry) + entry.xml) if entry else ""))
        self._xml.document().setModified(bool(draft))
        content = QWidget()
        column = QVBoxLayout(content)
        if entry and row is not None:
            self._describe(column, entry, rules, row)
        else:
            column.addWidget(look.label("Choose a row."))
        column.addStretch()
        boxes = self._details.findChildren(QLineEdit)
        focused = next((place for place, box in enumerate(boxes) if box.hasFocus()), None)
        for box in boxes:
            box.blockSignals(True)
        scrolled = self._details.verticalScrollBar().value()
        self._details.setWidget(content)
        content.show()
        self._details.verticalScrollBar().setValue(scrolled)
        if focused is not None and (boxes := content.findChildren(QLineEdit)):
            boxes[min(focused, len(boxes) - 1)].setFocus()

    def _describe(self, column: QVBoxLayout, entry: Entry, rules: list[Rule], row: int) -> None:
        for rule in rules:
            line = QHBoxLayout()
            line.addWidget(QLabel(pixmap=look.severity_icon(rule.severity).pixmap(16)), 0, Qt.AlignmentFlag.AlignTop)
            line.addWidget(look.label(rule.message), 1)
            if rule.fixes:
                fix = look.icon_button("fix", f"Fix this row: {rule.title}")
                fix.clicked.connect(lambda _=False, rule=rule: self.fix_requested.emit(rule, row))
                line.addWidget(fix, 0, Qt.AlignmentFlag.AlignTop)
            column.addLayout(line)
        if (answer := self._state.working.checker.answers.of(entry.loc)) and answer.detail:
            column.addWidget(look.label(printable(answer.detail)))
        if not rules:
            column.addWidget(look.label(f"Row {row + 1:,} has no problems."))
        frame = self._state.working.document.frame_of(entry)
        if frame.kind is Kind.INDEX:
            return
        found = parse(entry, frame)

        def set_image(place: int, texts: Sequence[str] | None) -> None:
            self._edit(
                entry,
                "image",
                lambda row: entry_edits.set_image(
                    self._state.working.document, row, place, texts[0] if texts else None
                ),
            )

        def set_alternate(place: int, texts: Sequence[str] | None) -> None:
            self._edit(
                entry,
                "alternate",
                lambda row: entry_edits.set_alternate(
                    self._state.working.document, row, place, Link(*texts) if texts else None
                ),
            )

        _add_list(column, "Images", ["Image address"], [[image] for image in images_of(found)], set_image)
        _add_list(
            column,
            "Language alternates",
            ["Code", "Page address"],
            [link for _, link in alternates(found)],
            set_alternate,
        )
        for title, lines in (("Videos", _videos(found)), ("News", _news(found))):
            if lines:
                column.addWidget(_heading(title))
                column.addWidget(
                    look.label("\n".join(printable(shortened(line, 200)) for line in lines[:_MOST_LISTED]))
                )

    def _edit(self, entry: Entry, what: str, plan: Callable[[int], Change]) -> None:
        row = self._state.working.document.rows_by_id.get(entry.id)
        if row is not None and not self._table.rows_model.is_locked:
            self._state.commit(f"Edit {what} in row {row + 1:,}", PlannedEdit(plan(row)))

    def _indentation(self, entry: Entry) -> str:
        return entry.gap[len(entry.gap.rstrip(" \t")) :]

    def _apply_xml(self) -> None:
        entry = self._shown[0] if self._shown else None
        if entry and self._xml.document().isModified():
            newline = line_end_of(entry.gap + entry.xml)
            xml = self._xml.document().toRawText().strip().replace("\u2029", newline + self._indentation(entry))
            try:
                self._edit(entry, "XML", lambda row: entry_edits.set_xml(self._state.working.document, row, xml))
                self._xml.document().setModified(False)
                self._mistake.clear()
            except SitemapError as refusal:
                self._mistake.setText(str(refusal))


def _heading(title: str) -> QLabel:
    heading = look.label(title)
    heading.setStyleSheet("font-weight: bold; margin-top: 6px")
    return heading


def _add_list(
    column: QVBoxLayout, title: str, names: Sequence[str], items: Sequence[Sequence[str]], setter: Setter
) -> None:
    """A line of boxes for each item, and an empty one for adding another."""
    column.addWidget(_heading(f"{title} ({len(items):,})" if items else title))
    for place, texts in enumerate(items[:_MOST_LISTED]):
        column.addLayout(_item(names, texts, partial(setter, place)))
    if len(items) > _MOST_LISTED:
        column.addWidget(look.label("The rest are in the XML tab."))
    column.addLayout(
        _item(
            [f"New {name.lower()}" if name == names[-1] else name for name in names],
            None,
            partial(setter, len(items)),
        )
    )


def _item(
    names: Sequence[str], texts: Sequence[str] | None, setter: Callable[[Sequence[str] | None], None]
) -> QHBoxLayout:
    def commit() -> None:
        typed = [as_value(box.text()) or "" for box in boxes]
        if all(typed) and any(box.isModified() for box in boxes):
            for box in boxes:
                box.setModified(False)
            setter(typed)

    line = QHBoxLayout()
    line.setSpacing(2)
    boxes = [
        QLineEdit(text, placeholderText=name) for name, text in zip(names, texts or [""] * len(names), strict=True)
    ]
    for box in boxes:
        box.setAccessibleName(box.placeholderText())
        box.setToolTip(look.tooltip(box.text()))
        box.editingFinished.connect(commit)
        if box is not boxes[-1]:
            box.setFixedWidth(box.fontMetrics().horizontalAdvance("x-default") + 14)
        line.addWidget(box)
    if texts:
        remove = look.icon_button("close", f"Remove {shortened(texts[-1], 200)}")
        remove.setToolTip("Remove")
        remove.clicked.connect(lambda: setter(None))
        line.addWidget(remove)
    return line


def _videos(found: Extensions) -> list[str]:
    described = ((video.text_of("title") or "(no title)", video.text_of("duration")) for video in found.of("video"))
    return [f"{title}, {duration} seconds" if duration else title for title, duration in described]


def _news(found: Extensions) -> list[str]:
    wanted = ("title", "name", "publication_date")
    texts = ({part.name: part.text for part in news.descendants()} for news in found.of("news"))
    return [", ".join(filter(None, map(parts.get, wanted))) or "(empty)" for parts in texts]
