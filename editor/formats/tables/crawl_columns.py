"""What the cells of a crawl export say about a page."""

import re
from collections.abc import Mapping

from editor.base.patterns import lazy_pattern
from editor.formats.tables.column_map import ColumnMap
from editor.formats.tables.column_names import Meaning
from editor.formats.tables.table import Row, cell
from editor.model.pages import sites
from editor.model.pages.robot_directives import forbids_indexing
from editor.model.values import urls
from editor.model.values.page_key import page_key
from editor.model.values.urls import is_absolute

Said = Mapping[Meaning, str]

_YES = lazy_pattern(r"yes|true|1|oui|ja|noindex", re.I)
_NO = lazy_pattern(r"no|nicht|nein|false|0", re.I)
_NOT_HTML = lazy_pattern(rf"\.(?:{urls.ASSET_ENDINGS}|pdf|zip|xml|txt|docx?|xlsx?|map)\Z", re.I)


def is_crawl(mapping: ColumnMap) -> bool:
    return bool(
        mapping.columns.keys() & {"status", "indexable", "noindex", "meta_robots", "robots_header", "canonical"}
    )


def said_in(row: Row, mapping: ColumnMap) -> Said:
    return {meaning: cell(row, place) for meaning, place in mapping.columns.items()}


def is_indexable_html(said: Said) -> bool:
    return (
        (said.get("status") or "200").lower().startswith(("200", "ok"))
        and _is_html(said)
        and not _NO.match(said.get("indexable", ""))
        and not is_noindex(said)
        and not _has_another_canonical(said)
    )


def is_noindex(said: Said) -> bool:
    directives = said.get("meta_robots", ""), said.get("robots_header", "")
    # A crawler writes "None" for a page without a tag, as well as for one whose tag says none.
    says_so = any(forbids_indexing(text) for text in directives if text and text != "None")
    return says_so or bool(_YES.match(said.get("noindex", ""))) or "noindex" in said.get("why_not", "").lower()


def _is_html(said: Said) -> bool:
    """Goes by the content type, or by the URL's file extension if the server gave no type."""
    media_type = re.match(r"[a-z]+/[\w.+-]+", said.get("content_type", "").lower())
    return "html" in media_type[0] if media_type else not _NOT_HTML.search(urls.path_of(said["loc"]))


def _has_another_canonical(said: Said) -> bool:
    url, canonical = said["loc"], said.get("canonical", "")
    if canonical.startswith("/"):
        canonical = sites.made_absolute(canonical, urls.origin_of(url)) or ""
    return is_absolute(url) and is_absolute(canonical) and page_key(canonical) != page_key(url)
