"""An audit as lines and as JSON."""

from collections.abc import Iterator

from editor.base.words import counted
from editor.cli.page_json import page_as_json
from editor.site.audit import Audit
from editor.site.audit_history import day_of
from editor.site.audit_texts import changes_in_words, evidence_for
from editor.site.finding_kinds import WORDING, Kind
from editor.site.findings import Finding

_ONLY_ON_REQUEST: tuple[Kind, ...] = ("dates", "extras")  # they are no faults, and most sites have many
_PLAIN_URLS: tuple[Kind, ...] = ("missing", "orphans")
_LINE_NAMES: dict[Kind, str] = {
    "orphans": "orphan",
    "broken_links": "broken-link",
    "missing_titles": "missing-title",
    "duplicate_titles": "duplicate-title",
    "dates": "date",
}


def line_name(kind: Kind) -> str:
    return _LINE_NAMES.get(kind, kind.replace("_", "-"))


def summary(audit: Audit) -> str:
    sentences = [f"{counted(audit.listed, 'URL')} listed, {counted(len(audit.crawl.listable), 'page')} found."]
    for kind, findings in audit.findings.items():
        if findings:
            sentences.append(f"{WORDING[kind].title}: {len(findings):,}.")
    if audit.accepted:
        sentences.append(f"Accepted: {len(audit.accepted):,}.")
    return " ".join([*sentences, changes_in_words(audit)]).strip()


def lines(audit: Audit, *, with_dates: bool) -> Iterator[str]:
    for failure in audit.site_failures:
        yield f"site: {failure.in_words}"
    for kind, findings in audit.findings.items():
        if kind not in _ONLY_ON_REQUEST or (kind == "dates" and with_dates):
            for finding in findings:
                if not finding.fails_with_its_site:
                    yield " ".join([f"{line_name(kind)}:", finding.url, *_details(finding), *_age(audit, finding)])
    for one in audit.fixed:
        yield f"fixed: {one.url} ({line_name(one.kind)}, since {day_of(one.first_seen)})"


def _details(finding: Finding) -> Iterator[str]:
    page = finding.page
    if finding.kind == "dates" and page.date:
        yield f"{page.date.value} ({evidence_for(finding)})"
    elif finding.kind not in _PLAIN_URLS:
        yield evidence_for(finding)
        if page.linked_from and finding.verdict.state != "ok":
            yield f"Linked from {' '.join(page.linked_from)}"


def _age(audit: Audit, finding: Finding) -> Iterator[str]:
    if audit.last_audit:
        yield "(new)" if audit.is_new(finding) else f"(since {day_of(finding.first_seen)})"


def as_json(audit: Audit) -> dict[str, object]:
    def tracked(kind: Kind, url: str, status: str, first_seen: float) -> dict[str, str]:
        return {"kind": kind, "url": url, "status": status, "first_seen": day_of(first_seen)}

    crawl = audit.crawl
    by_kind: dict[str, object] = {kind: list(map(_described, findings)) for kind, findings in audit.findings.items()}
    by_kind |= {kind: list(dict.fromkeys(one.url for one in audit.findings[kind])) for kind in _PLAIN_URLS}
    current = (finding for findings in audit.findings.values() for finding in findings)
    return {
        "site": crawl.site,
        "finished": not crawl.unfinished,
        "notes": audit.remarks,
        **by_kind,
        "cuts": [cut._asdict() for cut in crawl.cuts],
        "last_audit": day_of(audit.last_audit.time) if audit.last_audit else None,
        "findings": [
            *(tracked(one.kind, one.url, "new" if audit.is_new(one) else "open", one.first_seen) for one in current),
            *(tracked(one.kind, one.url, "fixed", one.first_seen) for one in audit.fixed),
            *(tracked(one.kind, one.url, "accepted", one.first_seen) for one in audit.accepted),
        ],
    }


def _described(finding: Finding) -> dict[str, object]:
    page = finding.page
    if finding.kind == "dates" and finding.entry and page.date:
        listed = finding.entry.lastmod
        return {"url": finding.url, "listed": listed, "found": page.date.value, "source": page.date.source}
    links = {"linked_from": next(iter(page.linked_from), None), "linking_pages": page.linked_from}
    return {**page_as_json(finding.url, page), "detail": evidence_for(finding), **links}
