"""Images, videos, news and language alternates: reading them out of an entry's XML."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from editor.base.patterns import lazy_pattern
from editor.model.entry import Entry, column
from editor.model.frame import Frame
from editor.model.markup import ATTRIBUTE, SPACE, TOKEN, declared_namespaces, unescape
from editor.model.values.urls import origin_of

Family = Literal["image", "video", "news", "xhtml"]  # each is also its usual prefix
Counted = Literal["image", "video", "news", "hreflang"]

FAMILIES: tuple[Family, ...] = ("image", "video", "news", "xhtml")
_FAMILY_NAMESPACE = lazy_pattern(
    r"https?://(?:www\.)?(?:google\.com/schemas/sitemap-(image|video|news)/[\d.]+|w3\.org/1999/(xhtml))/?"
)
_VALUE = r"""\s*=\s*(?:"([^"]*+)"|'([^']*+)')"""
_LINK = lazy_pattern(rf"<(?:[\w.-]++:)?link(?=[^<>]*?\shreflang{_VALUE})(?=[^<>]*?\shref{_VALUE})")
_PLAIN_TARGET = lazy_pattern(r':link rel="alternate" hreflang="[^"]*+" href="([^"&]*+)"')
_STARTS = {name: lazy_pattern(rf"<(?:[\w.-]++:)?{name}[\s>/]") for name in ("image", "video", "news")}
_ADDRESSES = ("loc", "thumbnail_loc", "content_loc", "player_loc")
_MEDIA_ADDRESS = lazy_pattern(rf"<(?:[\w.-]++:)?(?:{'|'.join(_ADDRESSES)})\b[^<>]*+>(?:<!\[CDATA\[)?([^<\]]++)")


class Link(NamedTuple):
    """A language alternate: its hreflang code and the address of that version."""

    code: str
    href: str


@dataclass(eq=False)
class Element:
    """One element of an extension. It knows its place in the entry's XML, so an edit can leave all else as it is."""

    family: Family | None
    name: str
    start_tag: str
    run: int
    start: int
    end: int = 0
    text: str = ""
    children: list["Element"] = field(default_factory=list)

    @cached_property
    def attributes(self) -> dict[str, str]:
        found = ATTRIBUTE.finditer(self.start_tag)
        return {one["name"]: unescape(one["value"]) for one in found if not one["name"].startswith("xmlns")}

    def attribute(self, name: str) -> str | None:
        return self.attributes.get(name)

    def named(self, name: str) -> list["Element"]:
        return [child for child in self.children if child.name == name]

    def text_of(self, name: str) -> str:
        return next((child.text for child in self.children if child.name == name), "")

    def descendants(self) -> Iterator["Element"]:
        for child in self.children:
            yield child
            yield from child.descendants()


@dataclass(eq=False)
class Extensions:
    """An entry's images, videos, news and alternates, as `parse` gives them. Many rules read the same one."""

    entry: Entry
    elements: list[Element]

    @cached_property
    def alternates(self) -> list[tuple[Element, Link]]:
        found = ((element, element.attribute("hreflang"), element.attribute("href")) for element in self.of("xhtml"))
        return [(element, Link(code, href or "")) for element, code, href in found if code is not None]

    @cached_property
    def addresses(self) -> list[tuple[Element, str]]:
        """The addresses of its images, videos and alternates, each with its element."""
        media = (*self.of("image"), *self.of("video"))
        found = [(part, part.text) for element in media for part in element.children if part.name in _ADDRESSES]
        found += [(element, link.href) for element, link in self.alternates]
        return [(element, address) for element, address in found if address]

    @cached_property
    def absolute_addresses(self) -> list[str]:
        return [address for _, address in self.addresses if origin_of(address)]

    def of(self, family: Family) -> list[Element]:
        name = "link" if family == "xhtml" else family
        return [element for element in self.elements if (element.family, element.name) == (family, name)]


@lru_cache(maxsize=256)
def family_of(prefix: str, namespace: str) -> Family | None:
    """Tells the family by its namespace, misspelt or not, or failing that by its usual prefix."""
    match = _FAMILY_NAMESPACE.fullmatch(namespace)
    name = (match[1] or match[2]) if match else prefix
    return next((family for family in FAMILIES if family == name), None)


def namespaces_in(entry: Entry, frame: Frame) -> dict[str, str]:
    """What each prefix means inside this entry."""
    return frame.namespaces | declared_namespaces(entry.layout.start_tag)


@lru_cache(maxsize=1)  # each fix of each problem parses the entry that is being shown
def parse(entry: Entry, frame: Frame) -> Extensions:
    top: list[Element] = []
    for number, run in enumerate(entry.extensions):
        scopes: list[Mapping[str, str]] = [namespaces_in(entry, frame)]
        opened: list[Element] = []
        for token in TOKEN.finditer(run):
            if token["text"] and opened:
                opened[-1].text += token["text"]
            if token["name"] and not token["end"]:
                scopes.append({**scopes[-1], **declared_namespaces(token[0])} if "xmlns" in token[0] else scopes[-1])
                prefix, _, name = token["name"].rpartition(":")
                element = Element(family_of(prefix, scopes[-1].get(prefix, "")), name, token[0], number, token.start())
                (opened[-1].children if opened else top).append(element)
                opened.append(element)
            if token["end"] or token["empty"]:
                scopes.pop()
                element = opened.pop()
                element.end, element.text = token.end(), unescape(element.text).strip(SPACE)
    return Extensions(entry, top)


def links_of(entry: Entry) -> list[Link]:
    """The language alternates, by one search instead of a parse: most sites that have them have them on every page."""
    return links_in("".join(entry.extensions))


def links_in(markup: str) -> list[Link]:
    links = [
        Link(code or other_code, href or other_href) for code, other_code, href, other_href in _LINK.findall(markup)
    ]
    return [Link(unescape(code), unescape(href)) for code, href in links] if "&" in markup else links


def href_among(links: Iterable[Link], code: str) -> str:
    """The address of the first link for this lower-case code, or ''."""
    return next((link.href for link in links if link.code.lower() == code), "")


def targets_in(markup: str) -> frozenset[str]:
    """The addresses of the alternates. Nearly all are spelt one way, which is quicker to find."""
    plain = _PLAIN_TARGET.findall(markup)
    return frozenset(plain if len(plain) == markup.count("hreflang") else (href for _, href in links_in(markup)))


def media_addresses_in(markup: str) -> list[str]:
    """The addresses of its images, videos and thumbnails."""
    return [unescape(address).strip() for address in _MEDIA_ADDRESS.findall(markup)]


def count_of(entry: Entry, what: Counted) -> int:
    if not entry.extensions:
        return 0
    return len((_LINK if what == "hreflang" else _STARTS[what]).findall("".join(entry.extensions)))


def markups_of(entries: Iterable[Entry]) -> list[str]:
    return list(map("".join, column(entries, "extensions")))


def mentioning(word: str, entries: Collection[Entry]) -> list[Entry]:
    """The entries whose extensions contain this word. It is a prefilter, much quicker than parsing them."""
    if not any(word in run for entry in entries for run in entry.extensions):
        return []
    return [entry for entry, markup in zip(entries, markups_of(entries), strict=True) if word in markup]


def news_among(entries: Collection[Entry]) -> Iterator[Entry]:
    likely = mentioning("news", entries)
    return (entry for entry, markup in zip(likely, markups_of(likely), strict=True) if _STARTS["news"].search(markup))


def images_of(extensions: Extensions) -> list[str]:
    return [image.text_of("loc") for image in extensions.of("image")]
