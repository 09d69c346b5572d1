"""What scripts pass to the API, checked and put into the program's own forms."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, get_args

from editor.base.errors import SitemapError
from editor.base.patterns import lazy_pattern
from editor.base.words import quoted, shortened
from editor.files.file_opener import open_file
from editor.files.file_set import FileSet, OpenedFile
from editor.formats.common.read_result import NeedsDateOrder, NeedsSite, ReadOptions
from editor.formats.loader import load_bytes, mapped
from editor.model.pages.sites import completed_url
from editor.model.protocol import FIELDS, Field, Kind
from editor.model.values import dates
from editor.model.values.dates import DateOrder
from editor.model.values.page_key import page_key
from editor.model.values.urls import is_absolute, site_address
from editor.operations.values.fields import checked_value
from editor.web.home_page import known_home_of
from editor.web.typed_addresses import web_address
from editor.working.working_copy import WorkingCopy

Source = str | os.PathLike[str] | bytes
Pages = str | Mapping[str, object] | Iterable[str | Mapping[str, object]]  # or a DataFrame, or a row or column of one

_SETTABLE = FIELDS[1:]  # all but the URL
_BLANKS = ("None", "nan", "NaT", "<NA>")  # as Python and pandas spell a missing value
_MIDNIGHT = lazy_pattern(r"[ T]00:00:00(?:\.0+)?$")
_SPACED_COMPARISON = lazy_pattern(r"(?:^|\s)[<>=]=?\s")


def read_options(site: str | None, encoding: str | None, date_order: DateOrder | None) -> ReadOptions:
    if site is not None and site_address(site) is None:
        raise SitemapError(f"{quoted(site)} is not a site. Give a web address such as https://www.example.com.")
    if date_order not in (None, *get_args(DateOrder)):
        raise SitemapError('date_order is "dmy" or "mdy".')
    return ReadOptions(encoding, site and site_address(site), date_order)


def opened(source: Source, options: ReadOptions) -> FileSet:
    """Refuses what a script would take for the site's pages, and is not: misread text, or an index's own rows."""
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
    if files.document.kind is Kind.INDEX:
        why = shortened(" ".join(files.notices), 400) or "Open it by its path or its web address."
        raise SitemapError(f"This is an index, and none of its sitemaps could be read. {why}")
    return files


def existing_file(name: str | os.PathLike[str]) -> Path:
    path = Path(name).expanduser().absolute()
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises for a name that is too long)
        raise SitemapError(f"There is no file {quoted(os.fspath(name), 200)}.")
    return path


def checked_filter(where: object) -> str:
    if not isinstance(where, str):
        raise SitemapError("`where` is a filter, such as 'path:/blog/*'. Pass a list of pages as urls=.")
    if _SPACED_COMPARISON.search(where):
        raise SitemapError("Write a comparison without spaces, as in priority>0.5.")
    return where


def rows_by_url(pages: Pages, working: WorkingCopy) -> dict[str, list[int]]:
    """A URL that a row spells just so, even a broken one, means that row. Any other means its page, in any spelling."""
    document = working.document

    def rows_of(url: str) -> list[int]:
        rows = (document.rows_by_id[entry_id] for entry_id in working.checker.duplicates.listing(url))
        return [row for row in rows if row in document.main_rows]

    found = {}
    for loc in filter(None, map(_loc_of, _records(pages))):
        spelt_so = [row for row in rows_of(loc) if document.entries[row].loc == loc]
        found[loc] = spelt_so or rows_of(_full_url(loc, working))
    return found


def settings(values: Mapping[str, object]) -> dict[Field, str]:
    if not values or not set(values).issubset(_SETTABLE):
        raise SitemapError("set() takes one or more of lastmod=, changefreq= and priority=.")
    return _values_in(values)


def new_pages(pages: Pages, working: WorkingCopy) -> list[dict[Field, str | float]]:
    """The first record of each page. Keys other than the four fields are left aside, since a table has more columns."""
    by_key: dict[str, dict[Field, str | float]] = {}
    for record in _records(pages):
        if not (loc := _loc_of(record)):
            raise SitemapError("One of the pages has no URL.")
        page: dict[Field, str | float] = {"loc": (url := _full_url(loc, working))}
        try:
            page.update(_values_in(record))
        except SitemapError as refusal:
            raise SitemapError(f"{url}: {refusal}") from refusal
        by_key.setdefault(page_key(url), page)
    return list(by_key.values())


def _read(source: Source, options: ReadOptions) -> FileSet:
    if isinstance(source, bytes):
        reading = mapped(load_bytes(source, options.encoding), options)
        return FileSet.of([OpenedFile(reading)], reading.notices)
    if isinstance(source, str) and is_absolute(source):
        from editor.web.discovery import open_address  # slow to import
        from editor.web.transport.client import online

        return online(lambda client, progress: open_address(client, web_address(source), options, progress))
    return open_file(existing_file(source), options)


def _records(pages: Any) -> list[Mapping[str, object]]:
    if hasattr(pages, "iterrows"):  # a DataFrame, which would iterate over the names of its columns
        pages = pages.to_dict("records")
    elif isinstance(pages, str | Mapping):
        pages = [pages]
    elif hasattr(pages, "to_dict") and "loc" in pages.index:  # a row of a DataFrame
        pages = [pages.to_dict()]
    elif hasattr(pages, "columns") or not isinstance(pages, Iterable):
        raise SitemapError("Give the pages as a list of URLs, or of dictionaries with the key “loc”.")
    return [page if isinstance(page, Mapping) else {"loc": page} for page in pages]


def _loc_of(record: Mapping[str, object]) -> str:
    """'' for a missing value."""
    if "loc" not in record:
        raise SitemapError("A page's dictionary needs its URL, under the key “loc”.")
    loc = record["loc"]
    if isinstance(loc, str):
        return loc.strip()
    if _text(loc):
        raise SitemapError(f"{quoted(repr(loc))} is not a URL.")
    return ""


def _full_url(text: str, working: WorkingCopy) -> str:
    if "\n" in text:
        raise SitemapError(f"{quoted(text)} has several lines. Give a list, with one URL in each item.")
    if is_absolute(text):
        return text
    site = working.site or (known_home_of(working) or "").removesuffix("/")  # a local build has no public site
    if (url := completed_url(text, site or None)) is None:
        raise SitemapError(f'{quoted(text)} is not a full URL, and the site is not known. Pass site="https://…".')
    return url


def _values_in(record: Mapping[str, object]) -> dict[Field, str]:
    values = {field: checked_value(field, _text(record[field])) for field in _SETTABLE if field in record}
    if dates.lacks_zone(date := values.get("lastmod", "")):
        raise SitemapError(f"{quoted(date)} has a time but no time zone. Give it one, or pass the day alone.")
    return values


def _text(value: object) -> str:
    """0.1 + 0.2 gives 0.3, and a timestamp at midnight with no zone gives its day."""
    text = str(round(value, 6) if isinstance(value, float) else value).strip()
    return "" if text in _BLANKS else _MIDNIGHT.sub("", text)
