"""The small JSON files that the web commands keep, each with its format version."""

from pathlib import Path
from typing import TypeVar

import msgspec

from editor.base.errors import SitemapError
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
            raise SitemapError(f"“{path}” has format version {version}, which needs a newer Sitemap Editor.")
        return msgspec.json.decode(data, type=kind)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise SitemapError(f"“{path}” can't be read: {error.strerror}.") from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise SitemapError(f"“{path}” is damaged, or was not written by Sitemap Editor: {error}.") from error


def write_record(path: Path, record: Record) -> None:
    make_folders([path])
    write_files({path: [msgspec.json.encode(record)]}, purpose=Purpose.COPY)
