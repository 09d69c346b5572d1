"""An index and its sitemaps, each with its count and a mark if it is not saved."""

from PySide6.QtCore import QPoint, QTimer, Signal
from PySide6.QtWidgets import QWidget

from editor.base.translation import tr, trn
from editor.base.words import printable
from editor.model.document import SitemapFile
from editor.model.protocol import Kind
from editor.ui.style import boxes, look, theme
from editor.ui.table.model import TableModel
from editor.ui.widgets.lists.count_list import CountedLine, CountList
from editor.ui.widgets.section import Section

_PAUSE = 100


class FilesPanel(QWidget):
    """Shown when several files are open."""

    file_chosen = Signal(int)
    new_file_requested = Signal()
    menu_requested = Signal(int, QPoint)
    pages_dropped = Signal(str)  # on the file of this name

    def __init__(self, model: TableModel) -> None:
        super().__init__()
        self._model, self._state = model, model.state
        self._list, self._unsaved = CountList(tr("Files"), most=8), set[int]()
        self._new = look.link(tr("+ New"), self.new_file_requested.emit)
        self._new.setAccessibleName(tr("New Sitemap"))
        self._new.setToolTip(tr("Add a sitemap to the index. Right-click one to rename or remove it."))
        self._list.menu_requested.connect(self._ask_for_a_menu)
        boxes.stack(Section(tr("Files"), self._list, beside=self._new, indent=theme.GAP), on=self)
        self._target: int | None = None  # the file that pages are being dragged over
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE)
        self._timer.timeout.connect(self._look_for_edits)
        self._list.chosen.connect(lambda key: self.file_chosen.emit(int(key)))
        model.rearranged.connect(self._refresh)
        self._state.changed.connect(lambda: self._timer.start())
        for signal in (self._state.opened, self._state.saved):
            signal.connect(self._look_for_edits)

    def aim_at(self, point: QPoint) -> None:
        """Highlights the file under this point of the screen, if the table's rows can go into it."""
        key, files = self._list.key_at(point), self._state.working.document.files
        takes_them = key is not None and files[int(key)].frame.kind is self._model.arrangement.kind
        self._target = int(key) if key is not None and takes_them else None
        self._refresh()

    def drop_at(self, point: QPoint) -> None:
        self.aim_at(point)
        target = self._target
        self.aim_at(QPoint())
        if target is not None and not self._state.jobs.is_busy:
            self.pages_dropped.emit(self._state.working.document.files[target].name)

    def _look_for_edits(self) -> None:
        working = self._state.working
        self._unsaved = set(working.edited_files()) if len(working.sources) > 1 else set()
        self._refresh()

    def _refresh(self) -> None:
        document = self._state.working.document
        self.setVisible(len(document.files) > 1)
        self._new.setVisible(document.is_an_index_with_pages)
        self._list.show_lines([self._line_for(number, file) for number, file in document.present_files.items()])

    def _ask_for_a_menu(self, key: str, point: QPoint) -> None:
        if self._state.working.document.is_an_index_with_pages:
            self.menu_requested.emit(int(key), point)

    def _line_for(self, number: int, file: SitemapFile) -> CountedLine:
        is_index, is_unsaved = file.frame.kind is Kind.INDEX, number in self._unsaved
        if is_index:
            tip = trn(
                "{name} is an index of {count} sitemap.",
                "{name} is an index of {count} sitemaps.",
                file.entry_count,
                name=file.name,
            )
        else:
            tip = trn("{name} lists {count} URL.", "{name} lists {count} URLs.", file.entry_count, name=file.name)
        return CountedLine(
            str(number),
            printable(file.name),
            file.entry_count,
            look.icon("index" if is_index else "new", "muted"),
            " ".join([tip, tr("It has changes that are not saved.")]) if is_unsaved else tip,
            is_chosen=number in (self._model.arrangement.file, self._target),
            is_unsaved=is_unsaved,
        )
