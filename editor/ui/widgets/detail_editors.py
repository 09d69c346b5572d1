"""The editor for each type of detail that an image, a video or a news item has."""

from functools import cache

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QWidget

from editor.base.translation import tr
from editor.model.extensions.item_kinds import Detail
from editor.ui.widgets.value_editors import NOT_SET, DateEditor, ListEditor, TextEditor

DetailEditor = TextEditor | ListEditor


def editor_for(detail: Detail, parent: QWidget | None = None) -> DetailEditor:
    if detail.type == "date":
        return DateEditor(parent)
    if detail.type == "flag":
        return ListEditor(parent, {"": NOT_SET, "yes": tr("Yes"), "no": tr("No")})
    if detail.type == "language":
        return ListEditor(parent, {"": NOT_SET} | _languages())
    editor = TextEditor(parent)
    editor.setPlaceholderText(detail.example)
    return editor


@cache
def _languages() -> dict[str, str]:
    """Each begins with its code, so that typing the code picks it. Google News tells the two Chinese scripts apart."""
    names = {QLocale.languageToCode(one): QLocale.languageToString(one) for one in QLocale.Language}
    names |= {"zh-cn": tr("Chinese, simplified"), "zh-tw": tr("Chinese, traditional")}
    return {code: f"{code} – {names[code]}" for code in sorted(names) if len(code) in (2, 5) and code != "zh"}
