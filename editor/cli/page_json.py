"""A page in the JSON of `check --live` and `audit`."""

from typing import TYPE_CHECKING

from editor.site.verdict import hops_of, verdict_of

if TYPE_CHECKING:
    from editor.site.page_record import PageRecord


def page_as_json(url: str, page: "PageRecord") -> dict[str, object]:
    chain = [{"url": address, "code": code} for address, code in hops_of(page)] if page.redirect else []
    return {"url": url, **verdict_of(page)._asdict(), "title": page.title, "chain": chain}
