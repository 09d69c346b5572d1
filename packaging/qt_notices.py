"""Writes licences/Qt.txt from Qt's own attributions: `python packaging/qt_notices.py QTBASE_SOURCE QTSVG_SOURCE`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_BUNDLED_MODULES = ("qtcore", "qtgui", "qtdbus", "qtsvg", "qtwaylandcompositor")
_OTHER_SYSTEMS = ("android", "dejayvu")  # the font is WebAssembly's


def _listed(value: str | list[str] | None) -> list[str]:
    return [value] if isinstance(value, str) else value or []


def _parts_in(source: Path) -> Iterator[tuple[dict[str, Any], Path]]:
    for path in sorted(source.glob("src/**/qt_attribution*.json")):
        content = json.loads(path.read_bytes(), strict=False)
        for part in content if isinstance(content, list) else [content]:
            if part.get("QDocModule") in _BUNDLED_MODULES and not part["Id"].startswith(_OTHER_SYSTEMS):
                yield part, path.parent


def main(sources: list[Path]) -> None:
    headings: dict[str, list[str]] = {}  # by the licence's text, which many parts share
    for part, folder in (found for source in sources for found in _parts_in(source)):
        names = _listed(part.get("LicenseFile") or part.get("LicenseFiles"))
        text = "\n\n".join((folder / name).read_text("utf-8", "replace").strip() for name in names)
        holders = [*_listed(part.get("Copyright")), *_listed(part.get("CopyrightFile"))]
        if part.get("CopyrightFile"):
            holders[-1] = (folder / holders[-1]).read_text("utf-8", "replace").strip()
        headings.setdefault(text, []).append("\n".join([f"* {part['Name']} ({part['LicenseId']})", *holders]))
    sections = ["\n\n".join([*parts, text]).strip() for text, parts in headings.items()]
    origin = f"From the attributions in {' and '.join(source.name for source in sources)}."
    target = Path(__file__).with_name("licences") / "Qt.txt"
    target.write_text(f"\n\n{'-' * 80}\n\n".join([origin, *sections]) + "\n", "utf-8")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
