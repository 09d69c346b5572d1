#!/usr/bin/env python3
"""Run, test or package Sitemap Editor from a checkout. The first call sets up `.venv` from pinned versions.

python3 packaging/dev.py run [FILE]
python3 packaging/dev.py test [PYTEST ARGUMENTS]
python3 packaging/dev.py benchmark [PART...]
python3 packaging/dev.py translations
python3 packaging/dev.py package
python3 packaging/dev.py libraries    (lists the Debian packages that Qt needs)

For Windows, on Windows itself or on Linux through Wine:

python3 packaging/dev.py windows-package
python3 packaging/dev.py windows-try
python3 packaging/dev.py windows-test [PYTEST ARGUMENTS]
"""

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PINS = ROOT / "packaging" / "requirements.txt"

# What Qt's wheels expect of a Linux system, with Debian's and Ubuntu's package for each.
LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
X11_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def is_installed(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def provide_libraries(needed: dict[str, str]) -> None:
    missing = {library: package for library, package in needed.items() if not is_installed(library)}
    if not missing:
        return
    install = ["apt-get", "install", "-y", *missing.values()]
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        sys.exit(f"Qt needs these libraries: {', '.join(missing)}.\nOn Debian or Ubuntu: sudo {' '.join(install)}")
    for command in (["apt-get", "update"], install):
        subprocess.run([*command, "-qq"], check=True, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})


def provide_environment() -> None:
    stamp = ENVIRONMENT / "installed"
    wanted = hashlib.sha256(bytes(ROOT) + PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv. This takes a minute, once.", flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    install = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*install, "-r", str(PINS), "-e", str(ROOT)], check=True)
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    python = str(PROGRAMS / "python")
    for_windows = [python, str(ROOT / "packaging" / "windows_jobs.py")]
    commands = {
        "run": [str(PROGRAMS / "sitemap-editor")],
        "test": [python, "-m", "pytest"],
        "benchmark": [python, "-m", "tests.benchmarks.run"],
        "translations": [python, str(ROOT / "packaging" / "catalogues.py")],
        "package": [python, str(ROOT / "packaging" / "bundle.py")],
        "windows-package": [*for_windows, "build"],
        "windows-try": [*for_windows, "test", "-v", "tests/packaging/installed_on_windows.py"],
        "windows-test": [*for_windows, "test"],
    }
    if arguments == ["libraries"]:
        print(*(LIBRARIES | X11_LIBRARIES).values())
        return 0
    if not arguments or arguments[0] not in commands:
        sys.exit(__doc__)
    if sys.version_info < (3, 11):  # noqa: UP036 (any Python may run this script)
        sys.exit("Sitemap Editor needs Python 3.11 or newer.")
    is_run = arguments[0] == "run"
    try:
        if sys.platform == "linux":
            provide_libraries(LIBRARIES | X11_LIBRARIES if arguments[0] in ("run", "package") else LIBRARIES)
        provide_environment()
    except subprocess.CalledProcessError as error:
        sys.exit(f"Setting up failed in: {' '.join(map(str, error.cmd))}")
    return subprocess.run([*commands[arguments[0]], *arguments[1:]], cwd=None if is_run else ROOT).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
