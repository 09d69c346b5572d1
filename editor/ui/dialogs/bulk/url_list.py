"""The dialog that takes a list of URLs, and shows what the sitemap has for each."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QWidget

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.files.file_reader import load_file
from editor.formats.loader import load_text
from editor.model.severity import Severity
from editor.model.values import urls
from editor.operations.exchange.list_match import ListMatch
from editor.operations.exchange.page_finder import Match
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.state.jobs import Jobs
from editor.ui.style import boxes, look, theme
from editor.ui.widgets import messages
from editor.ui.widgets.lists.lines import Lines
from editor.working.working_copy import WorkingCopy

_TYPING_PAUSE = 200
_ORDER = ("similar", "missing", "foreign", "found")  # what needs a look comes first


class ListUse(NamedTuple):
    """What the user has chosen to do with a list."""

    match: ListMatch
    renames: bool
    takes_similar: bool
    adds_missing: bool


class UrlListDialog(FormDialog):
    """The list is read again after each pause in typing."""

    def __init__(self, parent: QWidget, working: WorkingCopy, text: str) -> None:
        super().__init__(parent, tr("Use a List of URLs"), tr("Select"), body := QWidget())
        self._working = working
        self._match: ListMatch | None = None
        self._accept_when_ready = False
        example = tr("Paste URLs or paths, a table or a whole mail. Two columns, old and new, rename pages.")
        self._text = look.styled(QPlainTextEdit(text, placeholderText=example, tabChangesFocus=True), "field")
        self._text.setAccessibleName(tr("List"))
        self._text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self._summary, self._notes = look.label(bold=True), look.label()
        self._renames = QCheckBox(tr("&Rename the pages in the first column to the addresses in the second"))
        self._renames.setChecked(True)
        self._similar, self._missing = QCheckBox(), QCheckBox()
        self._lines = Lines(tr("Addresses"), (tr("In your list"), tr("In the sitemap")))
        opener = look.button(tr("&Open a File…"), self._open_a_file)
        opener.setAutoDefault(False)
        heading = boxes.row(look.label(tr("Your list"), bold=True), None, opener)
        options = self._renames, self._similar, self._missing
        parts = heading, self._text, self._summary, self._notes, self._lines, *options
        layout = boxes.stack(*parts, on=body, gap=theme.GAP)
        layout.setStretchFactor(self._text, 2)
        layout.setStretchFactor(self._lines, 3)
        self.form.hide()
        self.resize(820, 600)
        self._jobs = Jobs(self, patience=0.05)
        self._timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self._timer.timeout.connect(self._read)
        self._text.textChanged.connect(self._outdate)
        for option in options:
            option.toggled.connect(self._show_the_choices)
        self._read()
        (self.confirm if self._match else self._text).setFocus()

    @property
    def use(self) -> ListUse:
        assert self._match
        renames = bool(self._match.list.pairs) and self._renames.isChecked()
        return ListUse(self._match, renames, self._similar.isChecked(), self._missing.isChecked() and not renames)

    def accept(self) -> None:
        """If the list is still being read, accepts once it is."""
        if self._timer.isActive() or self._jobs.is_busy:
            self._accept_when_ready = True
        elif self.confirm.isEnabled():
            super().accept()

    def done(self, result: int) -> None:
        self._timer.stop()
        self._jobs.drop()
        super().done(result)

    def _open_a_file(self) -> None:
        if path := messages.file_to_open(self, tr("Open a List"), self._working.source.path, messages.SITEMAP_FILES):
            self._timer.stop()
            self._jobs.run(
                "",
                lambda progress: ListMatch(self._working, load_file(path, None, progress), progress),
                self._take_from_a_file,
                lambda refusal: self._refuse(SitemapError(f"{path.name}: {refusal}")),
            )

    def _take_from_a_file(self, match: ListMatch) -> None:
        self._text.setPlainText(match.list.text)
        self._timer.stop()
        self._take(match)
        self.confirm.setFocus()

    def _outdate(self) -> None:
        self._jobs.drop()
        self._accept_when_ready = False
        self.confirm.setEnabled(True)
        self._timer.start()

    def _read(self) -> None:
        def work(progress: Progress) -> ListMatch:
            return ListMatch(self._working, load_text(text, progress), progress)

        if (text := self._text.toPlainText()).strip():
            self._jobs.run("", work, self._take, self._refuse)
        else:
            self._refuse(None)

    def _refuse(self, refusal: SitemapError | None) -> None:
        self._match, self._accept_when_ready = None, False
        look.styled(self._summary, severity=Severity.WARNING).setText(str(refusal or ""))
        self._lines.show_lines(0, lambda _: ())
        for part in (self._notes, self._renames, self._similar, self._missing):
            part.hide()
        self.confirm.setText(tr("Select"))
        self.confirm.setEnabled(False)

    def _take(self, match: ListMatch) -> None:
        def line(number: int) -> Sequence[str]:
            address, found = ordered[number]
            return urls.readable(address), _in_words(found, match)

        self._match = match
        ordered = sorted(match.matches.items(), key=lambda pair: _ORDER.index(pair[1].state))
        summary = trn(
            "{found} of {count} address is in the sitemap.",
            "{found} of {count} addresses are in the sitemap.",
            len(ordered),
            found=len(match.having("found")),
        )
        look.styled(self._summary, severity=None).setText(summary)
        self._notes.setText("\n".join(match.list.notes))
        self._notes.setVisible(bool(match.list.notes))
        self._lines.show_lines(len(ordered), line)
        self._show_the_choices()
        if self._accept_when_ready:
            self._accept_when_ready = False
            self.accept()

    def _show_the_choices(self) -> None:
        if self._match is None:
            return
        match, renames, takes_similar, adds_missing = self.use
        similar, missing = len(match.having("similar")), len(match.urls_to_add())
        self._renames.setVisible(bool(match.list.pairs))
        self._similar.setVisible(similar > 0)
        self._similar.setText(
            trn(
                "Also take the {count} page with a &similar address",
                "Also take the {count} pages with a &similar address",
                similar,
            )
        )
        self._missing.setVisible(missing > 0 and not renames)
        self._missing.setText(
            trn("&Add the {count} that was not found", "&Add the {count} that were not found", missing)
        )
        count = len(match.rows(similar=takes_similar)) + (missing if adds_missing else 0)
        if renames:
            self.confirm.setText(trn("Rename {count} Page…", "Rename {count} Pages…", count))
        else:
            self.confirm.setText(trn("Select {count} Page", "Select {count} Pages", count))
        self.confirm.setEnabled(count > 0)


def _in_words(found: Match, match: ListMatch) -> str:
    if found.state == "similar":
        return tr("Similar: {url}", url=urls.readable(urls.as_seen_from(match.listed_as(found), found.url)))
    return {"found": tr("Found"), "missing": tr("Not found"), "foreign": tr("Not on this site")}[found.state]
