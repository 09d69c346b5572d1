"""The licence notices of everything in a bundle. A file that has none stops the build."""

import json
import platform
import re
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path
from typing import NamedTuple

NOTICES = "THIRD-PARTY-NOTICES.txt"

_LICENCES = Path(__file__).with_name("licences")
_KNOWN = tomllib.loads((_LICENCES / "parts.toml").read_text("utf-8"))
_LICENCE_FILE = re.compile(r"(?:LICEN[CS]E|COPYING|NOTICE)(?!Ref)|.*\.dist-info/licenses/(?!LicenseRef)", re.I)
_EXTENSION_MODULE = re.compile(r".*\.pyd|(?!lib).*\.so")
_ABOUT_THE_LGPL = """\
Sitemap Editor is under the MIT licence, which is in the file LICENSE. This file is about what comes with it.

These parts are under the GNU Lesser General Public License. None is changed, and each is in files of its own in the
folder _internal, which you may replace.

  Qt, PySide6 and Shiboken  version 3    PySide6, shiboken6  https://download.qt.io/official_releases/
  paramiko                  version 2.1  paramiko            https://github.com/paramiko/paramiko
  GNU libiconv, in lxml     version 2.1  lxml                https://www.gnu.org/software/libiconv/
                                                             https://github.com/lxml/lxml

Portions of this software are copyright The FreeType Project (www.freetype.org), and are based in part on the work of
the Independent JPEG Group. Licences that are only named below are given in full at the end."""
_NAMED_BY_QT = ("LGPL-3.0", "GPL-3.0", "Apache-2.0", "CC0-1.0", "Unicode-3.0")


class Part(NamedTuple):
    """A library that is no wheel of its own."""

    name: str
    holders: str
    licence: str = ""  # an SPDX expression
    terms: str = ""

    def __str__(self) -> str:
        return f"{self.name}: copyright {self.holders}. {self.licence or self.terms}"


def notices_for(modules: Iterable[Path], binaries: Iterable[Path]) -> str:
    """The arguments are the files that the bundle is made from."""
    owner_of = {Path(str(file.locate())): owner for owner in distributions() for file in owner.files or ()}
    binaries = list(binaries)
    owners = {owner_of[path].name: owner_of[path] for path in (*modules, *binaries) if path in owner_of}
    owners = {name: owner for name, owner in owners.items() if name != "sitemap-editor"}
    owners["pyinstaller"] = distribution("pyinstaller")  # for its boot loader
    parts = {_known(name) for whole in ("Python", *owners) for name in _KNOWN["contents"].get(whole, ())}
    parts |= {part for path in binaries for part in _parts_of(path, owner_of.get(path))}
    texts = {*_NAMED_BY_QT, *(name for part in parts if part.licence for name in _texts_for(part))}
    sections = {
        "Third-party software in Sitemap Editor": _ABOUT_THE_LGPL,
        f"Python {platform.python_version()}": _pythons_licence(),
        **{f"{name} {owners[name].version}": _terms_of(owners[name]) for name in sorted(owners, key=str.lower)},
        "Libraries and Rust crates": "\n".join(sorted(map(str, parts), key=str.lower)),
        "Third-party parts of Qt": _notices_of_qt(),
        **{name: _text_file(name).read_text("utf-8") for name in sorted(texts)},
    }
    return "".join(f"{title}\n{'=' * len(title)}\n\n{body.strip()}\n\n\n" for title, body in sections.items())


def _notices_of_qt() -> str:
    text, bundled = (_LICENCES / "Qt.txt").read_text("utf-8"), distribution("PySide6_Essentials").version
    if f"qtbase-everywhere-src-{bundled} " not in text.partition("\n")[0]:
        raise SystemExit(f"licences/Qt.txt is not from Qt {bundled}. Write it anew with packaging/qt_notices.py.")
    return text


def _parts_of(binary: Path, owner: Distribution | None) -> Iterator[Part]:
    if owner and owner.name == "PySide6_Essentials" and "plugins" in binary.parts:
        return
    if not _EXTENSION_MODULE.fullmatch(binary.name):
        name = _library_in(binary)
        yield from [_known(name)] if name in _KNOWN["parts"] else ()
    elif owner is None:
        if not binary.resolve().is_relative_to(Path(sys.base_prefix).resolve()):
            raise SystemExit(f"{binary} is in the bundle, and belongs neither to Python nor to a wheel.")
    elif re.search(rb"/rustc/[0-9a-f]{40}", binary.read_bytes()):
        crates = list(_crates_of(owner))
        if not crates and owner.name not in _KNOWN["contents"]:
            raise SystemExit(f"{owner.name} doesn't list its Rust crates. Add them to packaging/licences/parts.toml.")
        yield from (*crates, _known("Rust's standard library"))


def _library_in(binary: Path) -> str:
    stem = binary.name.partition(".")[0]
    for pattern, name in _KNOWN["libraries"].items():
        if re.fullmatch(pattern, stem):
            return str(name)
    raise SystemExit(f"{binary.name} is in the bundle, and has no notice. Add it to packaging/licences/parts.toml.")


def _known(name: str) -> Part:
    return Part(name, **_KNOWN["parts"][name])


def _crates_of(owner: Distribution) -> Iterator[Part]:
    """From the wheel's own bill of materials. Those that it excludes only took part in its build."""
    bills = [file for file in owner.files or () if file.match("*.dist-info/sboms/*.cyclonedx.json")]
    for crate in (crate for bill in bills for crate in json.loads(bill.read_binary())["components"]):
        if crate.get("scope") != "excluded":
            licence = " AND ".join(" ".join(one["expression"].split()) for one in crate["licenses"])
            yield Part(f"{crate['name']} {crate['version']}", crate.get("author") or "its authors", licence)


def _texts_for(part: Part) -> Iterator[str]:
    """Of licences that are offered as a choice, the first that is at hand."""
    for choice in part.licence.split(" AND "):
        at_hand = [name for name in choice.strip("()").split(" OR ") if _text_file(name).exists()]
        if not at_hand:
            raise SystemExit(f"{part.name} is under {choice}. Add that text to packaging/licences/texts.")
        yield at_hand[0]


def _text_file(licence: str) -> Path:
    return _LICENCES / "texts" / f"{licence}.txt"


def _pythons_licence() -> str:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    return next(path for folder in folders for path in Path(folder).glob("LICENSE*.txt")).read_text("utf-8")


def _terms_of(owner: Distribution) -> str:
    named = owner.metadata.get_all("License-Expression") or owner.metadata.get_all("License") or []
    files = [
        file for file in owner.files or () if _LICENCE_FILE.match(file.name) or _LICENCE_FILE.match(file.as_posix())
    ]
    if not named and not files:
        raise SystemExit(f"{owner.name} is in the bundle, and names no licence.")
    texts = (file.read_binary().decode("utf-8", "replace").replace("\r\n", "\n") for file in files)
    return "\n\n".join([*(f"Licence: {name}" for name in named), *texts])
