"""Sets each page against what its site does everywhere: for an address that doesn't exist, and on its home page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from editor.base.translation import tr
from editor.model.values import urls
from editor.model.values.page_key import page_key
from editor.site.page_record import Directive, Fingerprint, Likeness, PageRecord
from editor.web.pages.action_links import may_act
from editor.web.pages.main_content import fingerprint_of
from editor.web.pages.page_source import PageSource, Reading
from editor.web.pages.redirects import with_its_chain
from editor.web.transport.threads import OncePerKey

NO_SUCH_PAGE = "sitemap-editor-test-for-404"
_NAME_OF_AN_ERROR_PAGE = re.compile(
    r"404|not.?found|error|oops|nicht.gefunden|introuvable|no.encontrad|찾을 수 없", re.I
)


class OwnSite(NamedTuple):
    """The site that is being checked. Any other is probed at its root."""

    folder: str  # its top folder
    home: str
    is_staging: bool


class _MadeUpPage(NamedTuple):
    """What comes with 200 for a made-up address."""

    reading: Reading
    fingerprint: Fingerprint
    folder: str  # that it was asked in
    changing_words: int  # how many differ from one request to the next, as in a quote of the day

    def is_like(self, other: Reading) -> bool:
        """Whether another page has the same text, which may repeat the address that was asked."""
        page, text = other.record, self.reading.text
        if page.media != "html" or page.is_read_in_part:
            return False
        fingerprint = page.fingerprint or fingerprint_of(other.text)  # only a crawl's records have one
        if fingerprint == self.fingerprint:
            return True
        own_name = urls.address_on_site(page.url)[len(urls.path_of(self.folder)) :]
        if NO_SUCH_PAGE in text and fingerprint == fingerprint_of(text.replace(NO_SUCH_PAGE, own_name)):
            return True
        has_its_title = page.title == self.reading.record.title
        return has_its_title and 0 < _differing_words(other, self.reading) <= 2 * self.changing_words


@dataclass
class _Habits:
    """What one site does everywhere."""

    set_aside: tuple[Directive, ...] = ()
    made_up: _MadeUpPage | None = None
    likeness: Likeness = "not-found"  # of the pages that are like that one
    home_keys: set[str] = field(default_factory=set)


class ProbedPages:
    """A PageSource that corrects another's records. A site is probed once, when the first of its pages has come."""

    def __init__(self, source: PageSource, own: OwnSite | None) -> None:
        self._source, self._own = source, own
        self._habits: OncePerKey[_Habits] = OncePerKey()

    def read(self, url: str, named_by: str | None) -> Reading:
        return self.corrected(self._source.read(url, named_by), named_by)

    def corrected(self, reading: Reading, named_by: str | None) -> Reading:
        page = reading.record
        if page.media == "other" or page.redirect or page.trouble or (origin := urls.origin_of(page.url)) is None:
            return reading
        habits = self._habits.get(origin, partial(self._probe, origin, named_by))
        page.directives = tuple(one for one in page.directives if one not in habits.set_aside)
        is_home = page_key(urls.without_index_file(page.url)) in habits.home_keys
        if habits.made_up and not is_home and habits.made_up.is_like(reading):
            page.likeness = habits.likeness
        return reading

    def notes(self) -> Iterator[str]:
        for habits in self._habits.ready():
            if habits.set_aside:
                yield tr(
                    "The home page says “{directives}”. That was set aside on all pages, as this is a staging site.",
                    directives="; ".join(directive.text for directive in habits.set_aside),
                )
            if habits.made_up:
                yield tr(
                    "{site} answers 200 for any made-up address, where it should answer 404. "
                    "So a page counts as OK only if it has content of its own.",
                    site=habits.made_up.folder,
                )

    def _probe(self, origin: str, named_by: str | None) -> _Habits:
        is_own = self._own is not None and origin in urls.twins_of(urls.origin_of(self._own.folder) or "")
        site = self._own if self._own and is_own else OwnSite("/", "/", is_staging=False)
        made_up = self._made_up_page(origin + urls.path_of(site.folder), named_by)
        habits = _Habits(made_up=made_up)
        if made_up or site.is_staging:
            home = self._followed(origin + urls.address_on_site(site.home), named_by)
            habits.home_keys = {page_key(urls.without_index_file(hop.record.url)) for hop in home}
            habits.set_aside = home[-1].record.directives if site.is_staging else ()
            if made_up and _is_a_catch_all(made_up, home[-1]):
                habits.likeness = "catch-all"
        return habits

    def _made_up_page(self, folder: str, named_by: str | None) -> _MadeUpPage | None:
        """A redirect counts only if it leads to an error page, since a site may send strays to any real page."""
        reading = self._followed(folder + NO_SUCH_PAGE, named_by)[-1]
        page = reading.record
        if page.media != "html" or page.redirect or page.trouble:
            return None
        if not _NAME_OF_AN_ERROR_PAGE.search(f"{urls.path_of(page.url)} {page.title}"):  # the made-up name has 404
            return None
        again = self._source.read(page.url, named_by)
        changing_words = _differing_words(reading, again) if again.text else 0
        return _MadeUpPage(reading, fingerprint_of(reading.text), folder, changing_words)

    def _followed(self, url: str, named_by: str | None) -> list[Reading]:
        """The page and where it redirects to, within its origin."""

        def record_at(target: str, source: str) -> PageRecord | None:
            if urls.origin_of(target) != urls.origin_of(url) or may_act(target, signed_in=True):
                return None
            trail.append(self._source.read(target, source))
            return trail[-1].record

        trail = [self._source.read(url, named_by)]
        with_its_chain(trail[0].record, record_at)
        return trail


def _is_a_catch_all(made_up: _MadeUpPage, home: Reading) -> bool:
    """Whether the site shows its home page or an empty shell for any address, rather than an error page."""
    page = made_up.reading.record
    return page.likeness != "not-found" and (page.is_built_by_scripts or made_up.is_like(home))


def _differing_words(one: Reading, other: Reading) -> int:
    return len(set(one.text.split()) ^ set(other.text.split()))
