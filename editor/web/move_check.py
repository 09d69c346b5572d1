"""Asks a site for the old addresses of a move, and for their targets."""

from collections.abc import Iterable

from editor.base.errors import SitemapError
from editor.base.progress import Progress, stage
from editor.base.translation import tr, trn
from editor.model.values import urls
from editor.model.values.page_key import page_key, page_keys
from editor.moves.proof import Proof
from editor.moves.redirects import Targets
from editor.moves.site_move import SiteMove
from editor.site.page_record import PageRecord
from editor.site.page_store import PageStore
from editor.site.request_limits import USUAL_CONNECTIONS
from editor.web import check_plan
from editor.web.live_check import LiveCheck
from editor.web.pages.fetcher import DelayListener
from editor.web.pages.probed_pages import OwnSite
from editor.web.transport.client import Client
from editor.web.transport.failures import NeedsLogin


class MoveCheck:
    """One check of a move's redirects. On a `staging` site, the old and the new addresses are all asked there."""

    def __init__(self, move: SiteMove, staging: str | None = None) -> None:
        self._own_origins = {*urls.twins_of(move.old.site), *urls.twins_of(move.new.site)}
        self._staging = None if urls.origin_of(staging) in self._own_origins else urls.origin_of(staging)
        self._listed_by = None if self._staging else move.old.address or move.new.address
        wanted = move.plan().redirects().targets
        self._notes: list[str] = []
        self.targets = self._on_the_staging_site(wanted, move.new.urls) if self._staging else wanted
        if not self.targets:
            raise SitemapError(" ".join([tr("There are no redirects to verify."), *self._notes]))

    @property
    def addresses(self) -> list[str]:
        """All that it will ask for, each once."""
        return check_plan.to_check([*self.targets, *self._target_pages()], PageStore())

    def run(
        self, client: Client, progress: Progress, on_delay: DelayListener, connections: int = USUAL_CONNECTIONS
    ) -> Proof:
        arrived: list[PageRecord] = []
        site = OwnSite(f"{self._staging}/", f"{self._staging}/", is_staging=True) if self._staging else None
        check = LiveCheck(client, arrived.append, connections, self._listed_by, on_delay, site, self._staged)
        notes = check.run(list(self.targets), stage(progress, 0, 0.9))
        _require_the_login(arrived)
        if arrived and all(page.trouble in ("no-answer", "robots-fail") for page in arrived):
            raise SitemapError(tr("Nothing could be checked. {cause}", cause=notes[0] if notes else arrived[0].cause))
        if unseen := check_plan.to_check(self._target_pages(), PageStore(arrived)):
            notes = check.run(unseen, stage(progress, 0.9, 1))
        return Proof(self.targets, PageStore(arrived), [*self._notes, *notes])

    def _target_pages(self) -> list[str]:
        return [target.partition("#")[0] for target in self.targets.values() if target]

    def _staged(self, url: str) -> str:
        parts = urls.split(url)
        return self._staging + parts.rest if self._staging and parts and parts.origin in self._own_origins else url

    def _on_the_staging_site(self, wanted: Targets, new_urls: Iterable[str]) -> Targets:
        """A staging site has one host, so it can't show a redirect from a path that the new site has too."""
        existing = set(page_keys(list(map(self._staged, new_urls))))
        staged = {self._staged(source): target and self._staged(target) for source, target in wanted.items()}
        possible = {source: target for source, target in staged.items() if page_key(source) not in existing}
        if count := len(staged) - len(possible):
            note = trn(
                "{count} redirect depends on the old host, so it can be verified only on the live site.",
                "{count} redirects depend on the old host, so they can be verified only on the live site.",
                count,
            )
            self._notes.append(note)
        return possible


def _require_the_login(pages: Iterable[PageRecord]) -> None:
    """A server may apply its rules before it asks for a password, so their answers say nothing of one."""
    if origin := check_plan.wanting_a_login(PageStore(page for page in pages if page.code != 410)):
        raise NeedsLogin(origin)
