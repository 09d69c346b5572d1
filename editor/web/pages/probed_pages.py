"""Sets each page against what its site does everywhere: for an address that doesn't exist, and on its home page."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from editor.base.translation import tr
from editor.model.values import urls
from editor.model.values.page_key import page_key
from editor.site.page_record import Directive, Likeness
from editor.site.verdict import MOST_REDIRECTS
from editor.web.pages.action_links import may_act
from editor.web.pages.main_content import fingerprint_of
from editor.web.pages.page_source import PageSource, Reading
from editor.web.transport.threads import OncePerKey

NO_SUCH_PAGE = "sitemap-editor-test-for-404"


class OwnSite(NamedTuple):
    """The site that is being checked. Any other is probed at its root."""

    folder: str  # its top folder
    home: str
    is_staging: bool


@dataclass
class _Habits:
    """What one site does everywhere."""

    folder: str
    set_aside: tuple[Directive, ...] = ()
    for_any_address: Reading | None = None  # the page that comes with 200 for a made-up address
    likeness: Likeness = "not-found"  # of the pages that are the same as that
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
        if habits.for_any_address and not is_home and _is_like(reading, habits.for_any_address, habits.folder):
            page.likeness = habits.likeness
        return reading

    def notes(self) -> Iterator[str]:
        for habits in self._habits.ready():
            if habits.set_aside:
                yield tr(
                    "The home page says “{directives}”. That was set aside on all pages, as this is a staging site.",
                    directives="; ".join(directive.text for directive in habits.set_aside),
                )
            if habits.for_any_address:
                yield tr(
                    "{site} answers 200 for any made-up address, where it should answer 404. "
                    "So a page counts as OK only if it has content of its own.",
                    site=habits.folder,
                )

    def _probe(self, origin: str, named_by: str | None) -> _Habits:
        is_own = self._own is not None and origin in urls.twins_of(urls.origin_of(self._own.folder) or "")
        site = self._own if self._own and is_own else OwnSite("/", "/", is_staging=False)
        habits = _Habits(origin + urls.path_of(site.folder))
        made_up = self._made_up_page(habits.folder, named_by)
        if made_up or site.is_staging:
            home = self._followed(origin + urls.address_on_site(site.home), named_by)
            habits.home_keys = {page_key(urls.without_index_file(hop.record.url)) for hop in home}
            habits.set_aside = home[-1].record.directives if site.is_staging else ()
            habits.for_any_address = made_up
            if made_up and _is_a_catch_all(made_up, home[-1], habits.folder):
                habits.likeness = "catch-all"
        return habits

    def _made_up_page(self, folder: str, named_by: str | None) -> Reading | None:
        """Only a redirect that adds a slash is followed, since another may lead to a real page, such as the home."""
        reading = self._source.read(folder + NO_SUCH_PAGE, named_by)
        if (target := reading.record.redirect) and target.endswith(f"/{NO_SUCH_PAGE}/"):
            reading = self._source.read(target, reading.record.url)
        page = reading.record
        return reading if page.media == "html" and not page.redirect and not page.trouble else None

    def _followed(self, url: str, named_by: str | None) -> list[Reading]:
        """The page and where it redirects to, as long as that is on the same host."""
        trail = [self._source.read(url, named_by)]
        while (target := trail[-1].record.redirect) and len(trail) <= MOST_REDIRECTS:
            if urls.host_of(target) != urls.host_of(url) or may_act(target, signed_in=True):
                break
            trail.append(self._source.read(target, trail[-1].record.url))
        return trail


def _is_a_catch_all(made_up: Reading, home: Reading, folder: str) -> bool:
    """Whether the site shows its home page or an empty shell for any address, rather than an error page."""
    if made_up.record.likeness == "not-found":
        return False
    return made_up.record.is_built_by_scripts or _is_like(home, made_up, folder)


def _is_like(reading: Reading, made_up: Reading, folder: str) -> bool:
    """Whether a page has the made-up page's text, which may repeat the address that was asked."""
    if reading.record.media != "html" or reading.record.is_read_in_part:
        return False
    own_name = urls.address_on_site(reading.record.url)[len(urls.path_of(folder)) :]
    texts = {made_up.text, made_up.text.replace(NO_SUCH_PAGE, own_name)}
    return fingerprint_of(reading.text) in map(fingerprint_of, texts)
