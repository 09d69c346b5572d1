"""What Search Console answers. Any field may be absent, and counts come as text."""

import re

import msgspec

from editor.base.words import counted
from editor.model import urls
from editor.model.page_key import is_within, page_key


class Reply(msgspec.Struct, rename="camel"):
    """The base of what Search Console answers, whose keys are in camel case."""


class Property(Reply):
    """A site in Search Console, and the account's rights to it."""

    site_url: str
    permission_level: str = ""

    @property
    def permission(self) -> str:
        """Real answers say `siteFullUser` where the API's description says `SITE_FULL_USER`."""
        return _in_words(self.permission_level).removeprefix("site ")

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
        faults = [counted(count, noun) for noun, count in (("error", self.errors), ("warning", self.warnings)) if count]
        return ", ".join(faults) or ("Pending" if self.is_pending or not self.last_downloaded else "Read")

    @property
    def found(self) -> str:
        nouns = {"web": "page", "news": "news article"}
        kinds = ((part.submitted, _in_words(part.type)) for part in self.contents)
        return ", ".join(counted(count, nouns.get(kind, kind)) for count, kind in kinds)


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
        return {"PASS": "Yes", "PARTIAL": "Yes, with issues", "FAIL": "No", "NEUTRAL": "No"}.get(
            self.verdict, "Unknown"
        )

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
