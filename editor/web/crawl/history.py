"""What is remembered of a site from one crawl to the next, in the data folder."""

import hashlib
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec

from editor.base.data_folder import data_folder
from editor.model.pages.findings import PageDate
from editor.web.crawl.main_content import Fingerprint
from editor.web.crawl.options import CrawlOptions, CrawlTarget
from editor.web.records import Record, read_record, write_record

_LIFE_OF_A_RESUME_FILE = timedelta(days=7)


class RememberedPage(msgspec.Struct, array_like=True, gc=False):
    """A page's content and date at the last crawl."""

    fingerprint: Fingerprint | None
    date: PageDate | None


class CrawlHistory(Record):
    """The pages of one source, by their keys."""

    pages: dict[str, RememberedPage]


class _Declined(Record):
    pages: list[str]


def history_file(target: CrawlTarget, *, has_a_cookie: bool = False) -> Path:
    """The path of a site's history. It differs for staging, a folder and a signed-in user, which see other pages."""
    return _file(f"{target.source} {target.site}{' signed in' if has_a_cookie else ''}", "history")


def resume_file(target: CrawlTarget, options: CrawlOptions) -> Path:
    """Where the window keeps a stopped crawl. Only a crawl with the same start and options resumes from it."""
    return _file(repr((target, options)), "unfinished")


def stopped_at(path: Path) -> datetime | None:
    """When this resume file was last written, or None if it can't be read."""
    try:
        return datetime.fromtimestamp(path.stat().st_mtime).astimezone()
    except OSError:
        return None


def forget_stale_crawls() -> None:
    """Deletes old resume files, whose answers are too stale to resume from."""
    for path in (data_folder() / "crawls").glob("*-unfinished.json"):
        if (time := stopped_at(path)) and datetime.now(UTC) - time > _LIFE_OF_A_RESUME_FILE:
            with suppress(OSError):
                path.unlink()


def declined_pages(site: str) -> set[str]:
    """The keys of the missing pages that the user has chosen not to add."""
    declined = read_record(_file(site, "declined"), _Declined)
    return set(declined.pages if declined else ())


def set_declined_pages(site: str, keys: Collection[str]) -> None:
    write_record(_file(site, "declined"), _Declined(pages=sorted(keys)))


def _file(subject: str, kind: str) -> Path:
    name = hashlib.sha256(subject.encode(errors="surrogateescape")).hexdigest()[:16]
    return data_folder() / "crawls" / f"{name}-{kind}.json"
