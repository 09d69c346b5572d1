"""A dialog that is a form, perhaps a body, and two buttons."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.model.severity import Severity
from editor.ui.dialogs.form import Form
from editor.ui.style import look, theme
from editor.ui.widgets.focus import first_stop_in


class FormDialog(QDialog):
    """The base of most dialogs: a Form, perhaps a body below it, and two buttons."""

    def __init__(self, parent: QWidget, title: str, verb: str = tr("OK"), body: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(520)
        self.form, self._body, self._buttons = Form(), body, QDialogButtonBox()
        self._check: Callable[[], object] = lambda: None
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(*[theme.MARGIN] * 4)
        self._layout.addWidget(self.form)
        if body:
            self.resize(820, 520)
        self.confirm = self._buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self._buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole).setAutoDefault(False)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        self.form.refolded.connect(self.fit)

    def exec(self) -> int:
        """Adds the body and the buttons last, so that they follow the form's rows in the tab order."""
        chosen = self._body.focusWidget() if self._body else None  # reparenting the body resets this
        if self._body:
            self._layout.addWidget(self._body, 1)
        self._layout.addWidget(self._buttons)
        self.confirm.setDefault(True)
        if chosen:
            chosen.setFocus()
        elif self.focusWidget() is None:
            (first_stop_in(self.form) or first_stop_in(self) or self.confirm).setFocus()
        self.fit()
        look.resize_within_screen(self, self.size())
        return super().exec()

    def require(self, check: Callable[[], object]) -> None:
        """Keeps the dialog open, and shows the message, if `check` raises a SitemapError on OK."""
        self._check, self._error_label = check, self.form.say("", Severity.ERROR)
        self.form.changed.connect(lambda: self._show_error(""))
        self._show_error("")

    def accept(self) -> None:
        try:
            self._check()
        except SitemapError as refusal:
            self._show_error(str(refusal))
        else:
            super().accept()

    def fit(self) -> None:
        """Resizes a dialog without a body to its form. Call it after showing or hiding rows."""
        if self._body is None:
            self.form.rows.activate()
            self._layout.activate()
            width = max(self.width() if self.isVisible() else 0, self.minimumWidth(), self.minimumSizeHint().width())
            self.resize(width, max(self._layout.totalHeightForWidth(width), 0))
            self._keep_the_buttons_on_the_screen()

    def _keep_the_buttons_on_the_screen(self) -> None:
        screen = self.screen().availableGeometry()
        if self.isVisible() and (beyond := self.frameGeometry().bottom() - screen.bottom()) > 0:
            self.move(self.x(), max(self.y() - beyond, screen.top()))

    def _show_error(self, text: str) -> None:
        self._error_label.setText(text)
        self.form.rows.setRowVisible(self._error_label, bool(text))
        self.fit()
