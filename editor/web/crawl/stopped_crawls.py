"""Where the window keeps a stopped crawl, so that it can go on later."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec

from editor.base.data_folder import data_folder
from editor.base.errors import SitemapError
from editor.files.disk import make_folders, matching
from editor.site.crawl_settings import CrawlOptions
from editor.site.site_folder import SiteFolder, short_hash
from editor.web.crawl.resume_file import read_state
from editor.web.crawl.target import CrawlTarget

_LIFE_OF_A_RESUME_FILE = timedelta(days=7)


def resume_file(target: CrawlTarget, options: CrawlOptions) -> Path:
    """Only a crawl with the same start and options resumes from this file."""
    values = [*msgspec.structs.astuple(target), *msgspec.structs.astuple(options)]
    return SiteFolder(target.site).path / f"stopped-{short_hash(repr(values))}.json"


def stopped_at(path: Path) -> datetime | None:
    """When this resume file was last written, or None if it can't be read."""
    try:
        return datetime.fromtimestamp(path.stat().st_mtime).astimezone()
    except OSError:
        return None


def tidy_up() -> None:
    """Moves the files of version 1 to their sites' folders, and deletes those that are too stale to resume from."""
    for path in matching(data_folder(), "crawls/*-unfinished.json"):
        with suppress(OSError, SitemapError):
            if state := read_state(path):
                make_folders([new_path := resume_file(state.target, state.options)])
                path.replace(new_path)
    for path in matching(data_folder(), "sites/*/stopped-*.json"):
        if (time := stopped_at(path)) and datetime.now(UTC) - time > _LIFE_OF_A_RESUME_FILE:
            with suppress(OSError):
                path.unlink()
