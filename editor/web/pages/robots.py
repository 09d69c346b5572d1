"""A site's robots.txt."""

from dataclasses import dataclass

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.model.values import urls
from editor.model.values.page_key import page_key
from editor.site.robots_rules import RobotsRules
from editor.web.transport.client import ROBOT_NAME, Client
from editor.web.transport.failures import BadStatus, NeedsLogin
from editor.web.transport.references import resolved

_READ = 500 * 1024  # as much as Google reads


@dataclass(frozen=True)
class Robots:
    """The rules and sitemaps of one robots.txt."""

    address: str
    rules: RobotsRules
    trouble: SitemapError | None = None  # why it could not be read; None if the site simply has no robots.txt

    @property
    def sitemaps(self) -> list[str]:
        return list(dict.fromkeys(resolved(self.address, sitemap) for sitemap in self.rules.sitemaps))

    @property
    def delay(self) -> float:
        return self.rules.delay_for(ROBOT_NAME)

    @property
    def delay_in_words(self) -> str:
        return tr(
            "{address} has “Crawl-delay: {seconds}”, so only {count} pages an hour are asked. "
            "To lift that, give “User-agent: {robot_name}” a group of its own there.",
            address=self.address,
            seconds=f"{self.delay:g}",
            count=round(3600 / self.delay),
            robot_name=ROBOT_NAME,
        )

    def allows(self, url: str, robot: str) -> bool:
        return self.rules.allows(url, robot)

    def names(self, sitemap: str) -> bool:
        """Whether it names this sitemap in full. Search engines ignore a relative address."""
        return page_key(sitemap) in map(page_key, self.rules.sitemaps)


def fetch_robots(client: Client, url: str, named_by: str | None = None) -> Robots:
    """Fetches the robots.txt that governs this URL."""
    address = f"{urls.origin_of(url)}/robots.txt"
    try:
        data = client.download(address, named_by=named_by, start=_READ).data
    except NeedsLogin:
        return Robots(address, RobotsRules())
    except SitemapError as refusal:
        has_none = isinstance(refusal, BadStatus) and refusal.code < 500 and refusal.code != 429
        return Robots(address, RobotsRules(), None if has_none else refusal)
    return Robots(address, RobotsRules(data.decode("utf-8-sig", "replace")))


def sitemap_line(address: str) -> str:
    return f"Sitemap: {address}"
