"""Running a crawl in a test."""

from pathlib import Path

from editor.base.progress import no_progress
from editor.model.values import urls
from editor.site.crawl_settings import CrawlLimits, CrawlOptions
from editor.site.verdict import verdict_of
from editor.web.crawl.crawler import Crawler
from editor.web.crawl.resume_file import read_state
from editor.web.crawl.state import CrawlState
from editor.web.crawl.target import CrawlTarget
from tests.support import SITE


def crawl(
    site, start="/", *, listed=(), base_url=None, logins=None, progress=no_progress, resume=None, limits=None, **options
):
    """`site` is a Site or a folder."""
    if isinstance(site, Path):
        target = CrawlTarget.of(site, base_url or SITE)
    else:
        target = CrawlTarget.of(site.url + start, base_url)
    state = (resume and read_state(resume)) or CrawlState.of(target, CrawlOptions(**options))
    listed = [target.site[:-1] + path if path.startswith("/") else path for path in listed]
    return Crawler(state, limits or CrawlLimits(timeout=5), logins or {}, listed, resume).run(progress)


def paths(found):
    return [urls.address_on_site(page.url) for page in found.listable]


def page_at(found, path):
    return found.page_at(urls.origin_of(found.site) + path)


def verdict_at(found, path):
    return verdict_of(page_at(found, path))
