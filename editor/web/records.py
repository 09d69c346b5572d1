"""The small JSON files that the web commands keep, each with its format version."""

from pathlib import Path
from typing import TypeVar

import msgspec

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.files.disk import make_folders
from editor.files.guarded_write import Purpose, write_files

VERSION = 1


class Record(msgspec.Struct, kw_only=True):
    """The base of each stored JSON format."""

    version: int = VERSION


R = TypeVar("R", bound=Record)


def read_record(path: Path, kind: type[R]) -> R | None:
    try:
        data = path.read_bytes()
        if (version := msgspec.json.decode(data, type=Record).version) > VERSION:
            raise SitemapError(
                tr(
                    "“{path}” has format version {version}, which needs a newer Sitemap Editor.",
                    path=path,
                    version=version,
                )
            )
        return msgspec.json.decode(data, type=kind)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise SitemapError(tr("“{path}” can't be read: {reason}.", path=path, reason=error.strerror)) from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise SitemapError(
            tr("“{path}” is damaged, or was not written by Sitemap Editor: {error}.", path=path, error=error)
        ) from error


def write_record(path: Path, record: Record) -> None:
    make_folders([path])
    write_files({path: [msgspec.json.encode(record)]}, purpose=Purpose.COPY)
