"""What the bundle leaves out, and what it gets besides the program: its icon and its version information."""

import re
import sys
from pathlib import Path

from editor import __version__
from editor.base.translation import LANGUAGES

ROOT = Path(__file__).resolve().parent.parent
AUTHORS = "The Sitemap Editor authors"

# What the libraries would use if it were there: test tools, other toolkits, and optional back ends.
UNUSED_MODULES = [
    *("tkinter", "readline", "sqlite3", "curses", "pydoc", "unittest", "setuptools", "pkg_resources"),
    *("OpenSSL", "bs4", "cssselect", "invoke", "pygments", "rich", "lxml.isoschematron", "lxml.objectify"),
    "PySide6.QtNetwork",
]
_UNUSED_FILES = re.compile(
    rf"PySide6/(?:Qt/)?translations/(?!qtbase_(?:{'|'.join(LANGUAGES)})\.qm)"
    r"|tzdata/zoneinfo/(?!America/(?:Los_Angeles|__init__)|__init__)"
    r"|plugins/(?:egldeviceintegrations|generic|xcbglintegrations|wayland-graphics-integration-client)/"
    r"|plugins/imageformats/(?!(?:lib)?qsvg)|plugins/platforms/(?:lib)?q(?:eglfs|linuxfb|minimal|vkkhr|vnc)"
    r"|virtualkeyboard|Qt6?(?:EglFS|Network|OpenGL|Pdf|Qml|Quick)|opengl32sw|qdirect2d"
    r"|api-ms-win-|ucrtbase",  # Windows 10 has them
    re.I,
)


def is_unused(name: str) -> bool:
    return bool(_UNUSED_FILES.search(Path(name).as_posix()))


def write_icon(folder: Path) -> str | None:
    """In the system's own format. On Linux the desktop entry names the SVG file instead."""
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    ending = {"win32": "ico", "darwin": "icns"}.get(sys.platform)
    if ending is None:
        return None
    reader, path = QImageReader(str(ROOT / "resources" / "icon.svg")), str(folder / f"icon.{ending}")
    reader.setScaledSize(QSize(256, 256))
    if not reader.read().save(path):
        raise SystemExit(f"Qt could not write {path}.")
    return path


def version_information(name: str, description: str) -> object:
    """What Windows shows among a program's properties, and as its name in “Open with”."""
    if sys.platform != "win32":
        return None
    from packaging.version import Version
    from PyInstaller.utils.win32 import versioninfo

    texts = {
        "CompanyName": AUTHORS,
        "FileDescription": description,
        "FileVersion": __version__,
        "LegalCopyright": f"© {AUTHORS}. MIT licence.",
        "OriginalFilename": f"{name}.exe",
        "ProductName": "Sitemap Editor",
        "ProductVersion": __version__,
    }
    numbers = (*Version(__version__).release, 0)
    table = versioninfo.StringTable("040904B0", [versioninfo.StringStruct(*text) for text in texts.items()])
    english_in_unicode = versioninfo.VarFileInfo([versioninfo.VarStruct("Translation", [0x0409, 0x04B0])])
    return versioninfo.VSVersionInfo(
        versioninfo.FixedFileInfo(numbers, numbers), [versioninfo.StringFileInfo([table]), english_in_unicode]
    )
