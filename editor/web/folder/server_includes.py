"""The `<!--#include -->` lines of `.shtml` pages, which a server replaces with other files."""

import os
import posixpath
import re
from collections.abc import Callable

_INCLUDE = re.compile(rb"""<!--#include\s+(?:virtual|file)\s*=\s*["']([^"'?]+)[^>]*?-->""", re.I)
_DEEPEST = 5

Read = Callable[[str], bytes]  # a file's content by its path from the site's folder, or b'' if there is no such file


def included_by(name: str, data: bytes) -> list[str]:
    """The paths of the files that this one includes."""
    return [_path_of(include[1], name) for include in _INCLUDE.finditer(data)]


def with_includes(name: str, data: bytes, read: Read, most: int) -> bytes:
    """The page as the server sends it. Once about `most` bytes were included, no more are."""
    left = most

    def expanded(name: str, data: bytes, depth: int) -> bytes:
        def content(include: re.Match[bytes]) -> bytes:
            nonlocal left
            path = _path_of(include[1], name)
            part = read(path) if left > 0 and depth < _DEEPEST else b""
            left -= len(part)
            return expanded(path, part, depth + 1)

        return _INCLUDE.sub(content, data)

    return expanded(name, data, 0)


def _path_of(reference: bytes, including: str) -> str:
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(including), os.fsdecode(reference))).lstrip("/")
