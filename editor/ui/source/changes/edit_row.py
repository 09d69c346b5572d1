"""One line of the kept edits, which unfolds to its pages."""

from collections.abc import Callable
from typing import NamedTuple, cast

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QWidget

from editor.base.translation import tr, trn
from editor.memory.review import Review
from editor.model.pages.page_names import page_name
from editor.model.severity import Severity
from editor.operations.change_summary import line_of
from editor.operations.merge.page_edit import PageEdit
from editor.operations.recipes import edit_words
from editor.operations.recipes.edit_list import ListedEdit
from editor.ui.style import boxes, look, theme
from editor.ui.widgets.day_names import day_name
from editor.ui.widgets.lists.lines import Lines

_AT_FIRST, _ROWS_OF_ALL = 3, 10
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_INDENT = 26  # so that the pages line up with the sentence


class PageLine(NamedTuple):
    """What an edit does to one page."""

    page: str
    what: str
    is_new: bool = False


class EditRow(QFrame):
    """The sentence with its switch, what it is for, and Change and Forget."""

    switched = Signal(bool)
    change_requested = Signal()
    forget_requested = Signal()
    folded = Signal(bool)  # whether it is open now
    stepped = Signal(int, int)  # the place of a control, and -1 for the Up key or +1 for Down

    def __init__(self, line: ListedEdit, review: Review, *, is_open: bool) -> None:
        super().__init__()
        look.styled(self, "line")
        self._line, self._review, self._pages = line, review, review.pages_of(line)
        is_on = line.state != "off"
        switch = QCheckBox()
        switch.setChecked(is_on)
        switch.setAccessibleName(line.sentence)
        switch.clicked.connect(self.switched)
        sentence = look.label(look.breakable(line.sentence), bold=is_on, muted=not is_on)
        change, forget = (
            look.link(tr("Change"), self.change_requested.emit),
            look.link(tr("Forget"), self.forget_requested.emit),
        )
        self._fold = look.icon_button("chevron-down", tr("Show the pages"))
        for button in (change, forget, self._fold):
            button.setAccessibleName(f"{button.text() or button.toolTip()}: {line.sentence}")
        self._fold.setCheckable(True)
        self._fold.toggled.connect(self._show_pages)
        self._fold.clicked.connect(self.folded)

        self.controls: list[QWidget] = [switch, change, forget, self._fold]
        for control in self.controls:
            control.installEventFilter(self)

        is_gone_among_others = line.state == "gone" and any(other.state == "there" for other in review.lines)
        detail = boxes.row(look.label(self._detail(), wrap=False, muted=True))
        if is_gone_among_others:
            detail.addWidget(look.pill(tr("gone"), Severity.WARNING))
        first, second = (
            boxes.row(switch, sentence, gap=3),
            boxes.row(detail, None, *self.controls[1:], gap=theme.MARGIN),
        )
        first.setStretchFactor(sentence, 1)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(4, 6, 0, 6)
        self._grid.setVerticalSpacing(6)
        self._grid.addLayout(first, 0, 0)
        self._grid.addLayout(second, 0, 1)
        self._grid.setColumnStretch(0, 1)
        self._grid.setColumnStretch(1, 1)
        self._unfolded: list[QWidget] = []
        self._fold.setChecked(is_open)

    def eventFilter(self, control: QObject, event: QEvent) -> bool:
        """A button would take these keys to its neighbour in the same line, such as from Change to Forget."""
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress and event.key() in _STEPS:
            self.stepped.emit(self.controls.index(cast(QWidget, control)), _STEPS[event.key()])
            return True
        return False

    def _detail(self) -> str:
        line, (entries, new) = self._line, self._pages
        if line.state == "off":
            return tr("Switched off")
        if line.state == "overruled":
            return tr("The new value stays")
        if line.rule is None:
            return tr("{what}, in place", what=day_name(line.time)) if line.state == "there" else day_name(line.time)
        pages = trn("{count} page", "{count} pages", len(entries) or line.rule.pages)
        if new:
            return tr("{pages}, {count} of them new", pages=pages, count=new)
        return pages if line.state == "gone" else tr("{what}, in place", what=pages)

    def _show_pages(self, is_open: bool, *, shows_all: bool = False) -> None:
        self._fold.setIcon(look.icon("chevron-up" if is_open else "chevron-down", "muted"))
        while self._unfolded:
            self._unfolded[-1].hide()
            self._unfolded.pop().deleteLater()
        if not is_open:
            return
        count, line_at = self._page_lines()
        if shows_all:
            table = Lines(tr("Pages"), (tr("Page"), tr("Edit"), ""))
            table.show_lines(count, lambda place: (*line_at(place)[:2], tr("new") if line_at(place).is_new else ""))
            table.setFixedHeight((min(count, _ROWS_OF_ALL) + 1) * theme.row_height())
            self._add(1, table)
            return
        for place, (page, what, is_new) in enumerate(map(line_at, range(min(count, _AT_FIRST))), 1):
            boxes.row(
                look.label(look.breakable(what)),
                *([look.pill(tr("new"))] if is_new else []),
                None,
                on=(edit := QWidget()),
            )
            self._add(place, look.label(look.breakable(page)), edit)
        if count > _AT_FIRST:
            show_all = look.link(tr("Show all {count}", count=count), lambda: self._show_pages(True, shows_all=True))
            boxes.row(show_all, None, on=(holder := QWidget()))
            self._add(_AT_FIRST + 1, holder)
        elif not count:
            self._add(
                1,
                look.label(
                    tr("It changes no page of this file.")
                    if self._line.state != "off"
                    else tr("Switch it on to see its pages."),
                    muted=True,
                ),
            )

    def _add(self, row: int, *parts: QWidget) -> None:
        parts[0].setContentsMargins(_INDENT, 0, 0, 0)
        for column, part in enumerate(parts):
            self._grid.addWidget(part, row, column, 1, 2 // len(parts))
            self._unfolded.append(part)

    def _page_lines(self) -> tuple[int, Callable[[int], PageLine]]:
        site, result, (entries, new) = self._review.site, self._review.put_back.result, self._pages

        def of_the_rule(place: int) -> PageLine:
            old = entries[place]
            row = result.rows_by_id.get(old.id)
            _, what, before, after = line_of((old, None if row is None else result.entries[row]), briefly=True)
            return PageLine(page_name(old.loc, site), what if row is None else f"{before}  →  {after}", place < new)

        if self._line.rule and not entries:
            met = self._review.put_back.pages_met_by(self._line.rule)
            return len(met), lambda place: PageLine(page_name(met[place].loc, site), tr("Nothing to change"))
        if self._line.rule:
            return len(entries), of_the_rule
        return len(self._line.pages), lambda place: _line_of_an_edit(self._line.pages[place], site)


def _line_of_an_edit(edit: PageEdit, site: str | None) -> PageLine:
    page = edit.url if edit.action == "frame" else page_name(edit.url, site)
    if edit.action in ("add", "delete"):
        return PageLine(page, tr("Added") if edit.action == "add" else tr("Deleted"))
    (aspect,) = edit.aspects
    was, now = edit_words.old_and_new(aspect, edit.was.get(aspect), edit.now.get(aspect), site)
    return PageLine(page, f"{edit_words.ASPECT_TITLES[aspect]}  {was}  →  {now}")
