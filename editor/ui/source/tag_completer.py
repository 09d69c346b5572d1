"""Completing the names of tags as they are typed."""

import re

from PySide6.QtCore import QStringListModel
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCompleter, QPlainTextEdit

from editor.model.extensions.item_kinds import ITEM_KINDS
from editor.model.markup import TOKEN
from editor.model.protocol import FIELDS

_BEGUN_TAG = re.compile(r"<(/?)([\w:.-]*)\Z")
_LINK, _LINK_ATTRIBUTES = "xhtml:link", ' rel="alternate" hreflang="" href=""/>'
_CHILDREN: dict[str, tuple[str, ...]] = {
    "": ("url", "sitemap"),
    "url": (*FIELDS, *(kind.tag for kind in ITEM_KINDS.values()), _LINK),
    "sitemap": ("loc", "lastmod"),
}


class TagCompleter(QCompleter):
    """Offers the tags that may stand in the element at the cursor, and after `</` that element's own name."""

    def __init__(self, box: QPlainTextEdit) -> None:
        super().__init__(box)
        self._box, self._names = box, QStringListModel(self)
        self.setModel(self._names)
        self.setWidget(box)
        self.activated[str].connect(self._insert)  # type: ignore[index]

    @property
    def is_offering(self) -> bool:
        popup = self.popup()
        return popup is not None and popup.isVisible()

    def offer(self) -> None:
        before, popup = self._text_before_the_cursor(), self.popup()
        assert popup
        if begun := _BEGUN_TAG.search(before):
            parent = _open_element_in(before[: begun.start()])
            self._names.setStringList(list(filter(None, [parent])) if begun[1] else _children_of(parent))
            self.setCompletionPrefix(begun[2])
        if not begun or not self.completionCount():
            popup.hide()
            return
        place = self._box.cursorRect()
        place.setWidth(popup.sizeHintForColumn(0) + 30)
        self.complete(place)
        popup.setCurrentIndex(self.completionModel().index(0, 0))

    def _insert(self, name: str) -> None:
        """A start tag gets its end tag too, unless an existing tag is being renamed."""
        cursor, begun = self._box.textCursor(), _BEGUN_TAG.search(self._text_before_the_cursor())
        if begun is None:
            return
        if cursor.block().text()[cursor.positionInBlock() :].startswith(">"):
            ending, back = "", 0
        elif begun[1]:
            ending, back = ">", 0
        elif name == _LINK:
            ending, back = _LINK_ATTRIBUTES, len('" href=""/>')
        else:
            ending, back = f"></{name}>", len(f"</{name}>")
        cursor.insertText(name.removeprefix(begun[2]) + ending)
        cursor.movePosition(QTextCursor.MoveOperation.Left, n=back)
        self._box.setTextCursor(cursor)

    def _text_before_the_cursor(self) -> str:
        cursor = self._box.textCursor()
        cursor.clearSelection()
        cursor.setPosition(0, QTextCursor.MoveMode.KeepAnchor)
        return cursor.selection().toPlainText()


def _open_element_in(markup: str) -> str:
    opened: list[str] = []
    for token in TOKEN.finditer(markup):
        if token["end"]:
            del opened[-1:]
        elif token["name"] and not token["empty"]:
            opened.append(token["name"])
    return opened[-1] if opened else ""


def _children_of(parent: str) -> list[str]:
    prefix, colon, name = parent.rpartition(":")
    if name == "publication":
        return [f"{prefix}{colon}{child}" for child in ("name", "language")]
    if kind := ITEM_KINDS.get(name):
        return list(dict.fromkeys(f"{prefix}{colon}{detail.parent or detail.name}" for detail in kind.details))
    return list(_CHILDREN.get(name, ()))
