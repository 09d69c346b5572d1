"""A dialog's settings. Each helper adds a row, watches it, and returns its widget."""

from collections.abc import Mapping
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
    QRadioButton,
    QStyledItemDelegate,
    QWidget,
)

from editor.model.severity import Severity
from editor.ui.widgets import look, theme
from editor.ui.widgets.value_editors import Editor

T = TypeVar("T")
E = TypeVar("E", bound=Editor)


class Choice(QComboBox, Generic[T]):
    """A drop-down list whose items stand for values."""

    def __init__(self) -> None:
        super().__init__(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setItemDelegate(QStyledItemDelegate(self))  # which the style sheet applies to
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

    def __init__(self) -> None:
        super().__init__()
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(0, 0, 0, 4)
        self.rows.setSpacing(theme.GAP)
        self.rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.ExpandingFieldsGrow)

    def note(self, text: str) -> None:
        self.rows.addRow(look.label(text, muted=True))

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

    def editor(self, title: str, editor: E, value: str) -> E:
        editor.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 32))
        editor.set_value(value)
        editor.edited.connect(self.changed)
        self.add(title, editor)
        return editor

    def flags(self, title: str, options: Mapping[str, bool]) -> list[QCheckBox]:
        boxes = [QCheckBox(text) for text in options]
        row = QHBoxLayout()
        row.setSpacing(18)
        for box, checked in zip(boxes, options.values(), strict=True):
            box.setChecked(checked)
            box.toggled.connect(self.changed)
            row.addWidget(box)
        row.addStretch()
        self.rows.addRow(title, row)
        return boxes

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
        widget.setAccessibleName(title.replace("&", "").rstrip(":"))
        self.rows.addRow(title, widget)
