"""The limits on input. They are far above the protocol's limits, so that oversized files open."""

from editor.base.errors import SitemapError
from editor.base.translation import tr

MAX_FILE_BYTES = 512 * 2**20
MAX_OPEN_ENTRIES = 2_000_000
MAX_DEPTH = 100
MAX_REPAIRS = 4_000_000
MAX_GZIP_LAYERS = 4
MAX_CELLS = 40_000_000


class PastTheLimit(SitemapError):
    """The input exceeds one of these limits."""


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise PastTheLimit(
            tr(
                "The file is larger than the limit of {megabytes} MB after unpacking.",
                megabytes=MAX_FILE_BYTES // 2**20,
            )
        )


def check_entries(count: int) -> None:
    if count > MAX_OPEN_ENTRIES:
        raise PastTheLimit(
            tr("The file has more entries than the limit of {max_open_entries}.", max_open_entries=MAX_OPEN_ENTRIES)
        )


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise PastTheLimit(
            tr("The file's elements are nested deeper than the limit of {max_depth} levels.", max_depth=MAX_DEPTH)
        )


def check_repairs(count: int) -> None:
    if count > MAX_REPAIRS:
        raise PastTheLimit(tr("The file needs more repairs than the limit of {max_repairs}.", max_repairs=MAX_REPAIRS))


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise PastTheLimit(tr("The table spans more cells than the limit of {max_cells}.", max_cells=MAX_CELLS))


def check_rows(count: int) -> None:
    """A table may have twice as many rows as entries, since some programs save a blank line after every row."""
    if count > 2 * MAX_OPEN_ENTRIES + 100:
        check_entries(count)
