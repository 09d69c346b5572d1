"""One site in the list of sites."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QMenu, QSizePolicy, QToolButton

from editor.base.translation import tr, trn
from editor.base.words import printable
from editor.model.severity import Severity
from editor.ui.state.site_list import KnownSite, KnownSitemap
from editor.ui.style import boxes, look, theme
from editor.ui.widgets.day_names import day_name

_INITIAL = 40  # pixels


class SiteCard(QFrame):
    """Its name, its sitemap's place and size, what needs attention, and when it was last audited and published."""

    open_requested = Signal(object)  # with the KnownSitemap
    put_back_requested = Signal(object)
    forget_requested = Signal(object)  # with the KnownSite

    def __init__(self, site: KnownSite) -> None:
        super().__init__()
        look.styled(self, "site").setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(site.name)
        self.site, self.sitemap = site, site.sitemaps[0]
        initial = look.styled(look.label(site.name.removeprefix("www.")[:1].upper(), bold=True, scale=1.3), "initial")
        initial.setAlignment(Qt.AlignmentFlag.AlignCenter)
        initial.setFixedSize(_INITIAL, _INITIAL)
        self._place = look.label(wrap=False, muted=True)
        name = look.label(site.name, wrap=False, bold=True, scale=1.15)
        for label in (name, self._place):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._button, self._pills = look.button("", self._act), boxes.row()
        self._button.setAutoDefault(True)  # so that Enter presses it while it has the focus
        self._button.setMinimumWidth(7 * self.fontMetrics().height())

        top = boxes.row(
            names := boxes.stack(name, self._place, gap=3),
            boxes.stack(boxes.row(self._button, self._menu_button()), None),
        )
        top.setStretchFactor(names, 1)
        bottom = boxes.row(self._pills, None, look.label(_last_done(site), wrap=False, muted=True, scale=0.94))
        margins = (18, theme.MARGIN + 2, 12, theme.MARGIN)
        row = boxes.row(
            boxes.stack(initial, None), body := boxes.stack(top, bottom, gap=9), on=self, margins=margins, gap=16
        )
        row.setStretchFactor(body, 1)
        self.show_state(0 if self.sitemap.changed_at else self.sitemap.seen.edits_gone)

    def show_state(self, edits_gone: int) -> None:
        self._puts_back = bool(edits_gone) and not self.sitemap.is_gone
        text = (
            tr("Open Last Version") if self.sitemap.is_gone else tr("Put Them Back") if self._puts_back else tr("Open")
        )
        self._button.setText(text)
        self._button.setAccessibleName(f"{text}: {self.site.name}")
        look.styled(self._button, "main" if self._puts_back else "plain")
        boxes.empty(self._pills)
        for pill in self._pills_for(edits_gone):
            self._pills.addWidget(pill)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        size, metrics = f"  ·  {_size_of(self.sitemap)}", self._place.fontMetrics()
        if others := len(self.site.sitemaps) - 1:
            size += "  ·  " + trn("{count} more sitemap", "{count} more sitemaps", others)
        room = self._place.width() - metrics.horizontalAdvance(size)
        self._place.setText(metrics.elidedText(_place_of(self.sitemap), Qt.TextElideMode.ElideMiddle, room) + size)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self.open_requested.emit(self.sitemap)

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        """The first click has begun to open it."""

    def _act(self) -> None:
        (self.put_back_requested if self._puts_back else self.open_requested).emit(self.sitemap)

    def _pills_for(self, edits_gone: int) -> list[QLabel]:
        """The problems of a file that has changed are not known until it is opened."""
        seen, changed = self.sitemap.seen, self.sitemap.changed_at
        if self.sitemap.is_gone:
            return [look.pill(tr("The file is no longer there"), Severity.WARNING)]
        said = [tr("Changed on {day}", day=day_name(changed))] if changed else []
        said += (
            [trn("{count} of your edits is gone", "{count} of your edits are gone", edits_gone)] if edits_gone else []
        )
        pills = [look.pill(": ".join(said), Severity.WARNING)] if said else []
        if seen.errors and not changed:
            pills.append(look.pill(trn("{count} error", "{count} errors", seen.errors), Severity.ERROR))
        elif seen.warnings and not changed:
            pills.append(look.pill(trn("{count} warning", "{count} warnings", seen.warnings), Severity.WARNING))
        if count := self.site.new_findings:
            pills.append(look.pill(trn("{count} new finding", "{count} new findings", count), Severity.WARNING))
        return pills or [look.pill(tr("No problems"))]

    def _menu_button(self) -> QToolButton:
        menu, button = QMenu(self), look.icon_button("more", tr("More"))
        button.setAccessibleName(f"{tr('More')}: {self.site.name}")
        for sitemap in self.site.sitemaps:
            place = _place_of(sitemap) if sitemap.paths else printable(sitemap.seen.location)
            text = tr("Open {name}", name=place)
            menu.addAction(look.menu_text(text), partial(self.open_requested.emit, sitemap))
        menu.addSeparator()
        menu.addAction(tr("&Forget This Site…"), partial(self.forget_requested.emit, self.site))
        button.setMenu(menu)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return button


def _place_of(sitemap: KnownSitemap) -> str:
    if not sitemap.paths:
        return tr("Opened from the web")
    path, home = sitemap.paths[0], Path.home()
    return printable(str("~" / path.relative_to(home) if path.is_relative_to(home) else path))


def _size_of(sitemap: KnownSitemap) -> str:
    size = trn("{count} URL", "{count} URLs", sitemap.seen.urls)
    return f"{trn('{count} file', '{count} files', sitemap.seen.files)}, {size}" if sitemap.seen.files > 1 else size


def _last_done(site: KnownSite) -> str:
    said = [tr("Audited {day}", day=day_name(site.audited)) if site.audited else tr("Never audited")]
    return "  ·  ".join(said + ([tr("published {day}", day=day_name(site.published))] if site.published else []))
