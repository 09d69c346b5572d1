"""A dialog's settings. Each helper adds a row, watches it, and returns its widget."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QRadioButton,
    QSpinBox,
    QStyledItemDelegate,
    QWidget,
)

from editor.base.translation import without_mnemonic
from editor.model.severity import Severity
from editor.ui.style import boxes, look, theme
from editor.ui.widgets.value_editors import Editor

T = TypeVar("T")
E = TypeVar("E", bound=Editor)


class Choice(QComboBox, Generic[T]):
    """A drop-down list whose items stand for values."""

    def __init__(self) -> None:
        super().__init__(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setItemDelegate(QStyledItemDelegate(self))  # the style sheet doesn't apply to the default one
        self._values: list[T] = []

    def offer(self, options: Mapping[T, str], chosen: T | None = None) -> None:
        self.clear()
        self._values = list(options)
        self.addItems(list(options.values()))
        self.setCurrentIndex(self._values.index(chosen) if chosen in self._values else 0)

    def value(self) -> T:
        return self._values[self.currentIndex()]


class Radios(QWidget, Generic[T]):
    """A row of radio buttons that stand for values."""

    def __init__(self, options: Mapping[T, str], chosen: T) -> None:
        super().__init__()
        self._values = list(options)
        self.group = QButtonGroup(self)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(18)
        for number, (value, text) in enumerate(options.items()):
            button = QRadioButton(text)
            button.setChecked(value == chosen)
            self.group.addButton(button, number)
            row.addWidget(button)
        row.addStretch()

    def value(self) -> T:
        return self._values[self.group.checkedId()]


class Form(QWidget):
    """The rows of settings in a dialog. It signals when any of them changes."""

    changed = Signal()
    refolded = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(0, 0, 0, 4)
        self.rows.setSpacing(theme.GAP)
        self.rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.ExpandingFieldsGrow)

    def note(self, text: str) -> QLabel:
        self.rows.addRow(note := look.label(text, muted=True))
        return note

    def say(self, text: str, severity: Severity | None = None) -> QLabel:
        said = look.styled(look.label(text), severity=severity)
        self.rows.addRow(said)
        return said

    def secret(self, title: str) -> QLineEdit:
        line = self.text(title)
        line.setEchoMode(QLineEdit.EchoMode.Password)
        return line

    def text(self, title: str, text: str = "", example: str = "") -> QLineEdit:
        line = QLineEdit(text, placeholderText=example)
        line.textChanged.connect(self.changed)
        self.add(title, line)
        return line

    def text_with_a_button(self, title: str, text: str, example: str, button: QPushButton) -> QLineEdit:
        line = QLineEdit(text, placeholderText=example)
        line.setAccessibleName(without_mnemonic(title).rstrip(":"))
        line.textChanged.connect(self.changed)
        heading = QLabel(title)
        heading.setBuddy(line)
        self.rows.addRow(heading, boxes.row(line, button))
        return line

    def editor(self, title: str, editor: E, value: str) -> E:
        editor.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 32))
        editor.set_value(value)
        editor.edited.connect(self.changed)
        self.add(title, editor)
        return editor

    def lines(self, title: str, text: str = "", example: str = "") -> QPlainTextEdit:
        box = look.styled(QPlainTextEdit(text, placeholderText=example, tabChangesFocus=True), "field")
        box.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 14)
        box.textChanged.connect(self.changed)
        self.add(title, box)
        return box

    def count(self, title: str, value: int | None, values: range, without: str = "") -> QSpinBox:
        """The first of the `values` is shown as `without`, if that is given."""
        box = QSpinBox(minimum=values[0], maximum=values[-1])
        box.setSpecialValueText(without)
        box.setValue(values[0] if value is None else value)
        box.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 16))
        box.valueChanged.connect(self.changed)
        self.add(title, box)
        return box

    @contextmanager
    def folded(self, title: str, *, is_open: bool = False) -> Iterator["Fold"]:
        """Puts the rows that are added inside the `with` block under a collapsible heading."""
        fold = Fold(self, title)
        yield fold
        fold.end(is_open=is_open)

    def flags(self, title: str, options: Mapping[str, bool]) -> list[QCheckBox]:
        flags = [QCheckBox(text) for text in options]
        for flag, checked in zip(flags, options.values(), strict=True):
            flag.setChecked(checked)
            flag.toggled.connect(self.changed)
        self.rows.addRow(title, boxes.row(*flags, None, gap=18))
        return flags

    def choice(self, title: str, options: Mapping[T, str], chosen: T | None = None) -> Choice[T]:
        choice: Choice[T] = Choice()
        choice.offer(options, chosen)
        choice.currentIndexChanged.connect(self.changed)
        self.add(title, choice)
        return choice

    def radios(self, title: str, options: Mapping[T, str], chosen: T) -> Radios[T]:
        radios = Radios(options, chosen)
        radios.group.idToggled.connect(self.changed)
        self.add(title, radios)
        return radios

    def add(self, title: str, widget: QWidget) -> None:
        widget.setAccessibleName(without_mnemonic(title).rstrip(":"))
        self.rows.addRow(title, widget)


class Fold:
    """Collapsible rows of a Form, and the heading that toggles them."""

    def __init__(self, form: Form, title: str) -> None:
        self._form = form
        self._heading = look.styled(QPushButton(title, autoDefault=False), "link")
        self._heading.setCheckable(True)
        self._heading_row = form.rows.rowCount()
        self._rows = range(0)
        self._applies = True
        form.rows.addRow(boxes.row(self._heading, None))

    def end(self, *, is_open: bool) -> None:
        """Ends the fold at the form's current last row."""
        self._rows = range(self._heading_row + 1, self._form.rows.rowCount())
        self._heading.setChecked(is_open)
        self._heading.toggled.connect(lambda: self._show())
        self._show()

    def set_applies(self, applies: bool) -> None:
        """Hides the whole fold, including its heading, unless it `applies`."""
        self._applies = applies
        self._show()

    def _show(self) -> None:
        is_open = self._heading.isChecked()
        self._heading.setIcon(look.icon("chevron-down" if is_open else "chevron-right", "accent"))
        self._form.rows.setRowVisible(self._heading_row, self._applies)
        for row in self._rows:
            self._form.rows.setRowVisible(row, self._applies and is_open)
        self._form.refolded.emit()
