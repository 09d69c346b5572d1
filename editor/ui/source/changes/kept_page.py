"""The kept edits as sentences, with what is to be decided before they are put back."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QFrame, QScrollArea, QWidget

from editor.base.translation import tr, trn
from editor.memory.review import News, Review
from editor.operations.recipes.edit_list import ListedEdit, about_new_pages_deleted
from editor.ui.source.changes.conflict_cards import ConflictCards
from editor.ui.source.changes.edit_row import EditRow
from editor.ui.state.memory_state import MemoryState
from editor.ui.style import boxes, look, theme
from editor.ui.widgets.section import Section

_AT_A_TIME = 60  # lines of a section
_MARGIN = theme.MARGIN + 8


class KeptPage(QFrame):
    """Shows the last review, until a newer one is ready."""

    put_back_requested = Signal()
    save_requested = Signal()
    keep_requested = Signal()
    export_requested = Signal()
    change_requested = Signal(object)  # with the ListedEdit
    forget_requested = Signal(object)
    switch_requested = Signal(list, bool)  # with ListedEdits

    def __init__(self, memory: MemoryState) -> None:
        super().__init__()
        look.styled(self, "surface")
        self._memory = memory
        self._unfolded: set[str] = set()  # the sentences of the lines that show their pages
        self._most_lines, self._shows_the_waiting = _AT_A_TIME, False
        self.setAccessibleName(tr("Your kept edits"))
        self._title, self._explanation = look.label(bold=True, scale=1.25), look.label(muted=True)
        self._export = look.button(tr("Export as Recipe"), self.export_requested.emit)
        self._keep = look.button(tr("Keep This File"), self.keep_requested.emit)
        self._keep.setToolTip(tr("Switches off the edits that are gone. You can switch them on again."))
        self._put_back = look.button(tr("Put Them Back"), self.put_back_requested.emit, "main")
        self._switch_on = look.button(tr("Switch All On"), lambda: self.switch_requested.emit(self._switched_off, True))
        self._switched_off: list[ListedEdit] = []
        self._save = look.button(tr("Save"), self.save_requested.emit, "main")
        self._conflicts = ConflictCards()
        self._conflicts.chosen.connect(memory.choose)
        self._to_decide = Section(tr("To decide"), self._conflicts)

        self._buttons = (self._switch_on, self._export, self._keep, self._put_back, self._save)
        words = boxes.stack(self._title, self._explanation, gap=4)
        heading = boxes.row(
            words, boxes.stack(boxes.row(*self._buttons), None), margins=(_MARGIN,) * 4, gap=theme.MARGIN
        )
        heading.setStretchFactor(words, 1)
        self._sections, content = boxes.stack(gap=_MARGIN), look.frame("surface")
        boxes.stack(
            self._to_decide, self._sections, None, on=content, margins=(_MARGIN, 0, _MARGIN, _MARGIN), gap=_MARGIN
        )
        self._area = QScrollArea(widgetResizable=True)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._area.setWidget(content)
        boxes.stack(heading, self._area, on=self).setStretchFactor(self._area, 1)
        self._rows: list[EditRow] = []
        self.clear()

    def clear(self) -> None:
        self._title.setText(tr("Looking for your kept edits…"))
        self._explanation.clear()
        for part in (*self._buttons, self._to_decide):
            part.hide()
        self._remove_the_rows()

    def show_review(self, review: Review) -> None:
        focused = QApplication.focusWidget()
        name = focused.accessibleName() if focused and self.isAncestorOf(focused) else None
        if name is not None:
            self.setFocus()  # or it would pass on to whatever comes next, such as a message's Undo
        self._show_the_heading(review)
        conflicts = review.put_back.merge.conflicts
        self._conflicts.show_conflicts(conflicts, review.site)
        self._to_decide.setVisible(bool(conflicts))
        self._remove_the_rows()
        waiting = [line for line in review.lines if line.state == "waiting"]
        single = [line for line in review.lines if not line.rule and line.state != "waiting"]
        self._add_section(
            review,
            tr("Bulk edits, which new pages get too"),
            [line for line in review.lines if line.rule and line.state != "waiting"],
        )
        self._add_section(review, tr("Page by page"), single)
        title = trn(
            "{count} edit is waiting for a page that is no longer listed",
            "{count} edits are waiting for pages that are no longer listed",
            len(waiting),
        )
        self._add_section(review, title, waiting, can_be_folded=True)
        if name:
            self._focus_on(name)

    def _show_the_heading(self, review: Review) -> None:
        is_outdated = any(source.changed_on_disk for source in self._memory.state.working.sources)
        if is_outdated:
            title = tr("Another program has just changed the file")
            said = [
                tr("This list is about the sitemap as it is open here. The message below takes you to the new file.")
            ]
        elif review.gone:
            title = self._memory.about_the_loss(len(review.gone))
            deleted = review.new_pages_deleted
            said = [_about(review.news), about_new_pages_deleted(deleted, review.site) if deleted else ""]
        elif review.lines:
            is_in_place = any(line.state == "there" for line in review.lines)
            title = tr("Your kept edits are in place") if is_in_place else tr("There is nothing to put back")
            said = [tr("When another program writes over the file, you can put them back with one click.")]
        else:
            title = tr("No edits are kept yet")
            said = [tr("Each save keeps what you changed, so that it can be put back when a generator writes over it.")]
        self._title.setText(title)
        self._explanation.setText(look.breakable(" ".join(filter(None, said))))
        self._export.setVisible(any(line.state != "off" for line in review.lines))
        self._switched_off = [line for line in review.lines if line.state == "off"]
        self._switch_on.setVisible(len(self._switched_off) > 1 and not review.gone)
        self._keep.setVisible(bool(review.gone) and not is_outdated)
        has_something_to_do = bool(review.gone or review.put_back.merge.conflicts)
        self._put_back.setText(tr("Put Them Back") if review.gone else tr("Keep These Choices"))
        self._put_back.setVisible(has_something_to_do and not is_outdated)
        self._save.setVisible(not has_something_to_do and not is_outdated and self._memory.state.is_modified)

    def _remove_the_rows(self) -> None:
        self._rows = []
        boxes.empty(self._sections)

    def _add_section(
        self, review: Review, title: str, lines: Sequence[ListedEdit], *, can_be_folded: bool = False
    ) -> None:
        def show_more() -> None:
            self._most_lines += _AT_A_TIME
            self.show_review(review)

        def fold(is_open: bool) -> None:
            self._shows_the_waiting = is_open

        if not lines:
            return
        layout = boxes.stack(
            *(self._row_for(line, review) for line in lines[: self._most_lines]), on=(rows := QWidget())
        )
        if rest := len(lines[self._most_lines :]):
            more = look.link(trn("Show {count} more", "Show {count} more", min(rest, _AT_A_TIME)), show_more)
            layout.addWidget(more, 0, Qt.AlignmentFlag.AlignLeft)
        section = Section(title, rows, is_open=self._shows_the_waiting if can_be_folded else None)
        section.toggled.connect(fold)
        self._sections.addWidget(section)
        section.show()

    def _row_for(self, line: ListedEdit, review: Review) -> EditRow:
        def fold(is_open: bool) -> None:
            (self._unfolded.add if is_open else self._unfolded.discard)(line.sentence)

        row = EditRow(line, review, is_open=line.sentence in self._unfolded)
        row.folded.connect(fold)
        row.switched.connect(partial(self.switch_requested.emit, [line]))
        row.change_requested.connect(partial(self.change_requested.emit, line))
        row.forget_requested.connect(partial(self.forget_requested.emit, line))
        row.stepped.connect(partial(self._step, row))
        self._rows.append(row)
        return row

    def _step(self, row: EditRow, column: int, step: int) -> None:
        rows = [other for other in self._rows if other.isVisible()]
        control = rows[min(max(rows.index(row) + step, 0), len(rows) - 1)].controls[column]
        control.setFocus(Qt.FocusReason.TabFocusReason)
        self._area.ensureWidgetVisible(control)

    def _focus_on(self, name: str) -> None:
        """The rows are made anew for each review, so the keyboard goes on from the control of the same name."""
        for widget in self.findChildren(QWidget):
            if widget.accessibleName() == name and not widget.isHidden() and widget.isVisibleTo(self):
                widget.setFocus()


def _about(news: News) -> str:
    pages = trn("{count} new page", "{count} new pages", news.pages)
    dates = trn("{count} newer date", "{count} newer dates", news.dates)
    if news.pages and news.dates:
        return tr("It has {pages} and {dates}. Those stay.", pages=pages, dates=dates)
    if news.pages or news.dates:
        return tr("It has {news}. That stays.", news=pages if news.pages else dates)
    return tr("Whatever else has changed in it stays.")
