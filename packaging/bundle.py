"""Builds a folder that needs no Python, and from it a .deb where dpkg is at hand, or a ZIP file on Windows."""

import shutil
import subprocess
import sys
from pathlib import Path

import PyInstaller.__main__
from contents import ROOT
from debian import build_package
from notices import NOTICES

from editor import __version__

_SYSTEM = "windows" if sys.platform == "win32" else ""  # under Wine, it is built beside the one for Linux
DIST, WORK = ROOT / "dist" / _SYSTEM, ROOT / "build" / _SYSTEM


def megabytes(path: Path) -> str:
    files = (file for file in (path, *path.rglob("*")) if file.is_file() and not file.is_symlink())
    return f"{path.relative_to(ROOT)}: {sum(file.stat().st_size for file in files) / 1e6:.0f} MB"


def main() -> None:
    spec = ROOT / "packaging" / "sitemap-editor.spec"
    PyInstaller.__main__.run([str(spec), "--noconfirm", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={WORK}"])
    folder = DIST / "sitemap-editor"
    for name in (NOTICES, "LICENSE"):
        shutil.copyfile(folder / "_internal" / name, folder / name)
    if sys.platform == "linux":  # a Python that was built from source has debugging data; wheels have none
        own = [*folder.glob("_internal/libpython*.so*"), *folder.glob("_internal/python3*/lib-dynload/*.so")]
        subprocess.run(["strip", "--strip-debug", *own], check=True)
    print(megabytes(folder))
    if sys.platform == "win32":
        archive = DIST / f"sitemap-editor-{__version__}-portable"
        print(megabytes(Path(shutil.make_archive(str(archive), "zip", DIST, folder.name))))
    elif sys.platform == "linux" and shutil.which("dpkg-deb"):
        print(megabytes(build_package(folder, WORK / "deb", DIST)))


if __name__ == "__main__":
    main()
