"""A Python for Windows on Linux, and the Wine prefixes that it runs in."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from contents import ROOT

HOME = ROOT / "build" / "wine"

_PYTHON, _SYSTEM_LIBRARIES = HOME / "python", HOME / "system32"
_PACKAGES = _PYTHON / "Lib" / "site-packages"
_PYTHON_PINS, _WHEEL_PINS = ROOT / "packaging" / "windows" / "python.txt", ROOT / "packaging" / "requirements.txt"
_ICU, _PIP = "78.3", "pip==26.3.1"
_TOOLS = {
    "wine": "wine",
    "makensis": "nsis",
    "x86_64-w64-mingw32-ld": "binutils-mingw-w64-x86-64",
    "Xvfb": "xvfb",
    "micromamba": "",
}
_COLOUR_FUNCTIONS = ("OpenColorProfileW", "CloseColorProfile", "GetColorProfileFromHandle", "WcsCreateIccProfile")


class Prefix:
    """A fresh Windows user, with a screen of their own."""

    def __init__(self, folder: Path, display: str) -> None:
        self._environment = os.environ | {
            "DISPLAY": display,
            "LC_ALL": "C.UTF-8",  # by which Wine spells Korean file names
            "WINEPREFIX": str(folder),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscms=n;mscoree,mshtml,winemenubuilder.exe=",
            # Without it PyInstaller leaves out OpenSSL, libffi and expat, and only warns.
            "WINEPATH": windows_path(_PYTHON / "Library" / "bin"),
        }
        self.run("winecfg", "-v", "win10")
        shutil.copytree(_SYSTEM_LIBRARIES, folder / "drive_c" / "windows" / "system32", dirs_exist_ok=True)
        for font in Path("/usr/share/fonts").rglob("DejaVuSans*.ttf"):  # the tests' platform looks only there
            shutil.copy(font, folder / "drive_c" / "windows" / "Fonts")

    def python(self, *arguments: str) -> None:
        self.run(str(_PYTHON / "python.exe"), *arguments)

    def run(self, *command: str) -> None:
        """Python for Windows can't write to a Linux file, so its output goes through a pipe."""
        relay = subprocess.Popen(["cat"], stdin=subprocess.PIPE)
        try:
            streams = {"input": b"", "stdout": relay.stdin, "stderr": relay.stdin}
            subprocess.run(["wine", *command], env=self._environment, cwd=ROOT, check=True, **streams)  # type: ignore[call-overload]
        finally:
            subprocess.run(["wineserver", "--kill"], env=self._environment)
            relay.communicate()


@contextmanager
def fresh_prefix() -> Iterator[Prefix]:
    if missing := [tool for tool in _TOOLS if not shutil.which(tool)]:
        packages = " ".join(filter(None, _TOOLS.values()))
        sys.exit(f"Missing: {', '.join(missing)}.\nOn Debian: sudo apt-get install wine64 {packages}, and micromamba.")
    stamp = HOME / "installed"
    sources = (Path(__file__), _PYTHON_PINS, _WHEEL_PINS, ROOT / "pyproject.toml")
    wanted = hashlib.sha256(bytes(ROOT) + b"".join(map(Path.read_bytes, sources))).hexdigest()
    is_set_up = stamp.exists() and stamp.read_text() == wanted
    if not is_set_up:
        print("Setting up Python for Windows. This takes some minutes, once.", flush=True)
        shutil.rmtree(HOME, ignore_errors=True)
        _provide_python()
        _provide_system_libraries()
    with tempfile.TemporaryDirectory() as folder, _screen() as display:
        prefix = Prefix(Path(folder), display)
        if not is_set_up:
            offline = "--no-deps", "--no-index", "--no-build-isolation"
            prefix.python("-m", "pip", "install", "--quiet", "--no-warn-script-location", *offline, "--editable", ".")
            stamp.write_text(wanted)
        yield prefix


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


@contextmanager
def _screen() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1440x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        assert server.stdout
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


def _from_conda_forge(folder: Path, *packages: str) -> None:
    command = ["micromamba", "create", "--quiet", "--yes", "--platform", "win-64", "--channel", "conda-forge"]
    subprocess.run([*command, "--prefix", str(folder), *packages], check=True)


def _provide_python() -> None:
    _from_conda_forge(_PYTHON, "--file", str(_PYTHON_PINS))
    shutil.rmtree(_PYTHON / "lib")  # Wine would take it for Lib
    # pip goes by this system's markers, so Windows's wheels are picked here.
    lines = (line.partition(" ; ") for line in _WHEEL_PINS.read_text().splitlines() if not line.startswith("#"))
    wheels = [pin for pin, _, marker in lines if not marker or "win32" in marker]
    (version,) = re.findall(r"^python=(.+)", _PYTHON_PINS.read_text(), re.M)
    for_windows = ["--platform", "win_amd64", "--python-version", version, "--no-deps", "--no-compile"]
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *for_windows]
    subprocess.run([*install, "--target", str(_PACKAGES), _PIP, *wheels], check=True)


def _provide_system_libraries() -> None:
    """What Windows 10 has and Wine 8 lacks. They go in the prefix, and never in the bundle."""
    _SYSTEM_LIBRARIES.mkdir()
    _from_conda_forge(HOME / "icu", "--no-deps", f"icu={_ICU}")
    major = _ICU.partition(".")[0]
    for name in (f"icuuc{major}.dll", f"icudt{major}.dll"):
        shutil.copy(HOME / "icu" / "Library" / "bin" / name, _SYSTEM_LIBRARIES)
    converters = {name.decode() for name in re.findall(rb"ucnv_\w+", (_PACKAGES / "PySide6/Qt6Core.dll").read_bytes())}
    _link("icuuc", [f"{name} = icuuc{major}.{name}_{major}" for name in sorted(converters)])  # Qt needs it to load
    _link("bcryptprimitives", ["ProcessPrng = advapi32.SystemFunction036"])  # as do the Rust libraries
    _link("mscms", [f"{name} = nothing" for name in _COLOUR_FUNCTIONS])  # without it Qt finds no screen


def _link(name: str, exports: list[str]) -> None:
    definitions, code = HOME / f"{name}.def", HOME / "nothing.o"
    definitions.write_text("\n".join([f"LIBRARY {name}.dll", "EXPORTS", *exports, ""]))
    returning_zero = b".globl nothing\nnothing: xor %eax, %eax\nret\n"
    subprocess.run(["x86_64-w64-mingw32-as", "-o", code], input=returning_zero, check=True)
    target = _SYSTEM_LIBRARIES / f"{name}.dll"
    subprocess.run(["x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", target, code, definitions], check=True)
