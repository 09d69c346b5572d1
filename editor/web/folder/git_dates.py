"""When the files of a folder were last committed, if it is under git."""

import hashlib
import os
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

_SECONDS_FOR_GIT = 60
# A repository's own settings may name programs to run, and a partial clone would fetch what it lacks.
_GIT = ("git", "-c", "core.fsmonitor=false", "-c", "log.showSignature=false", "-c", "protocol.allow=never")
_LOG = (
    "log",
    "-z",
    "--raw",
    "--no-abbrev",
    "--no-renames",
    "--no-ext-diff",
    "--relative",
    "--format=%aI %P",
    "--",
    ".",
)


class _Commit(NamedTuple):
    date: str
    blob: str  # the id of the file's content in that commit


class GitDates:
    """The last commit of each file. It knows none if git is not installed, or the folder is in no repository."""

    def __init__(self, folder: Path) -> None:
        self._commits: dict[str, _Commit] = {}
        self._tomorrow = (datetime.now(UTC) + timedelta(days=1)).date().isoformat()  # a later date is a wrong clock's
        fields = iter(_git(folder, *_LOG).split("\0"))
        # The oldest commit of a shallow clone seems to add every file.
        is_shallow = _git(folder, "rev-parse", "--is-shallow-repository").strip() == "true"
        date, parents = "", [""]
        for field in map(str.strip, fields):
            if field.startswith(":"):  # `:mode mode old-blob new-blob status`, and the file's name comes next
                name = next(fields, "")
                if parents or not is_shallow:
                    self._commits.setdefault(name, _Commit(date, field.split()[3]))
            elif field:
                date, *parents = field.split()

    def date_of(self, name: str, content: bytes) -> str | None:
        """The date of the file's last commit, unless the file has changed since. Git may have changed its line ends."""
        commit = self._commits.get(name)
        if commit is None or commit.date[:10] > self._tomorrow:
            return None
        blobs = (_blob_id(data, len(commit.blob)) for data in (content, content.replace(b"\r\n", b"\n")))
        return commit.date if commit.blob in blobs else None


def _git(folder: Path, *arguments: str) -> str:
    """What git prints, or '' if it fails."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW
    try:
        done = subprocess.run(
            [*_GIT, "-C", str(folder), *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_SECONDS_FOR_GIT,
            check=True,
            creationflags=flags,
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return os.fsdecode(done.stdout)


def _blob_id(content: bytes, length: int) -> str:
    algorithm = "sha1" if length == len(hashlib.sha1().hexdigest()) else "sha256"
    return hashlib.new(algorithm, b"blob %d\0" % len(content) + content).hexdigest()
