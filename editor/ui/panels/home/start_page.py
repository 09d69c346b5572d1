"""What the window shows while no file is open."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QAction, QIcon, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QFrame, QScrollArea, QWidget

from editor.base.translation import tr
from editor.base.words import printable
from editor.ui.style import boxes, look, theme
from editor.ui.widgets.focus import is_enter
from editor.ui.widgets.messages import APPLICATION
from editor.ui.widgets.section import Section

_MOST_RECENT = 5
_WIDTH = 48  # in lines of text


class StartPage(QScrollArea):
    """Offers the ways to begin, and the recent files."""

    def __init__(
        self, actions: Mapping[str, QAction], recent: Sequence[Path], open_file: Callable[[Path], object]
    ) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._drop_zone = self._make_drop_zone(actions["open"])
        offers = {
            "open-web": (tr("Open from the web"), tr("Give a site, and its sitemaps are found")),
            "new": (tr("New sitemap"), tr("Type or paste its addresses")),
            "new-from-site": (tr("New from site"), tr("Crawl a website, or read its built folder")),
            "import": (tr("Import URLs"), tr("From a CSV file, a workbook or a feed")),
            "site-move": (tr("Move a site"), tr("Pair its pages, and write the redirects")),
            "example": (tr("Try the example"), tr("A small shop, with things to fix")),
        }
        ways = (_Choice(*texts, actions[name].icon(), actions[name].trigger) for name, texts in offers.items())
        files: list[QWidget] = [
            _Choice(printable(path.name), printable(str(path.parent)), look.icon("recent"), partial(open_file, path))
            for path in recent[:_MOST_RECENT]
        ]
        no_files = look.label(tr("The files that you open appear here."), muted=True)
        no_files.setContentsMargins(theme.GAP, theme.GAP, 0, 0)
        columns = boxes.row(gap=2 * theme.MARGIN)
        for section in (
            Section(tr("Start"), *ways, indent=theme.GAP),
            Section(tr("Recent files"), *files or [no_files], indent=theme.GAP),
        ):
            columns.addWidget(section, 1, Qt.AlignmentFlag.AlignTop)
        name = look.label(APPLICATION, wrap=False, bold=True, scale=1.9)
        promise = look.label(tr("Opens the broken file, and changes only what you change."), muted=True)
        heading = boxes.row(look.IconLabel(QApplication.windowIcon(), 48), boxes.stack(name, promise), gap=theme.MARGIN)
        boxes.stack(heading, self._drop_zone, columns, on=(centre := QWidget()), gap=20)
        centre.setMaximumWidth(_WIDTH * self.fontMetrics().height())
        middle = boxes.row(None, centre, None)
        middle.setStretchFactor(centre, 100)
        boxes.stack(None, middle, None, on=(page := QWidget()), margins=(theme.MARGIN,) * 4)
        self.setWidget(page)

    def show_dragging(self, is_dragging: bool) -> None:
        look.styled(self._drop_zone, focused=is_dragging)

    def _make_drop_zone(self, open_action: QAction) -> QFrame:
        zone = look.frame("drop")
        title = look.label(tr("Drop a sitemap here"), bold=True, scale=1.25)
        kinds = look.label(tr("XML, an index, a .gz file or a table. Broken ones too."), muted=True)
        for text in (title, kinds):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        button = look.button(tr("Open a Sitemap…"), open_action.trigger, "main")
        button.setAutoDefault(True)  # so that Enter presses it
        boxes.stack(
            title,
            kinds,
            boxes.row(None, button, None, margins=(0, 6, 0, 0)),
            on=zone,
            margins=(theme.MARGIN, 24, theme.MARGIN, 24),
            gap=6,
        )
        return zone


class _Choice(QAbstractButton):
    def __init__(self, title: str, description: str, icon: QIcon, act: Callable[[], object]) -> None:
        super().__init__(text=look.menu_text(title), icon=icon)
        self.setAccessibleDescription(description)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedHeight(2 * self.fontMetrics().height() + 16)
        self._title = title
        self.clicked.connect(lambda: act())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours, line = theme.colours(), self.fontMetrics().height()
        text = QRect(42, 7, self.width() - 42 - theme.GAP, line)
        description = self.fontMetrics().elidedText(
            self.accessibleDescription(), Qt.TextElideMode.ElideMiddle, text.width()
        )
        with QPainter(self) as painter:
            if self.underMouse():
                look.fill_rounded(painter, self.rect(), colours.hover)
            if self.hasFocus():
                look.draw_focus(painter, self.rect(), 1)
            look.draw_icon(painter, self.icon(), QPoint(19, self.rect().center().y()), 20)
            look.draw_text(painter, text.translated(0, line + 2), description, colours.muted)
            painter.setFont(theme.font(bold=True))
            look.draw_text(painter, text, self._title, colours.text)
