"""Builds `dist/sitemap-editor`, a folder that needs no Python, and from it a .deb where dpkg is at hand."""

import shutil
import subprocess
import sys
from pathlib import Path

import PyInstaller.__main__
from contents import NOTICES, ROOT
from debian import build_package

DIST, WORK = ROOT / "dist", ROOT / "build"


def megabytes(path: Path) -> str:
    files = (file for file in (path, *path.rglob("*")) if file.is_file() and not file.is_symlink())
    return f"{path.relative_to(ROOT)}: {sum(file.stat().st_size for file in files) / 1e6:.0f} MB"


def main() -> None:
    spec = ROOT / "packaging" / "sitemap-editor.spec"
    PyInstaller.__main__.run([str(spec), "--noconfirm", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={WORK}"])
    folder = DIST / "sitemap-editor"
    (folder / "_internal" / NOTICES).rename(folder / NOTICES)
    if sys.platform == "linux":  # a Python that was built from source has debugging data; wheels have none
        own = [*folder.glob("_internal/libpython*.so*"), *folder.glob("_internal/python3*/lib-dynload/*.so")]
        subprocess.run(["strip", "--strip-debug", *own], check=True)
    print(megabytes(folder))
    if sys.platform == "linux" and shutil.which("dpkg-deb"):
        print(megabytes(build_package(folder, WORK / "deb", DIST)))


if __name__ == "__main__":
    main()
