"""Actions as data. Menus, the toolbar and the context menu are built from them."""

from collections.abc import Callable, Iterable, Sequence
from enum import Flag, auto
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QToolBar, QWidget

from editor.ui import look

SEPARATOR = "-"


class Need(Flag):
    """The facts that decide whether an action is enabled."""

    NOTHING = 0
    IDLE = auto()
    DOCUMENT = auto()
    FILE = auto()
    SEVERAL_FILES = auto()
    ROWS = auto()
    SELECTION = auto()
    PAGES = auto()  # rather than an index, whose entries have no priority or frequency
    FILE_ORDER = auto()  # the table is neither sorted nor filtered
    PROBLEMS = auto()
    UNDO = auto()
    REDO = auto()
    ORIGINAL = auto()


class Action(NamedTuple):
    name: str
    text: str
    run: Callable[[], object]
    needs: Need = Need.DOCUMENT
    keys: Sequence[str | QKeySequence.StandardKey] = ()
    icon: str = ""
    short_text: str = ""  # for the toolbar
    always: bool = False  # even while a job is running


class Actions:
    def __init__(self, window: QWidget, actions: Iterable[Action], before_each: Callable[[], None]) -> None:
        self._before_each = before_each
        self._made = {action.name: (action, self._make(action, window)) for action in actions}

    def __getitem__(self, name: str) -> QAction:
        return self._made[name][1]

    def enable_for(self, facts: Need) -> None:
        for action, made in self._made.values():
            made.setEnabled((action.needs if action.always else action.needs | Need.IDLE) in facts)

    def fill(self, target: QMenu | QToolBar, names: Iterable[str | QMenu | QAction]) -> None:
        for name in names:
            if name == SEPARATOR:
                target.addSeparator()
            elif isinstance(name, QMenu):
                target.addAction(name.menuAction())
            else:
                target.addAction(self[name] if isinstance(name, str) else name)

    def _make(self, action: Action, window: QWidget) -> QAction:
        def run() -> None:
            self._before_each()
            action.run()

        made = QAction(action.text, window)
        sequences = (
            QKeySequence.keyBindings(key) if not isinstance(key, str) else [QKeySequence(key)] for key in action.keys
        )
        made.setShortcuts(list({keys.toString(): keys for group in sequences for keys in group}.values()))
        shortcut = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        made.setToolTip(f"{made.toolTip()} ({shortcut})" if shortcut else made.toolTip())
        if action.icon:
            made.setIcon(look.icon(action.icon))
        if action.short_text:
            made.setIconText(action.short_text)
        made.triggered.connect(run)
        window.addAction(made)
        return made
