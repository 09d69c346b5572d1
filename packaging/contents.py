"""What the bundle leaves out, and what it gets besides the program: its icon and the licence notices."""

import platform
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NOTICES = "THIRD-PARTY-NOTICES.txt"

# What the libraries would use if it were there: test tools, other toolkits, and optional back ends.
UNUSED_MODULES = [
    *("tkinter", "readline", "sqlite3", "curses", "pydoc", "unittest", "setuptools", "pkg_resources"),
    *("OpenSSL", "bs4", "cssselect", "invoke", "pygments", "rich", "lxml.isoschematron", "lxml.objectify"),
    "PySide6.QtNetwork",
]
_UNUSED_FILES = re.compile(
    r"PySide6/(?:Qt/)?translations/|tzdata/zoneinfo/(?!America/(?:Los_Angeles|__init__)|__init__)"
    r"|plugins/(?:egldeviceintegrations|generic|xcbglintegrations|wayland-graphics-integration-client)/"
    r"|plugins/imageformats/(?!(?:lib)?qsvg)|plugins/platforms/(?:lib)?q(?:eglfs|linuxfb|minimal|vkkhr|vnc)"
    r"|virtualkeyboard|Qt6?(?:EglFS|Network|OpenGL|Pdf|Qml|Quick)|opengl32sw",
    re.I,
)
_LICENCE_FILE = re.compile(r"(?:LICEN[CS]E|COPYING|NOTICE)(?!Ref)|.*\.dist-info/licenses/(?!LicenseRef)", re.I)
_ABOUT_THE_LGPL = """\
Qt, PySide6 and Shiboken are used under the GNU Lesser General Public License, version 3, which follows, and
paramiko under version 2.1. Their source is at https://code.qt.io and https://github.com/paramiko/paramiko.
Qt's libraries are separate files in this folder, which you may replace. To replace paramiko, build the bundle anew.
What Qt itself contains, such as ICU, is listed with its licences at https://doc.qt.io/qt-6/licenses-used-in-qt.html."""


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


def write_notices(folder: Path, sources: Iterable[str]) -> Path:
    """For every distribution that one of these bundled files comes from."""
    bundled = set(map(Path, filter(None, sources)))
    owners = [one for one in distributions() if any(Path(str(file.locate())) in bundled for file in one.files or ())]
    owners = [one for one in owners if one.name not in ("sitemap-editor", "pyinstaller")] + [
        distribution("pyinstaller")
    ]
    python = next(
        path for home in (sysconfig.get_path("stdlib"), sys.base_prefix) if (path := Path(home, "LICENSE.txt")).exists()
    )
    sections = {
        "Third-party software in Sitemap Editor": _ABOUT_THE_LGPL,
        **{
            path.stem: path.read_text("utf-8")
            for path in sorted((ROOT / "packaging" / "licences").iterdir(), reverse=True)
        },
        f"Python {platform.python_version()}": python.read_text("utf-8"),
        **{
            f"{one.name} {one.version}": "\n\n".join(_terms_of(one))
            for one in sorted(owners, key=lambda one: one.name.lower())
        },
    }
    text = "".join(f"{title}\n{'=' * len(title)}\n\n{body.strip()}\n\n\n" for title, body in sections.items())
    (folder / NOTICES).write_text(text, "utf-8")
    return folder / NOTICES


def _terms_of(owner: Distribution) -> Iterator[str]:
    named = owner.metadata.get_all("License-Expression") or owner.metadata.get_all("License") or []
    files = [
        file for file in owner.files or () if _LICENCE_FILE.match(file.name) or _LICENCE_FILE.match(file.as_posix())
    ]
    if not named and not files:
        raise SystemExit(f"{owner.name} is in the bundle, and names no licence.")
    yield from (f"Licence: {name}" for name in named)
    yield from (Path(str(file.locate())).read_text("utf-8", "replace") for file in files)
