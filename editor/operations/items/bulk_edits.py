"""Operations on one column of the Images, Videos, News or Languages tab, or on all its columns."""

from collections import defaultdict
from collections.abc import Callable, Container
from typing import ClassVar

from editor.base.errors import SitemapError
from editor.base.progress import batches, stage
from editor.base.translation import tr
from editor.base.words import quoted
from editor.model.extensions.item_kinds import ITEM_KINDS, Detail
from editor.model.markup import as_value
from editor.model.pages.typed_details import typed_detail
from editor.operations.items.grid import Item
from editor.operations.items.grid_list import grid_named
from editor.operations.operation import ChangedCell, Operation, Outcome, Run
from editor.operations.urls.rewrites import FindAndReplace
from editor.query.item_terms import DETAILS


class SetDetail(Operation, tag="set-detail"):
    """Gives a detail of images, videos or news one value. An empty value removes it."""

    edits_items: ClassVar[bool] = True

    detail: str  # such as video.family_friendly
    value: str = ""

    def __post_init__(self) -> None:
        _require_known(self.detail, DETAILS)

    @property
    def title(self) -> str:
        _, detail = DETAILS[self.detail]
        if self.value:
            return tr("Set {detail} to {value}", detail=quoted(detail.title), value=quoted(self.value, 30))
        return tr("Clear {detail}", detail=quoted(detail.title))

    def plan(self, run: Run) -> Outcome:
        value = typed_detail(DETAILS[self.detail][1], self.value, run.working.site)
        return _rewriting(run, self.detail, lambda old: [value] * len(old))


class ReplaceInDetails(Operation, tag="replace-in-details"):
    """Replaces text in a detail, such as image.loc or hreflang.de, or in all details of a kind, such as video.*."""

    edits_items: ClassVar[bool] = True

    detail: str
    find: str
    replacement: str = ""
    pattern: bool = False
    match_case: bool = True

    def __post_init__(self) -> None:
        if not self.detail.startswith("hreflang."):
            _require_known(self.detail, [*DETAILS, *(f"{name}.*" for name in ITEM_KINDS)])
        self._as_for_urls()

    @property
    def title(self) -> str:
        find, replacement = quoted(self.find, 30), quoted(self.replacement, 30)
        return {
            "image": tr("Replace {find} by {replacement} in images", find=find, replacement=replacement),
            "video": tr("Replace {find} by {replacement} in videos", find=find, replacement=replacement),
            "news": tr("Replace {find} by {replacement} in news", find=find, replacement=replacement),
            "hreflang": tr("Replace {find} by {replacement} in language links", find=find, replacement=replacement),
        }[self.detail.partition(".")[0]]

    def plan(self, run: Run) -> Outcome:
        def replaced(old: list[str]) -> list[str]:
            new = replacing.replaced_in(old)
            return [(as_value(now) or "") if was and now != was else was for was, now in zip(old, new, strict=True)]

        replacing = self._as_for_urls()
        return _rewriting(run, self.detail, replaced)

    def _as_for_urls(self) -> FindAndReplace:
        return FindAndReplace(self.find, self.replacement, self.pattern, self.match_case)


def _require_known(key: str, known: Container[str]) -> None:
    if key not in known:
        raise SitemapError(tr("{detail} is unknown. There are {names}.", detail=quoted(key), names=", ".join(DETAILS)))


def _rewriting(run: Run, key: str, rewrite: Callable[[list[str]], list[str]]) -> Outcome:
    """`rewrite` is given many values of one column at a time."""
    name, _, column = key.partition(".")
    grid, chosen = grid_named(name, run.working), run.scope.items
    details = [detail for detail in grid.details if column.lower() in ("*", detail.name)]
    cells: dict[Item, dict[Detail, str]] = defaultdict(dict)
    changed = []
    for rows in batches(run.rows, stage(run.progress, 0, 0.4)):
        items = {
            (row, number): item
            for row in rows
            for number, item in enumerate(grid.items_of(run.document.entries[row]))
            if chosen is None or (row, number) in chosen
        }
        for detail in details:
            old = [grid.value(item, detail) for item in items.values()]
            for place, was, now in zip(items, old, rewrite(old), strict=True):
                if now != was:
                    cells[place][detail] = now
                    changed.append(ChangedCell(run.document.entries[place[0]].loc or "", detail.title, was, now))
    return Outcome(grid.editing(run.document, cells, stage(run.progress, 0.4, 1)), cells=changed)
