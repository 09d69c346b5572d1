"""The flags of a crawl, which `crawl` and `audit` share."""

from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

import click

from editor.cli.access_options import access_options
from editor.cli.flags import Command, Location, staging_option
from editor.site.crawl_settings import CrawlLimits, CrawlOptions, checked_patterns
from editor.site.profile import SiteProfile
from editor.site.request_limits import MOST_CONNECTIONS, USUAL_CONNECTIONS
from editor.site.site_folder import SiteFolder
from editor.web.transport.site_access import SiteAccess
from editor.web.typed_addresses import apart_from_its_token

T = TypeVar("T")


class CrawlSettings(NamedTuple):
    """The values of a crawl's flags."""

    options: CrawlOptions
    limits: CrawlLimits
    resume: Path | None
    access: SiteAccess
    never_missing: tuple[str, ...]

    def profile_of(self, site: str) -> SiteProfile:
        """The site's stored profile, with the flags' patterns added for this run."""
        profile = SiteFolder(site).profile()
        profile.never_missing += self.never_missing
        return profile

    def starting_at(self, location: Location | None) -> Self:
        """A copy of these settings with the token from the start address, if that has one."""
        token = apart_from_its_token(location)[1] if isinstance(location, str) else ""
        return self._replace(access=replace(self.access, token=token))


def crawl_flags(command: Command[T]) -> Command[T]:
    """Adds the crawl's flags to a command, which receives them as one `settings` argument."""

    @click.option("--include", metavar="PATTERN", multiple=True, help="List only pages like /blog/. May be repeated.")
    @click.option(
        "--exclude", metavar="PATTERN", multiple=True, help="Never ask for pages like /*?sort=. May be repeated."
    )
    @click.option(
        "--never-missing",
        metavar="PATTERN",
        multiple=True,
        help="Follow pages like /tag/, but don't list them or call them missing. May be repeated.",
    )
    @click.option(
        "--follow",
        metavar="PATTERN",
        multiple=True,
        help="While signed in, also ask for addresses with a query like /?p=. May be repeated.",
    )
    @click.option("--depth", "--max-depth", type=click.IntRange(0), help="The most clicks from the start page.")
    @click.option("--limit", "--max-pages", type=click.IntRange(1), help="Stop once so many pages are found.")
    @click.option("--pdfs", is_flag=True, help="List PDF files too.")
    @click.option("--hreflang", is_flag=True, help="Collect each page's language versions.")
    @click.option("--images", is_flag=True, help="Collect each page's images.")
    @click.option("--clean-urls", is_flag=True, help="In a folder: about.html is served as /about.")
    @click.option(
        "--connections",
        type=click.IntRange(1, MOST_CONNECTIONS),
        default=USUAL_CONNECTIONS,
        help=f"How many requests at once. {USUAL_CONNECTIONS} if absent.",
    )
    @click.option("--timeout", type=click.FloatRange(0.1, 600), help="The seconds that a page may take.")
    @click.option(
        "--resume",
        metavar="FILE",
        type=click.Path(path_type=Path, dir_okay=False),
        help="Keep an unfinished crawl in this file, and go on from it.",
    )
    @staging_option
    @access_options
    @wraps(command)
    def with_options(**given: Any) -> T:
        options = CrawlOptions(
            include=checked_patterns(given.pop("include")),
            exclude=checked_patterns(given.pop("exclude")),
            pdfs=given.pop("pdfs"),
            languages=given.pop("hreflang"),
            images=given.pop("images"),
            clean_urls=given.pop("clean_urls"),
            is_staging=given.pop("staging"),
        )
        limits = CrawlLimits(
            depth=given.pop("depth"),
            pages=given.pop("limit"),
            connections=given.pop("connections"),
            timeout=given.pop("timeout"),
            follow=checked_patterns(given.pop("follow")),
        )
        never_missing = checked_patterns(given.pop("never_missing"))
        settings = CrawlSettings(options, limits, given.pop("resume"), given.pop("access"), never_missing)
        return command(settings=settings, **given)

    return with_options
