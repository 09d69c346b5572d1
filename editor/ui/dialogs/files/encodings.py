"""Reopen with encoding: the choice, and the lines that it affects."""

import codecs
from itertools import islice

from PySide6.QtWidgets import QWidget

from editor.base.translation import tr
from editor.base.words import printable, shortened
from editor.formats.common.text_decoder import decode
from editor.formats.xml.misread_text import lines_beyond_ascii
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.widgets.lists.lines import Lines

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
_LINES_SHOWN = 200


class EncodingDialog(FormDialog):
    """Asks for an encoding, and shows the lines that it changes."""

    def __init__(self, parent: QWidget, data: bytes, current: str) -> None:
        self._lines = Lines(
            tr("Affected lines"), (tr("Line"), tr("As read now ({current})", current=current), tr("With this encoding"))
        )
        super().__init__(parent, tr("Reopen with Encoding"), tr("Reopen"), self._lines)
        self._current, self._samples = current, list(islice(lines_beyond_ascii(data), _LINES_SHOWN))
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


def encoding_title(encoding: str) -> str:
    """Returns the display name of an encoding, given any of its aliases."""
    codec = codecs.lookup(encoding).name
    return next((title for name, title in _ENCODINGS.items() if codecs.lookup(name).name == codec), encoding.upper())
