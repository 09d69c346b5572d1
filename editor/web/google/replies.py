"""What Search Console answers. Any field may be absent, and counts come as text."""

import re

import msgspec

from editor.base.translation import tr, trn
from editor.base.words import counted
from editor.model.values import urls
from editor.model.values.page_key import is_within, page_key

_PERMISSIONS = {
    "owner": tr("owner"),
    "full user": tr("full user"),
    "restricted user": tr("restricted user"),
    "unverified user": tr("unverified user"),
}


class Reply(msgspec.Struct, rename="camel"):
    """The base of what Search Console answers, whose keys are in camel case."""


class Property(Reply):
    """A site in Search Console, and the account's rights to it."""

    site_url: str
    permission_level: str = ""

    @property
    def permission(self) -> str:
        """The permission in plain words. Responses say `siteFullUser` where the API's docs say `SITE_FULL_USER`."""
        return _in_words(self.permission_level).removeprefix("site ")

    @property
    def permission_title(self) -> str:
        return _PERMISSIONS.get(self.permission, self.permission)

    def covers(self, url: str) -> bool:
        if not self.site_url.startswith("sc-domain:"):
            return is_within(url, self.site_url)
        page, domain = (urls.split(page_key(text)) for text in (url, f"https://{self.site_url.partition(':')[2]}"))
        return bool(page and domain and f".{page.host}".endswith(f".{domain.host}"))


class Properties(Reply):
    """The answer that lists an account's properties."""

    site_entry: list[Property] = msgspec.field(default_factory=list)


class Content(Reply):
    """How many items of one type Google found in a sitemap."""

    type: str = ""
    submitted: int = 0

    @property
    def in_words(self) -> str:
        kind, count = _in_words(self.type), self.submitted
        known = {
            "web": trn("{count} page", "{count} pages", count),
            "news": trn("{count} news article", "{count} news articles", count),
            "image": trn("{count} image", "{count} images", count),
            "video": trn("{count} video", "{count} videos", count),
        }
        return known.get(kind) or counted(count, kind)


class Submitted(Reply):
    """A sitemap that Search Console knows, and how reading it went."""

    path: str
    last_submitted: str = ""
    last_downloaded: str = ""
    is_pending: bool = False
    is_sitemaps_index: bool = False
    errors: int = 0
    warnings: int = 0
    contents: list[Content] = msgspec.field(default_factory=list)

    @property
    def state(self) -> str:
        faults = []
        if self.errors:
            faults.append(trn("{count} error", "{count} errors", self.errors))
        if self.warnings:
            faults.append(trn("{count} warning", "{count} warnings", self.warnings))
        if faults:
            return ", ".join(faults)
        return tr("Pending") if self.is_pending or not self.last_downloaded else tr("Read")

    @property
    def found(self) -> str:
        return ", ".join(part.in_words for part in self.contents)


class Sitemaps(Reply):
    """The answer that lists a property's sitemaps."""

    sitemap: list[Submitted] = msgspec.field(default_factory=list)


class Row(Reply):
    """The search statistics of one page or query."""

    keys: list[str] = msgspec.field(default_factory=list)
    clicks: float = 0
    impressions: float = 0
    position: float = 0


class Rows(Reply):
    """The answer to a query for search statistics."""

    rows: list[Row] = msgspec.field(default_factory=list)


class IndexStatus(Reply):
    """Whether Google has indexed a page, and why or why not."""

    verdict: str = ""
    coverage_state: str = ""
    page_fetch_state: str = ""
    last_crawl_time: str = ""
    google_canonical: str = ""

    @property
    def indexed(self) -> str:
        titles = {"PASS": tr("Yes"), "PARTIAL": tr("Yes, with issues"), "FAIL": tr("No"), "NEUTRAL": tr("No")}
        return titles.get(self.verdict, tr("Unknown"))

    @property
    def reason(self) -> str:
        is_telling = self.page_fetch_state != "SUCCESSFUL" and not self.page_fetch_state.endswith("UNSPECIFIED")
        return self.coverage_state or (_in_words(self.page_fetch_state) if is_telling else "")


class Inspection(Reply):
    """The results of inspecting one URL."""

    index_status_result: IndexStatus = msgspec.field(default_factory=IndexStatus)


class Inspected(Reply):
    """The answer to an inspection."""

    inspection_result: Inspection = msgspec.field(default_factory=Inspection)


def _in_words(name: str) -> str:
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", name).lower()
