"""An audit as lists of pages to tick."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, field

from editor.base.translation import tr
from editor.model.change import Change
from editor.model.entry import Entry
from editor.model.pages.facts import TEMPORARY
from editor.model.values import urls
from editor.model.values.page_key import page_key
from editor.operations.site.audit import Audit, Group, Item
from editor.operations.site.audit_edits import REPLACING, Chosen, Effect, effect_of, is_advised
from editor.operations.site.audit_texts import BROKEN_LINKS, DECLINED, WORDING, Wording, evidence_for
from editor.operations.site.found_entries import add_pages
from editor.working.working_copy import WorkingCopy

_OF_NEW_ROWS = (tr("The new row gets"), tr("Linked from"))


@dataclass
class PageList:
    """The pages of one group, and which of them are ticked."""

    wording: Wording
    group: Group | None  # None where there is nothing to do in the sitemap
    headings: Sequence[str]
    items: Sequence[Item]
    cells_of: Callable[[Item], Sequence[str]]  # all but the URL
    ticked: set[int] = field(default_factory=set)


class AuditReview:
    """What the user is asked about after a crawl, and what they have answered so far."""

    def __init__(self, working: WorkingCopy, audit: Audit, declined: Set[str]) -> None:
        """The `declined` page keys get a list of their own. Dates are ticked only if they were asked for."""
        self.audit, self._document, self._declined = audit, working.document, declined
        self._listed = set(working.urls.keys)
        dates_only = not audit.findings.follows_links
        missing = [] if dates_only else _still_missing(audit)
        self._new_entries = _new_entries(working, missing)
        groups = _groups_to_review(audit, declined)
        self.lists = [self._list_of(group, items, dates_only) for group, items in groups.items()]
        if earlier := [item for item in missing if page_key(item.url) in declined]:
            self.lists.append(PageList(DECLINED, "missing", _OF_NEW_ROWS, earlier, self._new_row))
        if unchecked := audit.groups["unchecked"]:
            self.lists.append(self._evidence_list(WORDING["unchecked"], None, unchecked))
        if audit.broken_links:
            self.lists.append(self._evidence_list(BROKEN_LINKS, None, [Item(page) for page in audit.broken_links]))

    @property
    def chosen(self) -> Chosen:
        chosen: dict[Group, list[Item]] = defaultdict(list)
        for one in self.lists:
            if one.group:
                chosen[one.group] += (one.items[place] for place in sorted(one.ticked))
        return chosen

    def effects(self) -> Counter[Effect]:
        """Counts ticked items by effect. A row whose target is or will be listed is merged, and counts as deleted."""
        chosen = [(effect_of(group, item), item) for group, items in self.chosen.items() for item in items]
        effects = Counter(effect for effect, _ in chosen)
        new_targets = {page_key(item.target) for effect, item in chosen if effect == "replace"} - self._listed
        effects["delete"] += effects["replace"] - len(new_targets)
        effects["replace"] = len(new_targets)
        return +effects  # unary plus drops the counts of zero

    def declined(self) -> set[str]:
        """The keys of the unticked missing pages, and of pages declined earlier that this crawl didn't find."""
        keys = set(self._declined)
        for one in self.lists:
            if one.group == "missing":
                if not self._document.absent_sitemaps:
                    keys.update(page_key(item.url) for item in one.items)
                keys.difference_update(page_key(one.items[place].url) for place in one.ticked)
        return keys

    @property
    def newly_declined(self) -> int:
        if self._document.absent_sitemaps:
            return 0
        return sum(len(one.items) - len(one.ticked) for one in self.lists if one.wording is WORDING["missing"])

    @property
    def warnings(self) -> list[str]:
        """The reasons why some pages that would normally be ticked are not."""
        absent = tr("Some of the index's sitemaps are not open. They may list the missing pages, so none is ticked.")
        warnings = [absent] if self._document.absent_sitemaps and self.audit.groups["missing"] else []
        return warnings + [failure.in_words for failure in self.audit.site_failures]

    def briefly(self, url: str | None) -> str:
        """The URL in readable form, without its origin if it is on the crawled site."""
        is_own = urls.origin_of(url) == urls.origin_of(self.audit.findings.site)
        return urls.readable(urls.address_on_site(url) if url and is_own else url or "")

    def _list_of(self, group: Group, items: Sequence[Item], ticks_dates: bool) -> PageList:
        wording = WORDING[group]
        match group:
            case "missing":
                made = PageList(wording, group, _OF_NEW_ROWS, items, self._new_row)
            case "dates":
                made = PageList(wording, group, [tr("Now"), tr("New date"), tr("Source")], items, _date_row)
            case "redirected" | "non_canonical":
                made = PageList(wording, group, [tr("Found"), tr("Becomes")], items, self._replacement_row)
            case "orphans" | "extras":
                made = PageList(wording, group, [tr("Found")], items, lambda item: [evidence_for(group, item)])
            case _:
                made = self._evidence_list(wording, group, items)
        if group != "missing" or not self._document.absent_sitemaps:  # absent sitemaps may list the missing pages
            made.ticked = {place for place, item in enumerate(items) if ticks_dates or is_advised(group, item)}
        return made

    def _evidence_list(self, wording: Wording, group: Group | None, items: Sequence[Item]) -> PageList:
        def cells_of(item: Item) -> list[str]:
            return [evidence_for(group or "unchecked", item), self.briefly(item.page.linked_from)]

        return PageList(wording, group, [tr("Found"), tr("Linked from")], items, cells_of)

    def _new_row(self, item: Item) -> list[str]:
        entry, files = self._new_entries[page_key(item.url)], self._document.files
        day = entry.lastmod and entry.lastmod[: len("2025-03-14")]
        values = [day, entry.changefreq, entry.priority, files[entry.file].name if len(files) > 1 else None]
        return [" · ".join(filter(None, values)) or "–", self.briefly(item.page.linked_from)]

    def _replacement_row(self, item: Item) -> list[str]:
        answer, target = item.page.answer, self.briefly(item.target)
        found = tr("Temporary redirect ({code})", code=answer.code) if answer.code in TEMPORARY else answer.title
        if item.target is None:
            return [found, tr("Deleted: {url} can't be listed here", url=self.briefly(answer.target))]
        return [
            found,
            tr("Deleted: {url} is listed already", url=target) if page_key(item.target) in self._listed else target,
        ]


