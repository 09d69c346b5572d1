"""Where Windows treats files differently: some names are devices, and an open file is locked."""

import glob
import os
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr

ON_WINDOWS = sys.platform == "win32"

_DEVICE = lazy_pattern(r"(con|prn|aux|nul|com[1-9¹²³]|lpt[1-9¹²³]) *(?:\..*)?", re.I)
_WAITS = (0.05, 0.1, 0.2, 0.4, 0.8)  # seconds. A virus scanner or an indexer lets go within a moment.


def refuse_a_device_name(path: Path) -> None:
    """Raises OSError on Windows for a name such as `aux.xml`. A plain NUL or CON is allowed: it means the device."""
    if ON_WINDOWS and (device := _DEVICE.fullmatch(path.name)) and path.name.upper() not in ("NUL", "CON"):
        raise OSError(tr("Windows keeps the name {name} for a device, so choose another", name=device[1].upper()))


def once_released(act: Callable[[], object]) -> None:
    """Calls `act`. On Windows it retries briefly while another program has the file locked."""
    for wait in _WAITS if ON_WINDOWS else ():
        try:
            act()
        except PermissionError:
            time.sleep(wait)
        else:
            return
    act()


def cause_of(error: OSError, path: Path) -> str:
    """The reason for an error, in words. Windows says “Access is denied” for both a folder and a locked file."""
    if os.path.isdir(path):  # noqa: PTH112 (this one never raises)
        return tr("it is a folder")
    if ON_WINDOWS and isinstance(error, PermissionError) and error.errno and os.path.isfile(path):  # noqa: PTH113
        return tr(
            "another program probably has it open, such as Excel, an editor, an FTP client or OneDrive. "
            "Close it there and try again, or check your rights to its folder"
        )
    return error.strerror or str(error)


def files_matching(path: Path) -> list[Path]:
    """Expands `*` and `?` on Windows, whose shells don't. A pattern that matches nothing is returned as it is."""
    if not ON_WINDOWS or not re.search("[*?]", str(path)):
        return [path]
    pattern = str(path).replace("[", "[[]")
    return sorted(map(Path, glob.glob(pattern, recursive=True))) or [path]  # noqa: PTH207 (it may be absolute)
