"""What an address looks like beside the one that links to it, and addresses that only an endless space would have."""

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
_FAR_DAYS = 1000  # for a number that counts seconds, which a server could not turn into a date a million steps on
_DAY = 86_400
_FAR_FOLDERS = 12


class Probe(NamedTuple):
    """An address that no real site has. A space is endless if it is there, and links to more of its kind."""

    url: str
    leads_on: Callable[[str], bool]


def year_in(url: str) -> re.Match[str] | None:
    """The year of an address that names a month."""
    return _YEAR.search(url, len(urls.origin_of(url) or ""))


def shape_of(url: str) -> str:
    return _NUMBER.sub("#", urls.address_on_site(url))


def segments_of(url: str) -> list[str]:
    return [segment for segment in urls.path_of(url).split("/") if segment]


def calendar_probes(url: str) -> list[Probe]:
    """The same page in leap years long ago and far ahead, so that any day exists."""

    def in_year(year: int) -> Probe:
        def is_about_then(link: str) -> bool:
            return bool((its := year_in(link)) and abs(int(its[0]) - year) <= 1)

        return Probe(f"{url[:start]}{year}{url[end:]}", is_about_then)

    found = year_in(url)
    if found is None:
        return []
    start, end = found.span()
    return [in_year((datetime.now(UTC).year + 12) // 4 * 4), in_year(_BEFORE_THE_WEB)]


def counter_probes(url: str, following: str) -> list[Probe]:
    """The page that would come very many steps after these two."""
    pieces, next_pieces = (_NUMBER.split(urls.address_on_site(address)) for address in (url, following))
    steps = {place: abs(int(next_pieces[place]) - int(pieces[place])) for place in range(1, len(pieces), 2)}
    place = max(reversed(steps), key=lambda place: bool(steps[place]))
    far = int(pieces[place]) + max(steps[place], 1) * (_FAR_DAYS if steps[place] >= _DAY else _FAR_STEPS)
    pieces[place] = str(far)

    def is_as_far(link: str) -> bool:
        return shape_of(link) == shape_of(url) and int(_NUMBER.split(urls.address_on_site(link))[place]) >= far

    return [Probe(f"{urls.origin_of(url)}{''.join(pieces)}", is_as_far)]


def path_probes(url: str) -> list[Probe]:
    """The page many folders further down."""
    far = f"{url.partition('?')[0].removesuffix('/')}{f'/{segments_of(url)[-1]}' * _FAR_FOLDERS}"
    return [Probe(f"{far}/" if url.endswith("/") else far, lambda link: link.startswith(f"{far}/"))]
