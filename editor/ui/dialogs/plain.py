"""A dialog that is a form and two buttons."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPushButton, QVBoxLayout, QWidget

from editor.ui.dialogs.form import Form


class FormDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str = "OK", body: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(480)
        self.form = Form()
        layout = QVBoxLayout(self)
        layout.addWidget(self.form)
        if body:
            layout.addWidget(body, 1)
            self.resize(820, 520)
        self.confirm = add_buttons(self, layout, verb)


def add_buttons(dialog: QDialog, layout: QVBoxLayout, verb: str) -> QPushButton:
    """Adds Cancel, and returns the button that Enter presses."""
    buttons = QDialogButtonBox()
    layout.addWidget(buttons)
    confirm = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
    buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole).setAutoDefault(False)
    confirm.setDefault(True)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return confirm
