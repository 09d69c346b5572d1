"""Export Redirects: for which server, with a look at the rules."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr
from editor.base.words import printable
from editor.files.file_source import FileSource
from editor.formats.redirects.format_list import REDIRECT_FORMATS
from editor.model.severity import Severity
from editor.moves.redirect_file import RedirectFile, RedirectPlan
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.panels.progress_strip import ProgressStrip
from editor.ui.state.jobs import Jobs
from editor.ui.state.settings import Settings
from editor.ui.style import boxes, look, theme
from editor.ui.widgets import messages

_RULES_SHOWN = 200


class RedirectDialog(FormDialog):
    """Writes the file itself, and closes once it has. Then `report` says what was written."""

    def __init__(self, parent: QWidget, plan: RedirectPlan, sources: Sequence[FileSource], settings: Settings) -> None:
        body = QWidget()
        super().__init__(parent, tr("Export Redirects"), tr("Export…"), body)
        self._plan, self._sources, self._settings = plan, sources, settings
        self._jobs = Jobs(self)
        self.report, self.severity = "", Severity.NOTE
        titles = {name: kind.title for name, kind in REDIRECT_FORMATS.items()}
        self._format = self.form.choice(tr("&For:"), titles, settings.redirect_format)
        self._summary, self._remarks = look.label(bold=True), look.styled(look.label(), severity=Severity.WARNING)
        self._advice = look.label(muted=True)
        self._rules = QPlainTextEdit(
            readOnly=True, tabChangesFocus=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap
        )
        self._rules.setFont(theme.code_font())
        self._rules.setAccessibleName(tr("Rules"))
        parts = (self._summary, self._remarks, self._rules, self._advice, ProgressStrip(self._jobs))
        boxes.stack(*parts, on=body, gap=theme.GAP)
        self.form.changed.connect(self._preview)
        self._jobs.busy_changed.connect(self.form.setDisabled)
        self._jobs.busy_changed.connect(self.confirm.setDisabled)
        self.finished.connect(self._jobs.drop)
        self._preview()

    def mention(self, text: str, offer: tuple[str, Callable[[], object]] | None = None) -> None:
        """Adds a line about the pages that get no redirect. Taking its offer closes the dialog."""
        line = boxes.row(said := look.label(text))
        line.setStretchFactor(said, 1)
        if offer:
            line.addWidget(link := look.link(offer[0], self.reject))
            link.clicked.connect(lambda: offer[1]())
        self.form.rows.addRow(line)

    def accept(self) -> None:
        kind = REDIRECT_FORMATS[self._format.value()]
        beside = self._sources[-1].suggested_path("").with_name(kind.file_name)
        path = messages.file_to_write(self, self.windowTitle(), beside, tr("All files (*)"), is_merged=kind.has_a_block)
        if path is None:
            return

        def write(progress: Progress) -> RedirectFile:
            file = RedirectFile(self._plan, kind, path, progress)
            file.write(self._sources)
            return file

        def refuse(refusal: SitemapError) -> None:
            messages.refuse(self, tr("Exporting {name} failed.", name=path.name), refusal)

        self._settings.redirect_format = kind.name
        self._jobs.run(tr("Exporting {name}", name=path.name), write, lambda file: self._finish(file, path), refuse)

    def _finish(self, file: RedirectFile, path: Path) -> None:
        remarks = list(file.remarks)
        written = tr("Wrote {name}: {summary}", name=path.name, summary=file.summary)
        self.report = printable(" ".join([written, *remarks, self._advice.text()]))
        self.severity = Severity.WARNING if remarks else Severity.NOTE
        super().accept()

    def _preview(self) -> None:
        kind = REDIRECT_FORMATS[self._format.value()]

        def work(progress: Progress) -> tuple[RedirectFile, list[str]]:
            file = RedirectFile(self._plan, kind, None, progress)
            return file, list(file.remarks)

        def show(result: tuple[RedirectFile, list[str]]) -> None:
            file, remarks = result
            self._summary.setText(file.summary)
            self._remarks.setText("\n".join(map(printable, remarks)))
            self._remarks.setVisible(bool(remarks))
            lines = kind.text_of(file.rules[:_RULES_SHOWN]).splitlines()
            self._rules.setPlainText("\n".join([*lines, *(["…"] if len(file.rules) > _RULES_SHOWN else [])]))
            self.confirm.setEnabled(bool(file.rules) or kind.has_a_block)  # a block may be emptied

        self._advice.setText(kind.advice)
        self._jobs.run(tr("Working out the rules"), work, show, lambda refusal: self._summary.setText(str(refusal)))
