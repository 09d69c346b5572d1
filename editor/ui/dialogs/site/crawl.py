"""Where a crawl begins, and how far it goes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import msgspec
from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.model.values import urls
from editor.model.values.urls import host_name
from editor.site.crawl_settings import CrawlLimits, CrawlOptions, CrawlRequest, checked_patterns
from editor.site.request_limits import MOST_CONNECTIONS
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.dialogs.site.access_rows import AccessRows, staging_box
from editor.ui.style import boxes, look
from editor.ui.widgets import messages
from editor.web.crawl.stopped_crawls import resume_file, stopped_at
from editor.web.crawl.target import CrawlTarget
from editor.web.transport.site_access import SiteAccess
from editor.web.typed_addresses import apart_from_its_token, web_address
from editor.working.working_copy import WorkingCopy

_DEPTHS, _PAGE_LIMITS = range(100), range(1_000_001)  # 0 is no limit


class CrawlDialog(FormDialog):
    """Asks for a website or a built folder, and says what will be contacted."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        working: WorkingCopy | None,
        last: CrawlRequest,
        logins: Mapping[str, SiteAccess],
        never_missing: Sequence[str] = (),
    ) -> None:
        """Without `working`, the crawl is for a new sitemap. The fields start with the `last` request's values."""
        super().__init__(parent, title, tr("Start"))
        self.setMinimumWidth(620)
        self._working, self._follows_links, self._logins = working, last.options.follows_links, logins
        self._origin = ""
        self._add_the_source(last)
        self._staging = staging_box(self.form, is_ticked=last.options.is_staging)
        self._last_staging_site = self._source_asked() if last.options.is_staging else ""
        self._intent = self.form.say("")
        self._resumes = QCheckBox()
        self._resumes.setChecked(True)
        self.form.rows.addRow(self._resumes)
        self._add_the_options(last, never_missing)
        self._access = AccessRows(self.form, logins.get(self._source_asked()))
        self._follow = self.form.text(
            tr("Queries to &follow:"), " ".join(last.limits.follow), tr("Such as /?p= /?page_id=")
        )
        self._about_queries = self.form.note(
            tr("Signed in, a query could change something. Only these and the sitemap's own are asked.")
        )
        self.require(lambda: (self.target(), self.request(), self.access(), self.never_missing()))
        self.form.changed.connect(self._show_what_applies)
        self._show_what_applies()
        self._address.selectAll()
        (self._folder if last.reads_the_folder else self._address).setFocus()

    @property
    def resumes(self) -> bool:
        return self._resumes.isChecked()

    def request(self) -> CrawlRequest:
        source = self._source()
        pdfs, languages, images = (flag.isChecked() for flag in self._collected)
        options = CrawlOptions(
            include=_patterns_in(self._include.text()),
            exclude=_patterns_in(self._exclude.text()),
            pdfs=pdfs,
            languages=languages,
            images=images,
            clean_urls=source.reads_the_folder and self._clean_urls.isChecked(),
            follows_links=self._follows_links,
            is_staging=self._staging.isChecked(),
        )
        limits = CrawlLimits(
            depth=self._depth.value() or None,
            pages=self._pages.value() or None,
            connections=self._connections.value(),
            follow=_patterns_in(self._follow.text()),
        )
        return msgspec.structs.replace(source, options=options, limits=limits)

    def target(self) -> CrawlTarget:
        return CrawlTarget.for_request(self._source(), self._working)

    def never_missing(self) -> tuple[str, ...]:
        return _patterns_in(self._never_missing.text())

    def access(self) -> SiteAccess:
        address = "" if self._reads_the_folder.value() else web_address(self._address.text())
        return replace(self._access.access(), token=apart_from_its_token(address)[1])

    def _add_the_source(self, last: CrawlRequest) -> None:
        form, kinds = self.form, {False: tr("A &website"), True: tr("A folder of &built HTML files")}
        self._reads_the_folder = form.radios(tr("Pages from:"), kinds, last.reads_the_folder)
        self._address = form.text(tr("&Address:"), last.address, "www.example.com")
        self._folder = QLineEdit(last.folder, placeholderText=tr("Such as public, dist or _site"))
        self._folder.setAccessibleName(tr("Folder"))
        self._folder.textChanged.connect(form.changed)
        self._folder_row = boxes.row(self._folder, look.button(tr("&Choose…"), self._choose_the_folder))
        form.rows.addRow(tr("Folder:"), self._folder_row)
        self._base_url = form.text(tr("&Public address:"), last.base_url)
        self._clean_urls = QCheckBox(tr("Clean &URLs: about.html is served as /about"))
        self._clean_urls.setChecked(last.options.clean_urls)
        self._clean_urls.toggled.connect(form.changed)
        form.rows.addRow("", self._clean_urls)

    def _add_the_options(self, last: CrawlRequest, never_missing: Sequence[str]) -> None:
        form, options, limits = self.form, last.options, last.limits
        usual = CrawlOptions(clean_urls=options.clean_urls, is_staging=options.is_staging)
        is_usual = options == usual and not (limits.depth or limits.pages or never_missing)
        with form.folded(tr("&More options"), is_open=not is_usual) as fold:
            self._include = form.text(
                tr("List only:"), " ".join(options.include), tr("All pages. Or such as /blog/ /shop/")
            )
            self._exclude = form.text(tr("Leave out:"), " ".join(options.exclude), tr("Such as /tag/ /*?sort="))
            self._never_missing = form.text(
                tr("Never missing:"), " ".join(never_missing), tr("Pages to follow but not list, such as /author/")
            )
            self._depth = form.count(tr("Most clicks deep:"), limits.depth, _DEPTHS, tr("No limit"))
            self._pages = form.count(tr("Most pages:"), limits.pages, _PAGE_LIMITS, tr("No limit"))
            collected = {
                tr("PDF files"): options.pdfs,
                tr("Language versions"): options.languages,
                tr("Images"): options.images,
            }
            self._collected = form.flags(tr("Also collect:"), collected)
            if self._follows_links:
                self._add_the_connections(limits)
        fold.set_applies(self._follows_links)
        if not self._follows_links:
            self._add_the_connections(limits)

    def _add_the_connections(self, limits: CrawlLimits) -> None:
        self._connections = self.form.count(tr("Connections:"), limits.connections, range(1, MOST_CONNECTIONS + 1))

    def _choose_the_folder(self) -> None:
        if folder := messages.folder_to_use(self, tr("The Built Site")):
            self._folder.setText(str(folder))

    def _source(self) -> CrawlRequest:
        return CrawlRequest(
            address=self._address.text().strip(),
            folder=self._folder.text().strip(),
            reads_the_folder=self._reads_the_folder.value(),
            base_url=self._base_url.text().strip(),
        )

    def _source_asked(self) -> str:
        """The origin or the folder that the pages come from, or '' while that is not clear."""
        try:
            target = self.target()
        except SitemapError:
            return ""
        return target.folder or urls.origin_of(target.source) or ""

    def _show_what_applies(self) -> None:
        rows, is_folder = self.form.rows, self._reads_the_folder.value()
        rows.setRowVisible(self._address, not is_folder)
        rows.setRowVisible(self._folder_row, is_folder)
        rows.setRowVisible(self._clean_urls, is_folder)
        rows.setRowVisible(self._base_url, self._working is None)
        hint = "https://www.example.com" if is_folder else tr("Only if the address above is a staging site")
        self._base_url.setPlaceholderText(hint)
        self._access.fold.set_applies(not is_folder)
        if (origin := self._source_asked()) != self._origin:
            self._origin = origin
            self._access.offer(self._logins.get(origin))
        if self._last_staging_site not in ("", origin):  # on the live site, last time's tick would hide a grave fault
            self._last_staging_site = ""
            self._staging.setChecked(False)
        for row in (self._follow, self._about_queries):
            rows.setRowVisible(row, self._follows_links and not is_folder and self._is_signed_in())
        self._say_what_will_happen()
        self.fit()

    def _is_signed_in(self) -> bool:
        try:
            return self._access.access().is_signed_in
        except SitemapError:
            return False

    def _say_what_will_happen(self) -> None:
        try:
            target = self.target()
            stopped = stopped_at(resume_file(target, self.request().options))
        except SitemapError:
            target, stopped = None, None
        self._intent.setText(" ".join([self._method(), _reach_of(target) if target else ""]))
        self.form.rows.setRowVisible(self._resumes, stopped is not None)
        if stopped:
            time = QLocale().toString(
                QDateTime.fromSecsSinceEpoch(int(stopped.timestamp())), QLocale.FormatType.ShortFormat
            )
            self._resumes.setText(tr("&Go on with the crawl that stopped on {time}", time=time))

    def _method(self) -> str:
        if not self._follows_links:
            return tr("Each listed page is read for the date on which it last changed. You see the dates first.")
        if self._working is None:
            return tr("Every page that search engines may index goes into a new sitemap.")
        return tr("The site's pages are compared with the sitemap. Nothing changes until you have seen the result.")


def _reach_of(target: CrawlTarget) -> str:
    if target.folder:
        return tr("The files are read as those of {site}, and no request is made.", site=target.site)
    if target.staging:
        return tr(
            "This contacts only {host}, which stands in for {site}.", host=host_name(target.staging), site=target.site
        )
    if urls.path_of(target.site) != "/":
        return tr("This stays within {folder}.", folder=target.site)
    return tr("This contacts only {host}.", host=host_name(target.site))


def _patterns_in(text: str) -> tuple[str, ...]:
    return checked_patterns(word.rstrip(",;") for word in text.split())
