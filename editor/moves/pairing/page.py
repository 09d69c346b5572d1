"""A page as the pairing sees it: the names in its address, and the words of its own name and title."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from editor.base.patterns import lazy_pattern
from editor.base.progress import Progress, batches, stage
from editor.model.pages.sites import sample_of
from editor.model.values import urls
from editor.model.values.page_key import page_keys
from editor.model.values.url_parameters import parameters_of, without_visitor_marks
from editor.moves.pairing.languages import language_in, unmarked_language
from editor.moves.pairing.words import Words, apart_at_capitals, terms_of, without_the_site_name, words_in

Key = TypeVar("Key")
Names = tuple[str, ...]  # a host, then folders, then perhaps a page's own name

_NEARLY_ALL = 0.9
_DEEPEST = 30
_ADDRESS = lazy_pattern(r"(https?://[^/?#]*|)([^?]*)(.*)", re.I | re.S)
_ENDING = lazy_pattern(r"(?:/(?:index|default))?\.(?:[sx]?html?|php\d?|aspx?|jsp|cfm)\Z|(?<!/)/++\Z", re.I)
_DIGIT = lazy_pattern(r"\d")
_YEAR = lazy_pattern(r"(?:19|20)\d\d")
_DATE = lazy_pattern(r"\b(?:19|20)\d\d(?: [0-3]?\d){0,2}\b", re.A)
_ID = lazy_pattern(r"[a-z]{0,3}\d{3,}[a-z]?|(?=.*\d.*\d)[a-z\d]{8,}")


class Page:
    """One page of the old or the new site. A page that both have is one object."""

    __slots__ = (
        "ending",
        "folder",
        "has_stayed",
        "ids",
        "key",
        "language",
        "name_words",
        "names",
        "origin",
        "path",
        "path_words",
        "slug",
        "title",
        "title_words",
        "url",
    )

    def __init__(self, url: str, key: str, title: str = "", hosts: Mapping[str, str] | None = None) -> None:
        """`hosts` has the new names of hosts that were renamed."""
        self.url, self.key, self.title = url, key, title
        self.has_stayed = False
        self.origin, path, query = _parts_of(key)
        ending = _ENDING.search(path)
        self.path = path[: ending.start()] if ending else path
        self.ending = ending[0] if ending else ""  # such as / or .html
        host = _host_of(self.origin)
        self.names: Names = (hosts.get(host, host) if hosts else host, *_names_in(self.path), *_names_of_a_query(query))
        self.folder = self.names[:-1]
        self.language = _language_of(self.names[:2])
        self.title_words = words_in(title) if title else ()
        self.name_words = words_in(self.names[-1]) if self.folder else ()
        self.path_words = words_of_a_folder(self.folder[1:]) + self.name_words
        self.ids = _ids_in(self.names[1:]) if _DIGIT.search(path + query) else ()
        self.slug = tuple(word for word in self.name_words if word not in self.ids) if self.ids else self.name_words

    @property
    def is_home(self) -> bool:
        return not self.folder

    @property
    def dates(self) -> list[tuple[int, ...]]:
        """Each year in its address, with the month and the day if they follow."""
        found = _DATE.findall(" ".join(self.path_words))
        return [tuple(map(int, date.split())) for date in found]

    @property
    def terms(self) -> set[str]:
        return terms_of(self.name_words + self.title_words)


def pages_of(
    old_urls: Sequence[str], new_urls: Sequence[str], titles: Sequence[Mapping[str, str]], progress: Progress
) -> tuple[list[Page], list[Page]]:
    """The pages of both sites, each once. `titles` has those of the old and the new site, by page key."""
    old_keys, new_keys = _urls_by_key(old_urls), _urls_by_key(new_urls)
    old_titles, new_titles = _own_titles(old_keys, titles[0]), _own_titles(new_keys, titles[1])
    old_host, new_host = _main_host(old_urls), _main_host(new_urls)
    hosts = {old_host: new_host} if old_host and new_host else {}
    new: dict[str, Page] = {}
    for batch in batches(list(new_keys), stage(progress, 0, 0.5)):
        new |= {key: Page(new_keys[key], key, new_titles.get(key) or old_titles.get(key, "")) for key in batch}
    old: list[Page] = []
    for batch in batches(list(old_keys), stage(progress, 0.5, 1)):
        old += [new.get(key) or Page(old_keys[key], key, old_titles.get(key, ""), hosts) for key in batch]
    for key in old_keys.keys() & new.keys():
        new[key].has_stayed = True
    unmarked = unmarked_language(
        *({page.language for page in side if not page.has_stayed} for side in (old, new.values()))
    )
    for page in (*old, *new.values()):
        page.language = "" if page.language == unmarked else page.language
    return old, list(new.values())


@lru_cache(maxsize=4096)
def words_of_a_folder(folder: Names) -> Words:
    return words_in(" ".join(folder))


@lru_cache(maxsize=4096)
def shape_of(folder: Names) -> Names:
    """The folder with its numbers made general: `blog/YEAR/NUMBER`. Real names are in lower case."""
    return tuple(("YEAR" if _YEAR.fullmatch(name) else "NUMBER") if name.isdigit() else name for name in folder)


def _urls_by_key(locs: Sequence[str]) -> dict[str, str]:
    first_spellings: dict[str, str] = {}
    for key, url in zip(page_keys(locs), locs, strict=True):
        first_spellings.setdefault(key, url)
    return first_spellings


def pages_by(keys_of: Callable[[Page], Iterable[Key]], pages: Iterable[Page]) -> dict[Key, list[Page]]:
    """Each page under each of its keys."""
    found: dict[Key, list[Page]] = defaultdict(list)
    for page in pages:
        for key in keys_of(page):
            found[key].append(page)
    return found


def _main_host(locs: Sequence[str]) -> str | None:
    """The host of nearly all the pages. A site with a host for each language has none."""
    sample = sample_of(locs)
    hosts = Counter(map(urls.host_of, sample))
    return next((host for host, count in hosts.items() if count >= _NEARLY_ALL * len(sample)), None)


def _own_titles(keys: Collection[str], titles: Mapping[str, str]) -> dict[str, str]:
    titled = [key for key in keys if key in titles]
    return dict(zip(titled, without_the_site_name([titles[key] for key in titled]), strict=True))


@lru_cache(maxsize=1024)
def _host_of(origin: str) -> str:
    return urls.host_of(origin)


@lru_cache(maxsize=1024)
def _language_of(start: Names) -> str:
    """By its first folder, or else by its host. A country's domain is a hint, which chooses but never rules out."""
    labels = start[0].split(".")
    return language_in(*start[1:], labels[0], labels[-1])


def _ids_in(names: Names) -> Words:
    """The numbers and codes that may be a product's or an article's. One amid a name, as in `air-270-black`, is not."""
    ends = (word for words in map(words_in, names) for word in words[:1] + words[1:][-1:])
    return tuple(word for word in ends if not word.isalpha() and _ID.fullmatch(word) and not _YEAR.fullmatch(word))


def _parts_of(key: str) -> tuple[str, str, str]:
    parts = _ADDRESS.fullmatch(key)
    assert parts  # each of its groups may be empty
    return parts[1], parts[2], parts[3]


def _names_in(path: str) -> list[str]:
    """Spelt alike whatever their case, and whether `-`, `_` or a space is between their words."""
    plain = unicodedata.normalize("NFC", apart_at_capitals(path)).lower().replace("_", "-").replace(" ", "-")
    return [name for name in plain.split("/", _DEEPEST) if name]


def _names_of_a_query(query: str) -> list[str]:
    """`?id=12` counts as the page `12` in the folder `?id`."""
    if not query or not (parameters := sorted(parameters_of(without_visitor_marks(query)))):
        return []
    folder = "?" + "&".join(name.lower() for name, _ in parameters)
    return [folder, *_names_in("-".join(value.replace("+", " ") for _, value in parameters))]