def counts_to_review(audit: Audit, declined: Set[str]) -> Counter[Group]:
    """For each group that the review has changes to offer in, the number of its pages."""
    return Counter({group: len(items) for group, items in _groups_to_review(audit, declined).items()})


def _groups_to_review(audit: Audit, declined: Set[str]) -> dict[Group, list[Item]]:
    fresh = [item for item in _still_missing(audit) if page_key(item.url) not in declined]
    groups: dict[Group, list[Item]] = {**audit.groups, "missing": fresh, "unchecked": []}
    is_whole = audit.findings.follows_links
    return {group: items for group, items in groups.items() if items and (is_whole or group == "dates")}


def _still_missing(audit: Audit) -> list[Item]:
    """The missing pages, except those that will replace a redirected row, so that none is offered twice."""
    targets = {item.target for group in REPLACING for item in audit.groups[group] if is_advised(group, item)}
    return [item for item in audit.groups["missing"] if item.url not in targets]


def _new_entries(working: WorkingCopy, missing: Sequence[Item]) -> dict[str, Entry]:
    addition = add_pages(working, [item.page for item in missing]) if missing else Change()
    return {page_key(new.loc): new for old, new in addition.differences() if new and not old}


def _date_row(item: Item) -> list[str]:
    assert item.entry and item.page.date
    return [item.entry.lastmod or tr("Not set"), item.page.date.value, item.page.date.source_in_words]
