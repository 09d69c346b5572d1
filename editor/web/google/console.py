"""The calls of the Search Console API."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from typing import Any, Literal, TypeVar
from urllib.parse import quote
from zoneinfo import ZoneInfo

import msgspec

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr
from editor.base.words import shortened
from editor.model.pages.figures import Figures
from editor.model.values import urls
from editor.web import services
from editor.web.google import replies
from editor.web.google.account import AccessToken
from editor.web.google.api_errors import refusal_for
from editor.web.google.replies import IndexStatus, Property, Submitted
from editor.web.transport.client import Client

R = TypeVar("R", bound=replies.Reply)

ROWS_AT_ONCE = 25_000
USUAL_DAYS = 28
MOST_DAYS = 16 * 30  # as far back as Search Console goes
_MOST_ROWS = 2_000_000
_TOP_QUERIES = 1000
_PAGES_SAMPLED = 200


class NoProperty(SitemapError):
    """None of the account's properties covers the site."""


def google_day() -> date:
    """Today's date in Pacific time, which Google's statistics and quotas use."""
    return datetime.now(ZoneInfo("America/Los_Angeles")).date()


def property_for(properties: Sequence[Property], address: str, pages: Sequence[str] = ()) -> Property | None:
    """The verified property that covers most of the address and pages. Ties go to most rights, then the narrowest."""
    sample = [address, *pages[:: len(pages) // _PAGES_SAMPLED + 1]]
    rights = {"owner": 2, "full user": 1}

    def merit(one: Property) -> tuple[int, int, bool, int]:
        return sum(map(one.covers, sample)), rights.get(one.permission, 0), "//" in one.site_url, len(one.site_url)

    best = max((one for one in properties if "unverified" not in one.permission), key=merit, default=None)
    return best if best and any(map(best.covers, sample)) else None


class Console:
    """Search Console's API, as one account sees it."""

    def __init__(self, client: Client, token: AccessToken) -> None:
        self._client, self._token = client, token

    def properties(self) -> list[Property]:
        return self._call("GET", "webmasters/v3/sites", replies.Properties).site_entry

    def property_of(self, address: str, pages: Sequence[str] = ()) -> str:
        """The name of the property for an address. With `pages`, it may be one that covers their folder only."""
        properties = self.properties()
        if found := property_for(properties, address, pages):
            return found.site_url
        robot = self._token.robot
        advice = tr("If it is one, add {robot} to its users.", robot=robot) if robot else tr("Add and verify it first.")
        if near := [one.site_url for one in properties if urls.host_of(one.site_url) == urls.host_of(address)]:
            advice = tr(
                "It has {names}, which {address} is not under. {advice}",
                names=", ".join(near[:3]),
                address=shortened(address),
                advice=advice,
            )
        raise NoProperty(
            tr(
                "{origin} is not among this account's Search Console properties. {advice}",
                origin=urls.origin_of(address),
                advice=advice,
            )
        )

    def sitemaps(self, site: str) -> list[Submitted]:
        return self._call("GET", _path(site, "sitemaps"), replies.Sitemaps).sitemap

    def submit(self, site: str, address: str) -> None:
        self._call("PUT", _path(site, "sitemaps", address), replies.Reply)

    def remove(self, site: str, address: str) -> None:
        self._call("DELETE", _path(site, "sitemaps", address), replies.Reply)

    def inspect(self, site: str, url: str) -> IndexStatus:
        body = {"siteUrl": site, "inspectionUrl": url}
        reply = self._call("POST", "v1/urlInspection/index:inspect", replies.Inspected, body)
        return reply.inspection_result.index_status_result

    def pages(self, site: str, days: int, progress: Progress) -> dict[str, Figures]:
        """The search figures of each page. Sections, which Google lists with their #fragments, count for their page."""
        totals: dict[str, Figures] = {}
        for url, new in self._all_pages(site, days, progress):
            page = url.partition("#")[0]
            totals[page] = totals[page].plus(new) if page in totals else new
        return totals

    def queries(self, site: str, days: int, page: str | None = None) -> dict[str, Figures]:
        """The top search queries of the site, or of one page."""
        only = [{"filters": [{"dimension": "page", "operator": "equals", "expression": page}]}] if page else []
        return dict(self._rows(site, days, "query", rowLimit=_TOP_QUERIES, dimensionFilterGroups=only))

    def _all_pages(self, site: str, days: int, progress: Progress) -> Iterator[tuple[str, Figures]]:
        start = 0
        while start < _MOST_ROWS and (rows := self._rows(site, days, "page", rowLimit=ROWS_AT_ONCE, startRow=start)):
            start += len(rows)
            progress(start / (start + ROWS_AT_ONCE))
            yield from rows

    def _rows(self, site: str, days: int, by: Literal["page", "query"], **more: Any) -> list[tuple[str, Figures]]:
        last = google_day() - timedelta(1)
        body = {"startDate": str(last - timedelta(days - 1)), "endDate": str(last), "dimensions": [by], **more}
        rows = self._call("POST", _path(site, "searchAnalytics", "query"), replies.Rows, body).rows
        return [("".join(row.keys), Figures(round(row.clicks), round(row.impressions), row.position)) for row in rows]

    def _call(self, method: str, path: str, kind: type[R], body: dict[str, Any] | None = None) -> R:
        url = f"{services.address_of('GOOGLE_API')}/{path}"
        code, reply = self._client.call(method, url, json=body, headers=self._token.header(self._client))
        if code == 401:
            code, reply = self._client.call(
                method, url, json=body, headers=self._token.header(self._client, renew=True)
            )
        if not 200 <= code < 300:
            raise refusal_for(code, reply, path, self._token.robot)
        try:
            return msgspec.json.decode(reply.strip() or b"{}", type=kind, strict=False)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise SitemapError(
                tr("Search Console's answer can't be read. A proxy or a sign-in page may be in the way.")
            ) from error


def _path(site: str, *parts: str) -> str:
    return "/".join(["webmasters/v3/sites", *(quote(part, safe="") for part in (site, *parts))])
