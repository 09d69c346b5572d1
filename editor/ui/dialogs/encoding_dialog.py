"""Reopen with encoding: the choice, and the lines that it affects."""

import re
from collections.abc import Iterator
from itertools import islice

from PySide6.QtWidgets import QWidget

from editor.base.translation import tr
from editor.base.words import printable, shortened
from editor.formats.common.text_decoder import decode
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.widgets.lines import Lines

_ENCODINGS = {
    "utf-8": tr("Unicode (UTF-8)"),
    "utf-16": tr("Unicode (UTF-16)"),
    "windows-1252": tr("Western (Windows-1252, Latin-1)"),
    "iso-8859-15": tr("Western (ISO 8859-15)"),
    "mac-roman": tr("Western (Mac)"),
    "windows-1250": tr("Central European (Windows-1250)"),
    "iso-8859-2": tr("Central European (ISO 8859-2)"),
    "windows-1251": tr("Cyrillic (Windows-1251)"),
    "koi8-r": tr("Cyrillic (KOI8-R)"),
    "windows-1253": tr("Greek (Windows-1253)"),
    "windows-1254": tr("Turkish (Windows-1254)"),
    "windows-1255": tr("Hebrew (Windows-1255)"),
    "windows-1256": tr("Arabic (Windows-1256)"),
    "windows-1257": tr("Baltic (Windows-1257)"),
    "cp874": tr("Thai (Windows-874)"),
    "windows-1258": tr("Vietnamese (Windows-1258)"),
    "gb18030": tr("Chinese, simplified (GB 18030)"),
    "big5": tr("Chinese, traditional (Big5)"),
    "cp932": tr("Japanese (Shift JIS)"),
    "euc-jp": tr("Japanese (EUC-JP)"),
    "cp949": tr("Korean (EUC-KR)"),
}
_AFFECTED = re.compile(rb"[\x00\x80-\xff]")
_LINES_SHOWN, _REACH = 200, 120


class EncodingDialog(FormDialog):
    """Asks for an encoding, and shows the lines that it changes."""

    def __init__(self, parent: QWidget, data: bytes, current: str) -> None:
        self._lines = Lines(
            tr("Affected lines"), (tr("Line"), tr("As read now ({current})", current=current), tr("With this encoding"))
        )
        super().__init__(parent, tr("Reopen with Encoding"), tr("Reopen"), self._lines)
        self._current, self._samples = current, list(islice(_affected_lines(data), _LINES_SHOWN))
        self.encoding = self.form.choice(tr("&Encoding:"), _ENCODINGS, current.lower())
        self.form.note(
            tr("These lines depend on the encoding. Choose the one in which they read right.")
            if self._samples
            else tr("The file is plain ASCII, so it reads the same in nearly every encoding.")
        )
        self.form.changed.connect(self._preview)
        self._preview()

    def _preview(self) -> None:
        encodings = self._current, self.encoding.value()

        def line(number: int) -> list[str]:
            place, sample = self._samples[number]
            return [f"{place:,}", *(printable(shortened(decode(sample, name).text, 200)) for name in encodings)]

        self._lines.show_lines(len(self._samples), line)


def _affected_lines(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Each with its number. Of a very long line, the part around the first such byte."""
    position, line = 0, 1
    while match := _AFFECTED.search(data, position):
        line += data.count(b"\n", position, match.start())
        start = max(data.rfind(b"\n", position, match.start()) + 1, position, match.start() - _REACH)
        end = data.find(b"\n", match.start(), match.start() + _REACH)
        position = end if end >= 0 else match.start() + _REACH
        # An even offset keeps UTF-16 in step.
        yield line, data[start + start % 2 if b"\0" in data[start:position] else start : position]
