"""Following a page's redirects."""

from collections.abc import Callable

import msgspec

from editor.site.page_record import PageRecord
from editor.site.verdict import MOST_REDIRECTS


def with_its_chain(page: PageRecord, record_at: Callable[[str, str], PageRecord | None]) -> PageRecord:
    """The record with the addresses that it redirects to in turn.

    `record_at` is given each address and the one that led to it. It returns None for an address that is not asked.
    """
    trail = [page]
    while (target := trail[-1].redirect) and len(trail) <= MOST_REDIRECTS:
        is_a_loop = any(hop.url == target for hop in trail)
        if is_a_loop or (following := record_at(target, trail[-1].url)) is None:
            break
        trail.append(following)
    return msgspec.structs.replace(page, chain=tuple(trail[1:])) if len(trail) > 1 else page
