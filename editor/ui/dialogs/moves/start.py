"""Site Move: which two sitemaps, and reading them."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QLineEdit, QWidget

from editor.base.errors import SitemapError
from editor.base.progress import Progress, stage
from editor.base.translation import tr
from editor.base.words import quoted
from editor.files.file_opener import open_file
from editor.formats.common.read_result import ReadOptions
from editor.model.pages.sites import begins_with_a_host
from editor.model.values import urls
from editor.moves.decisions import kept_decisions
from editor.moves.side import Side, as_published, options_for_a_side, require_pages
from editor.moves.site_move import SiteMove
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.dialogs.site.logins import Logins
from editor.ui.style import look
from editor.ui.widgets import messages
from editor.web.discovery import open_address
from editor.web.transport.client import Client
from editor.web.transport.failures import NeedsLogin
from editor.web.typed_addresses import web_address


class MoveRequest(NamedTuple):
    """What was typed. An empty side is the open sitemap."""

    old: str = ""
    new: str = ""
    new_site: str = ""


class OpenSitemap(NamedTuple):
    """The window's own sitemap, which may be either side."""

    name: str
    path: Path | None
    side: Callable[[bool], Side]  # is told whether it is the new one. Any thread may call it.


class StartDialog(FormDialog):
    """Asks for the old and the new sitemap."""

    def __init__(self, parent: QWidget, last: MoveRequest, own: OpenSitemap | None) -> None:
        super().__init__(parent, tr("Site Move"), tr("Pair the Pages"))
        self._own = own
        self.setMinimumWidth(640)
        self.form.say(tr("Pair the pages that have left their addresses with the new ones, and write the redirects."))
        anything = tr("A sitemap, a crawl export, or the site's address")
        self._old = self._side_row(tr("&Old site:"), last.old, anything)
        self._new = self._side_row(
            tr("&New site:"), last.new, tr("The open sitemap, {name}", name=own.name) if own else anything
        )
        self.form.note(tr("Titles make the pairs better. They come from a crawl export, or from Find Pages."))
        with self.form.folded(tr("The new sitemap is of a &staging site"), is_open=bool(last.new_site)):
            self._site = self.form.text(tr("Its pages &will be at:"), last.new_site, "https://www.example.com")
        self._new.textChanged.connect(self._offer_the_open_sitemap)
        self._offer_the_open_sitemap()
        self.require(self._check)
        (self._new if last.old else self._old).setFocus()

    @property
    def request(self) -> MoveRequest:
        old, new, site = (line.text().strip() for line in (self._old, self._new, self._site))
        return MoveRequest(old, new, site)

    def _side_row(self, title: str, text: str, example: str) -> QLineEdit:
        def browse() -> None:
            beside = self._own.path if self._own else None
            if path := messages.file_to_open(self, line.accessibleName(), beside, messages.SITEMAP_FILES):
                line.setText(str(path))
                line.setFocus()

        return (line := self.form.text_with_a_button(title, text, example, look.button(tr("Browse…"), browse)))

    def _offer_the_open_sitemap(self) -> None:
        if self._own:
            own, anything = (
                tr("The open sitemap, {name}", name=self._own.name),
                tr("A sitemap, a crawl export, or the site's address"),
            )
            self._old.setPlaceholderText(own if self._new.text() else anything)

    def _check(self) -> None:
        request = self.request
        if not (request.old and request.new) and not (self._own and (request.old or request.new)):
            raise SitemapError(tr("Choose the new site too.") if request.old else tr("Choose the old site."))
        for text in filter(None, (request.old, request.new)):
            if isinstance(location := _location_of(text), Path) and not location.is_file():
                raise SitemapError(tr("There is no file {name}.", name=quoted(text, 200)))
        if request.new_site:
            web_address(request.new_site)


def start_a_move(
    logins: Logins,
    last: MoveRequest,
    own: OpenSitemap | None,
    then: Callable[[SiteMove, MoveRequest], object],
    earlier: SiteMove | None = None,
) -> None:
    """Asks, and pairs the pages as a job. If a side can't be read, it says why and asks again.

    A newer sitemap may lack the titles that the `earlier` move had, so those are kept.
    """
    if not messages.run(dialog := StartDialog(logins.window, last, own)):
        return
    request = dialog.request
    new_site = web_address(request.new_site) if request.new_site else None

    def work(client: Client, progress: Progress) -> SiteMove:
        old = _side_at(request.old, own, new_site, client, stage(progress, 0, 0.1), is_new=False)
        new = _side_at(request.new, own, new_site or old.site, client, stage(progress, 0.1, 0.2), is_new=True)
        titles = {**earlier.old.titles, **earlier.new.titles} if earlier else {}
        sides = old.with_known_titles(titles), as_published(new, old, new_site).with_known_titles(titles)
        return SiteMove(*sides, kept_decisions(old.site), stage(progress, 0.2, 1))

    def refuse(refusal: SitemapError) -> None:
        messages.refuse(logins.window, tr("The pages can't be paired."), refusal)
        start_a_move(logins, request, own, then, earlier)

    logins.run(tr("Pairing the pages"), work, lambda move: then(move, request), refuse)


def _location_of(text: str) -> Path | str:
    """A file manager may have put quotes around the path."""
    path = Path(text.strip('"')).expanduser()
    return web_address(text) if urls.is_absolute(text) or (begins_with_a_host(text) and not path.exists()) else path


def _side_at(
    text: str, own: OpenSitemap | None, site: str | None, client: Client, progress: Progress, *, is_new: bool
) -> Side:
    try:
        if own and not text:
            return own.side(is_new)
        location, options = _location_of(text), options_for_a_side(ReadOptions(), site)
        if isinstance(location, Path):
            files = open_file(location, options, progress)
        else:
            files = open_address(client, location, options, progress)
        require_pages(files.document, files.sources, is_new=is_new)
        return Side.of_files(files)
    except NeedsLogin:
        raise
    except SitemapError as refusal:
        text = tr("The new site: {cause}", cause=refusal) if is_new else tr("The old site: {cause}", cause=refusal)
        raise SitemapError(text) from refusal
