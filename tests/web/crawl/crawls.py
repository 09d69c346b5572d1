"""Running a crawl in a test."""

from pathlib import Path

from editor.base.progress import no_progress
from editor.model.values import urls
from editor.web.crawl.crawler import Crawler
from editor.web.crawl.options import CrawlLimits, CrawlOptions, CrawlTarget
from editor.web.crawl.state import CrawlState
from editor.web.records import read_record
from tests.support import SITE


def crawl(
    site, start="/", *, listed=(), base_url=None, logins=None, progress=no_progress, resume=None, limits=None, **options
):
    """`site` is a Site or a folder."""
    if isinstance(site, Path):
        target = CrawlTarget.of(site, base_url or SITE)
    else:
        target = CrawlTarget.of(site.url + start, base_url)
    state = (resume and read_record(resume, CrawlState)) or CrawlState.of(target, CrawlOptions(**options))
    listed = [target.site[:-1] + path if path.startswith("/") else path for path in listed]
    return Crawler(state, limits or CrawlLimits(timeout=5), logins or {}, listed, resume).run(progress)


def paths(findings):
    return [urls.address_on_site(page.url) for page in findings.belonging()]


def page_at(findings, path):
    return findings.of(urls.origin_of(findings.site) + path)
