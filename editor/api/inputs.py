"""What scripts pass to the API, checked and put into the program's own forms."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from editor.base.errors import SitemapError
from editor.base.words import quoted
from editor.files.file_opener import open_file
from editor.files.file_set import FileSet, OpenedFile
from editor.formats.common.read_result import NeedsDateOrder, NeedsSite, ReadOptions
from editor.formats.loader import load_bytes, mapped
from editor.model.pages.sites import completed_url
from editor.model.protocol import Field
from editor.model.values.page_key import page_key
from editor.model.values.urls import is_absolute, site_address
from editor.operations.values.fields import checked_value
from editor.web.home_page import known_home_of
from editor.web.typed_addresses import web_address
from editor.working.working_copy import WorkingCopy

Source = str | os.PathLike[str] | bytes
NewPage = str | Mapping[str, object]

_SETTABLE: tuple[Field, ...] = ("lastmod", "changefreq", "priority")
_BLANKS = ("None", "nan", "NaT", "<NA>")  # as Python and pandas spell a missing value


def checked_site(site: str | None) -> str | None:
    if site is not None and site_address(site) is None:
        raise SitemapError(f"{quoted(site)} is not a site. Give a web address such as https://www.example.com.")
    return site and site_address(site)


def opened(source: Source, options: ReadOptions) -> FileSet:
    """Refuses a file whose letters could not all be read, since no person is there to notice."""
    try:
        files = _read(source, options)
    except NeedsDateOrder as refusal:
        raise SitemapError(f'{refusal} Pass date_order="dmy" or date_order="mdy".') from refusal
    except NeedsSite as refusal:
        raise SitemapError(f'{refusal} Pass site="https://…".') from refusal
    for member, file in zip(files.members, files.document.files, strict=True):
        if misread := member.reading.misread:
            advice = f'If that is right, pass encoding="{misread.likely[0].lower()}".'
            raise SitemapError(f"{file.name or 'The sitemap'}: {misread.in_words} {advice}")
    return files


def full_urls(urls: Iterable[str], working: WorkingCopy) -> list[str]:
    site = _site_of(working)
    return [_full_url(url, site) for url in ([urls] if isinstance(urls, str) else urls)]


def settings(values: Mapping[str, object]) -> dict[Field, str]:
    if not values or not set(values).issubset(_SETTABLE):
        raise SitemapError("set() takes one or more of lastmod=, changefreq= and priority=.")
    return _values_in(values)


def new_pages(pages: NewPage | Iterable[NewPage], working: WorkingCopy) -> list[dict[Field, str | float]]:
    """The first of each page. Keys other than the four fields are left aside, since a table has more columns."""
    site = _site_of(working)
    by_key: dict[str, dict[Field, str | float]] = {}
    for page in [pages] if isinstance(pages, str | Mapping) else pages:
        record = {"loc": page} if isinstance(page, str) else page
        page_values: dict[Field, str | float] = {"loc": (loc := _full_url(record.get("loc"), site))}
        page_values.update(_values_in(record))
        by_key.setdefault(page_key(loc), page_values)
    return list(by_key.values())


def _read(source: Source, options: ReadOptions) -> FileSet:
    if isinstance(source, bytes):
        reading = mapped(load_bytes(source, options.encoding), options)
        return FileSet.of([OpenedFile(reading)], reading.notices)
    if isinstance(source, str) and is_absolute(source):
        from editor.web.discovery import open_address  # slow to import
        from editor.web.transport.client import online

        return online(lambda client, progress: open_address(client, web_address(source), options, progress))
    return open_file(Path(source).absolute(), options)


def _site_of(working: WorkingCopy) -> str | None:
    """A build for this computer has no public site, but its paths still have a host."""
    return working.site or (known_home_of(working) or "").removesuffix("/") or None


def _full_url(given: object, site: str | None) -> str:
    if not (text := _text(given)):
        raise SitemapError("A page has no URL. In a record, its key is “loc”.")
    if (url := completed_url(text, site)) is None:
        raise SitemapError(f'{quoted(text)} is not a full URL, and the site is not known. Pass site="https://…".')
    return url


def _values_in(record: Mapping[str, object]) -> dict[Field, str]:
    return {field: checked_value(field, _text(record[field])) for field in _SETTABLE if field in record}


def _text(value: object) -> str:
    """0.1 + 0.2 gives 0.3, and a timestamp at midnight with no zone gives its day."""
    text = str(round(value, 6) if isinstance(value, float) else value).strip()
    return "" if text in _BLANKS else text.removesuffix(" 00:00:00")
