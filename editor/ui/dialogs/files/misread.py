"""A file whose values don't fit its stated encoding: its lines in each likely encoding, to choose from."""

from functools import partial
from itertools import islice

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from editor.base.translation import tr
from editor.base.words import printable, shortened
from editor.formats.common.read_result import Misread
from editor.formats.xml.encoding_marks import fits
from editor.formats.xml.misread_text import lines_beyond_ascii
from editor.ui.dialogs.files.encodings import encoding_title
from editor.ui.style import boxes, look, theme

_LINES_SHOWN, _LINES_SEARCHED, _LONGEST_LINE = 3, 5000, 80


class MisreadDialog(QDialog):
    """One click chooses an encoding. After Another Encoding, `encoding` is None."""

    def __init__(self, parent: QWidget, name: str, data: bytes, misread: Misread) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Choose the Encoding"))
        self.encoding: str | None = None
        self._stated, self._samples = misread.stated, _samples_of(data, misread.stated)
        heading = look.label(tr("Which of these reads right?"), bold=True, scale=1.15)
        reason = tr(
            "“{name}” should be {stated}, but some of its bytes are not.", name=printable(name), stated=self._stated
        )
        cards = [self._card_for(encoding) for encoding in misread.likely]
        buttons = QDialogButtonBox()
        buttons.addButton(tr("&Another Encoding…"), QDialogButtonBox.ButtonRole.AcceptRole).setAutoDefault(False)
        later = buttons.addButton(tr("Decide &Later"), QDialogButtonBox.ButtonRole.RejectRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        margins = (theme.MARGIN,) * 4
        boxes.stack(heading, look.label(reason), *cards, buttons, on=self, margins=margins, gap=theme.GAP)
        later.setDefault(True)  # a hurried Enter must choose nothing
        later.setFocus()
        self.setMinimumWidth(640)

    def _card_for(self, encoding: str) -> QWidget:
        lines = (f"{number:>5}  {_text_of(line, encoding)}" for number, line in self._samples)
        text = look.label("\n".join(lines), wrap=False)
        text.setFont(theme.code_font())
        title = encoding_title(encoding)
        button = look.button(
            tr("Keep It") if encoding == self._stated else tr("Use This"), partial(self._choose, encoding)
        )
        button.setAccessibleName(title)
        card = look.frame("card")
        boxes.row(boxes.stack(look.label(title, bold=True), text, gap=2), None, button, on=card, margins=(12, 8, 12, 8))
        return card

    def _choose(self, encoding: str) -> None:
        self.encoding = encoding
        self.accept()


def _samples_of(data: bytes, stated: str) -> list[tuple[int, bytes]]:
    """Returns lines that are invalid in the stated encoding, plus a valid one that others would garble."""
    lines = list(islice(lines_beyond_ascii(data), _LINES_SEARCHED))
    fitting = [line for line in lines if fits(line[1], stated)][:1]
    misfits = [line for line in lines if not fits(line[1], stated)]
    return sorted([*misfits[: _LINES_SHOWN - len(fitting)], *fitting])


def _text_of(line: bytes, encoding: str) -> str:
    """Decodes the line, and returns the part around its first non-ASCII character."""
    text = line.decode(encoding, "replace").strip()
    first = next((place for place, letter in enumerate(text) if not letter.isascii()), 0)
    start = max(first - _LONGEST_LINE // 2, 0)
    return printable(shortened(f"…{text[start + 1 :]}" if start else text, _LONGEST_LINE))
