"""The rules of a robots.txt, as RFC 9309 defines them and as Google's published parser reads them.

The Python libraries differ from both in ways that would call a page blocked, and so get its row deleted.
"""

import re
import string
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple
from urllib.parse import quote

from editor.model.values import urls
from editor.model.values.page_key import decoded

_LINE = re.compile(r"\s*+(?:(?P<key>[^:]++):|(?P<bare_key>\S++)\s++(?=\S++\s*+\Z))(?P<value>.*)")
# With the typos that Google forgives.
_KEYS = {
    "user-agent": ("user-agent", "useragent", "user agent"),
    "allow": ("allow",),
    "disallow": ("disallow", "dissallow", "dissalow", "disalow", "diasllow", "disallaw"),
    "sitemap": ("sitemap", "site-map"),
    "crawl-delay": ("crawl-delay",),
}
_ROBOT = re.compile(r"\*(?!\S)|[a-z_-]*")  # `Googlebot/2.1` names Googlebot
_INDEX_PAGE = re.compile(r"(.*/)index\.htm[^/]*")
_SECONDS = re.compile(r"[0-9]{1,9}(?:\.[0-9]+)?|\.[0-9]+")
_EVERYONE = "*"
_LONGEST_LINE = 2083 * 8 - 1  # bytes. Google ignores the rest of a line.


class _Rule(NamedTuple):
    """An Allow or Disallow rule. The greatest matching rule wins: the longest, and Allow if two are as long."""

    length: int
    allows: bool
    parts: tuple[str, ...]  # between the pattern's stars
    is_anchored: bool

    @property
    def closes_the_site(self) -> bool:
        return not self.allows and not self.is_anchored and "".join(self.parts) in ("", "/")

    def matches(self, path: str) -> bool:
        """Matches part by part, since a regular expression with many stars could take for ever."""
        first, *others = self.parts
        if not path.startswith(first):
            return False
        position = len(first)
        for part in others:
            position = path.find(part, position)
            if position < 0:
                return False
            position += len(part)
        return not self.is_anchored or (path.endswith(others[-1]) if others else path == first)


class RobotsRules:
    """What each robot may fetch, and the sitemaps that the file names."""

    def __init__(self, text: str = "") -> None:
        self.sitemaps: list[str] = []
        self.was_closed = False  # to Googlebot, until the block was lifted
        self._groups: dict[str, list[list[_Rule]]] = {}
        self._delays = _delays_in(text)
        group: list[_Rule] = []
        takes_more_robots = False
        for key, value in _records(text):
            if key == "sitemap":
                if value:
                    self.sitemaps.append(value)
            elif key == "user-agent":
                if not takes_more_robots:
                    group = []
                takes_more_robots = True
                its_groups = self._groups.setdefault(_robot_in(value), [])
                if not its_groups or its_groups[-1] is not group:
                    its_groups.append(group)
            elif key != "crawl-delay":
                takes_more_robots = False
                group += _rules(value, allows=key == "allow")

    def allows(self, url: str, robot: str) -> bool:
        """Whether the robot may fetch the URL."""
        path = _as_compared(urls.address_on_site(url.partition("#")[0]))
        winner = max((rule for group in self._groups_for(robot) for rule in group if rule.matches(path)), default=None)
        return winner is None or winner.allows or path == "/robots.txt"

    def lift_the_block(self) -> None:
        """Drops the rules that close the whole site, as those of a staging site do. Narrower rules stay."""
        self.was_closed = any(rule.closes_the_site for group in self._groups_for("Googlebot") for rule in group)
        for its_groups in self._groups.values():
            for group in its_groups:
                group[:] = [rule for rule in group if not rule.closes_the_site]

    def delay_for(self, robot: str) -> float:
        """The seconds that the robot should wait between two requests."""
        return self._delays.get(robot.lower() if robot.lower() in self._groups else _EVERYONE, 0)

    def _groups_for(self, robot: str) -> list[list[_Rule]]:
        """The groups for `*` apply only if no group names the robot."""
        return self._groups.get(robot.lower()) or self._groups.get(_EVERYONE, [])


def matcher_of(patterns: Iterable[str]) -> Callable[[str], bool]:
    """Returns a test of whether a URL matches any of these patterns, which are written as in a robots.txt."""
    rules = [rule for pattern in patterns for rule in _rules(pattern, allows=False)]
    return lambda url: any(rule.matches(_as_compared(urls.address_on_site(url))) for rule in rules)


def _robot_in(user_agent: str) -> str:
    return next(_ROBOT.finditer(user_agent.lower()))[0]


def _delays_in(text: str) -> dict[str, float]:
    """The Crawl-delay of each robot.

    Here that line ends a list of User-agent lines. For the rules it doesn't, since Google ignores it.
    """
    delays: dict[str, float] = {}
    robots: list[str] = []
    for key, records in groupby(_records(text), itemgetter(0)):
        values = [value for _, value in records]
        if key == "user-agent":
            robots = list(map(_robot_in, values))
        elif key == "crawl-delay" and (seconds := _SECONDS.match(values[-1])):
            delays |= dict.fromkeys(robots, float(seconds[0]))
            robots = []
    return delays


def _records(text: str) -> Iterator[tuple[str, str]]:
    for line in re.split(r"[\r\n]", text):
        start = line.encode(errors="replace")[:_LONGEST_LINE].decode(errors="ignore")
        if record := _LINE.match(start.partition("#")[0]):
            spelt = (record["key"] or record["bare_key"]).lower()
            if key := next((key for key, spellings in _KEYS.items() if spelt.startswith(spellings)), None):
                yield key, record["value"].strip()


def _rules(pattern: str, *, allows: bool) -> Iterator[_Rule]:
    if pattern:
        parts = tuple(map(_as_compared, pattern.removesuffix("$").split("*")))
        yield _Rule(len(quote(pattern, safe=string.punctuation + " ")), allows, parts, pattern.endswith("$"))
    if allows and (index_page := _INDEX_PAGE.fullmatch(pattern)):
        yield from _rules(f"{index_page[1]}$", allows=True)


def _as_compared(text: str) -> str:
    """Decodes % codes for matching, but `%3F` is no `?`. A pattern must write a literal `*` or `$` as its code."""
    return decoded(text).replace("%2A", "*").replace("%24", "$")
