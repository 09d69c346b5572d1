"""The patterns in addresses, and made-up addresses that test whether a part of a site is endless."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

from editor.model.values import urls

_YEAR = re.compile(
    r"(?<!\d)(?:19|20)\d\d(?=[-/_.](?:W?\d\d?(?!\d)|jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)|[01]\d(?:[0-3]\d)?(?!\d))"
    r"|(?:(?<=year=)|(?<=[?&]y=)|(?<=[/=]\d\d[-.]))(?:19|20)\d\d(?!\d)",
    re.I,
)
_NUMBER = re.compile(r"((?<!%)(?<!%[0-9A-F])\d{1,18})", re.I)
_BEFORE_THE_WEB = 1984
_FAR_STEPS = 1_000_000
_FAR_DAYS = 1000  # used for a number that counts seconds, since a million steps on would be no valid date
_DAY = 86_400
_FAR_FOLDERS = 12


class Probe(NamedTuple):
    """An address that no finite site has. A space is endless if the page exists and has a link that `leads_on`."""

    url: str
    leads_on: Callable[[str], bool]


def year_in(url: str) -> re.Match[str] | None:
    """Finds the year in an address that names a month."""
    return _YEAR.search(url, len(urls.origin_of(url) or ""))


def shape_of(url: str) -> str:
    return _NUMBER.sub("#", urls.address_on_site(url))


def segments_of(url: str) -> list[str]:
    return [segment for segment in urls.path_of(url).split("/") if segment]


def calendar_probes(url: str) -> list[Probe]:
    """Probes for the same page in a past and a future year. Both are leap years, so that any day exists."""

    def in_year(year: int) -> Probe:
        def is_about_then(link: str) -> bool:
            linked_year = year_in(link)
            return linked_year is not None and abs(int(linked_year[0]) - year) <= 1

        return Probe(f"{url[:start]}{year}{url[end:]}", is_about_then)

    found = year_in(url)
    if found is None:
        return []
    start, end = found.span()
    return [in_year((datetime.now(UTC).year + 12) // 4 * 4), in_year(_BEFORE_THE_WEB)]


def counter_probes(url: str, following: str) -> list[Probe]:
    """A probe for the page that would come very many steps after these two."""
    parts, next_parts = (_NUMBER.split(urls.address_on_site(address)) for address in (url, following))
    steps = {place: abs(int(next_parts[place]) - int(parts[place])) for place in range(1, len(parts), 2)}
    changed = [place for place, step in steps.items() if step]
    place = max(changed or steps)  # of the last number that changed, or else of the last number
    far = int(parts[place]) + max(steps[place], 1) * (_FAR_DAYS if steps[place] >= _DAY else _FAR_STEPS)
    parts[place] = str(far)

    def is_as_far(link: str) -> bool:
        return shape_of(link) == shape_of(url) and int(_NUMBER.split(urls.address_on_site(link))[place]) >= far

    return [Probe(f"{urls.origin_of(url)}{''.join(parts)}", is_as_far)]


def path_probes(url: str) -> list[Probe]:
    """A probe for the page many folders further down."""
    last_folder = f"/{segments_of(url)[-1]}"
    far = url.partition("?")[0].removesuffix("/") + last_folder * _FAR_FOLDERS
    return [Probe(f"{far}/" if url.endswith("/") else far, lambda link: link.startswith(f"{far}/"))]
