"""Actions as data, and the Qt actions and menus that are made from them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Flag, auto
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QMenuBar

from editor.base.translation import without_mnemonic
from editor.ui.style import look

W = TypeVar("W", bound=QMainWindow)  # the window that actions are run on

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
    WHOLE_PAGES = auto()  # the table's rows are entries, and not their images or videos
    FILE_ORDER = auto()  # the table is neither sorted nor filtered
    PROBLEMS = auto()
    FINDINGS = auto()  # of a crawl
    UNDO = auto()
    REDO = auto()
    ORIGINAL = auto()
    TABLE = auto()  # it is the view that is shown
    TO_COPY = auto()  # cells are selected, or the view is one of text
    TO_CUT = auto()  # likewise, and it can be edited
    EDITABLE = auto()  # the view is not Changes


class Action(NamedTuple, Generic[W]):
    """A menu item: its text and keys, when it is enabled, and what it does."""

    name: str
    text: str
    run: Callable[[W], object]
    needs: Need = Need.DOCUMENT
    keys: Sequence[str | QKeySequence.StandardKey] = ()
    icon: str = ""
    short_text: str = ""  # for the toolbar
    always: bool = False  # even while a job is running, or typed XML has a mistake
    group: str = ""  # actions in the same group are mutually exclusive


class Menu(NamedTuple, Generic[W]):
    """A menu and its items."""

    name: str
    text: str
    items: Sequence["Action[W] | Menu[W] | str"] = ()  # a name stands for an action that an earlier menu has


class Actions(Mapping[str, QAction]):
    """The Qt actions of one window, by name."""

    def __init__(self, window: W, menus: Sequence[Menu[W]], finish_editing: Callable[[], bool]) -> None:
        """`finish_editing` is called before an action runs. If it returns False, the action doesn't run."""
        self._window, self._finish_editing = window, finish_editing
        self._groups: dict[str, QActionGroup] = defaultdict(lambda: QActionGroup(window))
        self._made = {action.name: (action, self._make(action)) for action in _actions_in(menus)}
        self.menus: dict[str, QMenu] = {}
        self.fill(window.menuBar(), menus)

    def __getitem__(self, name: str) -> QAction:
        return self._made[name][1]

    def __iter__(self) -> Iterator[str]:
        return iter(self._made)

    def __len__(self) -> int:
        return len(self._made)

    def enable_for(self, facts: Need) -> None:
        for action, made in self._made.values():
            made.setEnabled((action.needs if action.always else action.needs | Need.IDLE) in facts)

    def fill(self, target: QMenuBar | QMenu, items: Iterable[Action[Any] | Menu[Any] | str]) -> None:
        for item in items:
            if isinstance(item, Menu):
                menu = self.menus[item.name] = QMenu(item.text, self._window)
                self.fill(menu, item.items)
                target.addAction(menu.menuAction())
            elif item == SEPARATOR:
                target.addSeparator()
            else:
                target.addAction(self[item if isinstance(item, str) else item.name])

    def _make(self, action: Action[Any]) -> QAction:
        def run() -> None:
            # What was being typed may have removed what the action needs, such as the selected row.
            if action.always or (self._finish_editing() and made.isEnabled()):
                action.run(self._window)

        made = QAction(action.text, self._window)
        shortcuts: dict[str, QKeySequence] = {}  # by their text, to drop duplicates
        for key in action.keys:
            sequences = [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            for sequence in sequences:
                shortcuts[sequence.toString()] = sequence
        made.setShortcuts(list(shortcuts.values()))
        shortcut = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        title = without_mnemonic(action.text)
        made.setToolTip(f"{title} ({shortcut})" if shortcut else title)
        if action.icon:
            made.setIcon(look.icon(action.icon))
        made.setIconText(action.short_text or title.removesuffix("…"))
        if action.group:
            made.setCheckable(True)
            self._groups[action.group].addAction(made)
        made.triggered.connect(run)
        self._window.addAction(made)
        return made


def _actions_in(items: Iterable[Action[W] | Menu[W] | str]) -> Iterator[Action[W]]:
    for item in items:
        if isinstance(item, Menu):
            yield from _actions_in(item.items)
        elif isinstance(item, Action):
            yield item
