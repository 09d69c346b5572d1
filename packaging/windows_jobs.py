"""Builds, tries and tests the program for Windows: on Windows itself, or on Linux through Wine."""

import os
import shutil
import subprocess
import sys

from contents import ROOT
from wine import fresh_prefix

from editor import __version__


def python_for_windows(*arguments: str) -> None:
    if sys.platform == "win32":
        subprocess.run([sys.executable, *arguments], cwd=ROOT, check=True)
    else:
        with fresh_prefix() as prefix:
            prefix.python(*arguments)


def build() -> None:
    usual_place = f"{os.environ.get('PROGRAMFILES(X86)')}/NSIS"
    makensis = shutil.which("makensis") or shutil.which("makensis", path=usual_place)
    if makensis is None:
        sys.exit("The installer needs NSIS 3: `winget install NSIS.NSIS`, or on Debian `sudo apt-get install nsis`.")
    python_for_windows("packaging/bundle.py")
    dist = ROOT / "dist" / "windows"
    installer = dist / f"sitemap-editor-{__version__}-setup.exe"
    values = {
        "VERSION": __version__,
        "BUNDLE": dist / "sitemap-editor",
        "ICON": ROOT / "build" / "windows" / "sitemap-editor" / "icon.ico",
        "OUTPUT": installer,
    }
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    script = ROOT / "packaging" / "windows" / "installer.nsi"
    subprocess.run([makensis, "-V2", "-INPUTCHARSET", "UTF8", *definitions, script], check=True)
    print(f"{installer.relative_to(ROOT)}: {installer.stat().st_size / 1e6:.0f} MB")


def main(job: str, *arguments: str) -> int:
    try:
        if job == "build":
            build()
        else:
            python_for_windows("-m", "pytest", *arguments)
    except subprocess.CalledProcessError as error:
        print(f"Failed: {' '.join(map(str, error.cmd))[:200]}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
