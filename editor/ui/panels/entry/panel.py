"""The current row in full: its problems, fields, images, language alternates, videos, news and XML."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from editor.base.translation import tr, trn
from editor.base.words import printable, shortened
from editor.checks.rules.rule import Rule
from editor.lines.disk_files import is_saved_as_a_list
from editor.lines.segments import Position
from editor.model.change import Change
from editor.model.document import Document
from editor.model.entry import Entry
from editor.model.extensions.elements import Extensions, Link, images_of, parse
from editor.model.pages.page_names import page_name
from editor.model.protocol import Field, Kind
from editor.model.values.durations import as_on_a_clock
from editor.operations.items.media_grid import MediaGrid
from editor.operations.urls import images_and_links
from editor.ui.panels.entry.fields import EntryFields
from editor.ui.panels.entry.item_list import ItemList
from editor.ui.panels.entry.problem_cards import ProblemCards
from editor.ui.state.file_lines import FileLines
from editor.ui.state.fix_request import FixRequest
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.state.settings import Settings
from editor.ui.style import boxes, look, theme
from editor.ui.table.tab_words import TABS
from editor.ui.table.typed_values import typed_value
from editor.ui.table.view import TableView
from editor.ui.widgets.flow_layout import FlowLayout
from editor.ui.widgets.focus import tab_after
from editor.ui.widgets.lists.side_panel import SidePanel
from editor.ui.widgets.section import Section

if TYPE_CHECKING:
    from editor.ui.panels.entry.item_pane import ItemPane
    from editor.ui.panels.entry.source import EntrySource

_MOST_LISTED = 100


class EntryPanel(SidePanel):
    """Shows and edits the current row, or the fields of all selected rows. It never shows a filtered-out row."""

    value_entered = Signal(list, str, object)  # several rows, their field, and the value or None
    detail_entered = Signal(object, list, object, str)  # as an ItemPane's
    item_requested = Signal(int, str)  # a new video or news item, for this row
    fix_requested = Signal(FixRequest)
    rule_fix_requested = Signal(Rule)
    browser_requested = Signal()
    xml_requested = Signal()
    refused = Signal(str)
    drafts_settled = Signal()

    def __init__(self, table: TableView, lines: FileLines, settings: Settings) -> None:
        self._nothing, self._whole = look.label(tr("The selected page appears here."), muted=True), QWidget()
        self._for_items = QWidget()
        super().__init__(tr("Entry"), self._nothing, self._whole, self._for_items)
        self._item_panes: dict[str, ItemPane] = {}
        self._item_layout = boxes.stack(on=self._for_items)
        self._table, self._lines, self._state = table, lines, lines.state
        self._entry: Entry | None = None
        self._shown: object = None
        self._title, self._about = look.label(bold=True, scale=1.2), look.label(muted=True)
        self._row, self._line = look.label(wrap=False, muted=True), look.link("", self.xml_requested.emit)
        self._line.setToolTip(tr("Show in XML"))
        self._cards = ProblemCards(table)
        self._fields = EntryFields()
        self._source: EntrySource | None = None  # until the XML is first unfolded
        self._images = ItemList(tr("Images"), tr("Add an image"), [tr("Image address")])
        self._languages = ItemList(tr("Languages"), tr("Add a language"), [tr("Code"), tr("Page address")])
        self._summaries = {name: look.label() for name in ("video", "news")}
        self._sections: dict[str, QWidget] = {"image": self._images, "hreflang": self._languages}
        for name, summary in self._summaries.items():
            edit = look.link(tr("Edit"), partial(table.rows_model.show_tab, name))
            self._sections[name] = Section(TABS[name].title, summary, beside=edit)
        self._adders = {name: look.link(f"+ {words.title}", partial(self._add, name)) for name, words in TABS.items()}
        self._xml = Section(tr("XML"), is_open=settings.is_shown("entry-xml"))
        self._xml.toggled.connect(partial(settings.set_shown, "entry-xml"))
        self._compose()
        self._connect()

    def finish_editing(self) -> None:
        """Commits what is being typed, so that a command such as Save includes it."""
        forms = (pane.form for pane in self._item_panes.values())
        for part in (self._fields, self._images, self._languages, self._source, *forms):
            if part:
                part.finish_editing()

    def show_a_draft(self) -> None:
        """Goes to an entry whose typed XML has a mistake."""
        if rows := self._rows_with_drafts():
            self._table.uncover([rows[0]])
            self._table.go_to(rows[0])
            self._xml.unfold()

    def discard_drafts(self) -> None:
        if self._source:
            self._source.discard_drafts()

    @property
    def has_drafts(self) -> bool:
        return bool(self._rows_with_drafts())

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._timer.start()

    def _compose(self) -> None:
        self._where, self._details = QWidget(), QWidget()  # shown only for a single row
        where = FlowLayout()
        self._where.setLayout(where)
        for part in (self._row, self._line, look.link(tr("Open in browser"), self.browser_requested.emit)):
            where.addWidget(part)
        heading = boxes.stack(self._title, self._where, self._about, gap=3)
        (adding := QWidget()).setLayout(adders := FlowLayout())
        for name, adder in self._adders.items():
            adder.setAccessibleName(TABS[name].add)
            adders.addWidget(adder)
        parts = *self._sections.values(), adding, self._xml
        boxes.stack(self._cards, *parts, on=self._details, gap=theme.MARGIN)
        # The fields come before the problems, so that they stay under the pointer from row to row.
        boxes.stack(heading, self._fields, self._details, on=self._whole, gap=theme.MARGIN)

    def _connect(self) -> None:
        # Deferred, because the change may come from one of the boxes that a refresh replaces.
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._refresh)
        for signal in (
            self._table.selectionModel().currentRowChanged,
            self._table.selection_changed,
            self._state.changed,
            self._state.rechecked,
            self._lines.counts.ready,
            self._xml.toggled,
        ):
            signal.connect(lambda *_: self._timer.start())
        self._pass_on_the_requests_of(self._cards)
        self._fields.entered.connect(self._set_field)
        self._images.edited.connect(self._set_image)
        self._languages.edited.connect(self._set_alternate)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        self._fields.finish_editing()
        for pane in self._item_panes.values():
            pane.form.finish_editing()
        row, cells = self._table.current_row, self._table.rows_model.item_cells
        are_several = self._table.selected_count > 1
        has_a_row, grid = row is not None or are_several, cells and cells.grid
        self._nothing.setVisible(not has_a_row)
        self._whole.setVisible(has_a_row and not isinstance(grid, MediaGrid))
        self._for_items.setVisible(has_a_row and isinstance(grid, MediaGrid))
        if cells and isinstance(grid, MediaGrid):
            if has_a_row:
                self._pane_for(grid).show_the_selection(cells)
            return
        for part in (self._where, self._details):
            part.setVisible(not are_several)
        if are_several:
            self._show_several(self._state.working.document.at(self._table.selected_rows()))
        elif row is not None:
            self._show_one(row)

    def _pane_for(self, grid: MediaGrid) -> "ItemPane":
        from editor.ui.panels.entry.item_pane import ItemPane

        if grid.name not in self._item_panes:
            pane = self._item_panes[grid.name] = ItemPane(self._table, grid)
            pane.detail_entered.connect(self.detail_entered)
            self._pass_on_the_requests_of(pane.cards)
            self._item_layout.addWidget(pane)
            tab_after(self._whole, pane)
        for name, pane in self._item_panes.items():
            pane.setVisible(name == grid.name)
        return self._item_panes[grid.name]

    def _pass_on_the_requests_of(self, cards: ProblemCards) -> None:
        cards.fix_requested.connect(self.fix_requested)
        cards.rule_fix_requested.connect(self.rule_fix_requested)

    def _add(self, name: str) -> None:
        if isinstance(section := self._sections[name], ItemList):
            section.show()
            section.add()
            self._adders[name].hide()
        elif (row := self._table.current_row) is not None:
            self.item_requested.emit(row, name)

    def _show_several(self, entries: Sequence[Entry]) -> None:
        if entries != self._shown:
            self._shown = entries
            self._title.setText(trn("{count} row selected", "{count} rows selected", len(entries)))
            self._about.setText(tr("What you enter here goes into all of them."))
            self._about.show()
            self._fields.show_entries(entries, ())

    def _show_one(self, row: int) -> None:
        working = self._state.working
        entry = self._entry = working.document.entries[row]
        faults = self._state.faults_of_the_row(entry)
        verdict = working.checker.pages.verdict_of(entry.loc)
        self._show_place(entry, row)
        file = tr("In {file}", file=working.document.files[entry.file].name) if len(working.sources) > 1 else ""
        about = (working.title_of(entry), file, verdict.detail if verdict else "")
        self._about.setText("\n".join(look.breakable(printable(text)) for text in about if text))
        self._about.setVisible(bool(self._about.text()))
        if self._xml.is_open:
            self._show_the_xml(entry)
        shown_filter = self._table.rows_model.arrangement.filter.text
        shown = (
            entry,
            row,
            faults,
            [self._state.problem_counts[fault.rule] for fault in faults],
            working.site,
            shown_filter,
        )
        if shown != self._shown:
            self._shown = shown
            self._title.setText(look.breakable(page_name(entry.loc, working.site)))
            self._cards.show_faults(row, faults, self._fields.last_editor)
            self._fields.show_entries([entry], faults)
            self._show_extensions(entry)

    def _show_the_xml(self, entry: Entry) -> None:
        if self._source is None:
            from editor.ui.panels.entry.source import EntrySource

            self._source = EntrySource(self._state)
            self._source.refused.connect(self.refused)
            self._source.drafts_settled.connect(self.drafts_settled)
            self._xml.add(self._source)
        self._source.show_entry(entry)

    def _rows_with_drafts(self) -> list[int]:
        return self._source.rows_with_drafts() if self._source else []

    def _show_place(self, entry: Entry, row: int) -> None:
        self._row.setText(tr("Row {row}", row=self._state.working.document.number_of(row)))
        text = self._lines.text_of(entry.file)
        if text is None:
            self._lines.counts.start_unobtrusively()
        elif not is_saved_as_a_list(self._state.working, entry.file):
            line = text.line(text.place_of(Position(text.segments.segment_of(row), len(entry.gap))))
            self._line.setText(tr("Line {line}", line=str(line.number)))
        self._line.setVisible(text is not None and not is_saved_as_a_list(self._state.working, entry.file))

    def _show_extensions(self, entry: Entry) -> None:
        frame = self._state.working.document.frame_of(entry)
        found, site = parse(entry, frame), self._state.working.site
        self._images.show_items(entry.id, [[image] for image in images_of(found)], site)
        self._languages.show_items(entry.id, [link for _, link in found.alternates], site)
        for name, lines in (("video", _videos(found)), ("news", _news(found))):
            shown = (look.breakable(printable(shortened(line, 200))) for line in lines[:_MOST_LISTED])
            self._summaries[name].setText("\n".join(shown))
        for name, is_there in {
            "image": found.of("image"),
            "video": found.of("video"),
            "news": found.of("news"),
            "hreflang": found.alternates,
        }.items():
            self._sections[name].setVisible(bool(is_there))
            self._adders[name].setVisible(not is_there and frame.kind is Kind.URLSET)

    def _set_field(self, entries: Sequence[Entry], field: Field, text: str) -> None:
        working = self._state.working
        rows_by_id = working.document.rows_by_id
        rows = sorted(rows_by_id[entry.id] for entry in entries if entry.id in rows_by_id)
        if rows and not self._state.jobs.is_busy:
            self._shown = None  # the box is to show the value as it is stored
            value = typed_value(field, text, working.site)
            if len(rows) == 1:
                self._table.rows_model.set_value(rows[0], field, value)
            else:
                self.value_entered.emit(rows, field, value)
            self._timer.start()

    def _set_image(self, place: int, texts: Sequence[str] | None) -> None:
        address = typed_value("loc", texts[0], self._state.working.site) if texts else None
        self._edit(tr("Edit an image"), partial(images_and_links.set_image, place=place, address=address))

    def _set_alternate(self, place: int, texts: Sequence[str] | None) -> None:
        link = Link(texts[0], typed_value("loc", texts[1], self._state.working.site) or "") if texts else None
        self._edit(tr("Edit a language alternate"), partial(images_and_links.set_alternate, place=place, link=link))

    def _edit(self, title: str, plan: Callable[[Document, int], Change]) -> None:
        document = self._state.working.document
        row = document.rows_by_id.get(self._entry.id) if self._entry else None
        if row is not None and not self._state.jobs.is_busy:
            self._state.commit(title, PlannedEdit(plan(document, row), report=""))


def _videos(found: Extensions) -> list[str]:
    described = ((video.text_of("title") or tr("(no title)"), video.text_of("duration")) for video in found.of("video"))
    return [f"{title}, {as_on_a_clock(duration)}" if duration else title for title, duration in described]


def _news(found: Extensions) -> list[str]:
    lines = []
    for news in found.of("news"):
        texts = {part.name: part.text for part in news.descendants()}
        wanted = [texts.get(name) for name in ("title", "name", "publication_date")]
        lines.append(", ".join(filter(None, wanted)) or tr("(empty)"))
    return lines
