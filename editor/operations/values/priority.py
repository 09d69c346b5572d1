"""Operations that calculate priorities."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Self

import msgspec

from editor.base.errors import SitemapError
from editor.base.translation import tr, trn
from editor.model.change import Change
from editor.model.edits import after, set_values
from editor.model.entry import Entry, column
from editor.model.protocol import Field
from editor.model.values import priorities, urls
from editor.model.values.page_key import Detail, page_key, similar_page_key
from editor.operations.operation import Operation, Outcome, Run
from editor.operations.values.fields import checked_value
from editor.query.filters import Filter
from editor.working.working_copy import WorkingCopy

Priority = str | float


def _checked_steps(values: Sequence[Priority]) -> list[str]:
    steps = [checked_value("priority", str(value)) for value in values]
    if not steps or not all(steps):
        raise SitemapError(tr("Give one or more priorities, such as 1.0 0.8 0.6."))
    return steps


def _setting(run: Run, field: Field, wanted: dict[int, str], before: Change | None = None) -> Change:
    rows = sorted(wanted)
    document = after(run.document, before) if before and wanted else run.document
    return set_values(document, rows, field, _sparing_equal(document.at(rows), field, [wanted[row] for row in rows]))


def _sparing_equal(entries: Sequence[Entry], field: Field, wanted: Iterable[str]) -> Sequence[str | None]:
    """The values to write. An old value stays if it is the same number, so 0.80 is not rewritten as 0.8."""
    old, new = list(column(entries, field)), list(wanted)
    spelt = {(number, text) for text in {*old, *new} if (number := priorities.number(text)) is not None}
    if len(dict(spelt)) == len(spelt):  # no number is spelt in two ways
        return new
    number_of = {text: number for number, text in spelt}
    return [
        was if was in number_of and number_of[was] == number_of.get(text) else text
        for was, text in zip(old, new, strict=True)
    ]


class Adjust(Operation, tag="adjust-priority"):
    """Raises or lowers priorities by a step."""

    by: Priority  # below zero to lower

    def __post_init__(self) -> None:
        if priorities.valid(priorities.with_point(str(self.by)).removeprefix("-")) is None:
            raise SitemapError(tr("Give a step from 0.0 to 1.0, such as 0.1."))

    @property
    def title(self) -> str:
        if self._step < 0:
            return tr("Lower priority by {step}", step=abs(self._step))
        return tr("Raise priority by {step}", step=abs(self._step))

    @property
    def _step(self) -> Decimal:
        return Decimal(priorities.with_point(str(self.by)))

    def plan(self, run: Run) -> Outcome:
        def adjusted(text: str | None) -> str | None:
            old = priorities.effective(text)
            if old is None:
                return text
            new = priorities.spelt(old + self._step)
            return text if Decimal(new) == old else new

        invalid = any(priorities.effective(text) is None for text in set(run.values("priority")))
        notes = [tr("Priorities that aren't valid stay as they are.")] if invalid else []
        return Outcome(run.rewriting("priority", adjusted), notes)


class ByDepth(Operation, tag="priority-by-depth"):
    """Sets each page's priority by how many folders deep it is."""

    priorities: list[Priority]  # from the home page down; the last goes for everything deeper

    def __post_init__(self) -> None:
        _checked_steps(self.priorities)

    @property
    def title(self) -> str:
        return tr("Set priority by depth")

    def plan(self, run: Run) -> Outcome:
        steps = _checked_steps(self.priorities)
        all_depths = run.working.urls.depths(run.progress)
        depths = [all_depths[row] for row in run.rows]
        home = urls.depths_of([urls.path_of(run.working.site)])[0]  # a site may live in a folder
        step_at = {depth: steps[min(max(depth - home, 0), len(steps) - 1)] for depth in set(depths)}
        wanted = _sparing_equal(run.document.at(run.rows), "priority", [step_at[depth] for depth in depths])
        return Outcome(run.setting("priority", wanted))


class ByClickDepth(Operation, tag="priority-by-click-depth"):
    """Sets each page's priority by how many clicks it is from the home page."""

    priorities: list[Priority]  # from the home page down; the last goes for everything deeper
    depths: dict[str, int]  # by URL, as a crawl has found them

    def __post_init__(self) -> None:
        _checked_steps(self.priorities)

    @classmethod
    def of(cls, steps: Sequence[Priority], working: WorkingCopy) -> Self:
        """Creates the operation with the depths from the working copy's crawl."""
        found = ((entry.loc, working.found_page_of(entry)) for entry in working.document.entries)
        return cls(list(steps), {loc: page.depth for loc, page in found if loc and page and page.depth is not None})

    @property
    def title(self) -> str:
        return tr("Set priority by click depth")

    def plan(self, run: Run) -> Outcome:
        steps = _checked_steps(self.priorities)
        step_of = {page_key(url): steps[min(max(depth, 0), len(steps) - 1)] for url, depth in self.depths.items()}
        keys = run.working.urls.keys
        wanted = {row: step_of[keys[row]] for row in run.rows if keys[row] in step_of}
        left = len(run.rows) - len(wanted)
        note = trn(
            "No link was found to {count} page, which stays as it is.",
            "No link was found to {count} pages, which stay as they are.",
            left,
        )
        return Outcome(_setting(run, "priority", wanted), [note] if left else [])


class PriorityRule(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A filter, and the priority and frequency for the rows that match it."""

    where: str = ""
    priority: Priority = ""  # '' leaves it as it is
    changefreq: str = ""


class ByRules(Operation, tag="priority-rules"):
    """Gives each row the values of the first rule that matches it."""

    rules: list[PriorityRule]

    def __post_init__(self) -> None:
        for number, rule in enumerate(self.rules, 1):
            try:
                Filter(rule.where)
                checked_value("priority", str(rule.priority))
                checked_value("changefreq", rule.changefreq)
            except SitemapError as refusal:
                raise SitemapError(tr("Rule {number}: {refusal}", number=number, refusal=refusal)) from refusal

    @property
    def title(self) -> str:
        return tr("Set priority by rules")

    def plan(self, run: Run) -> Outcome:
        wanted: dict[Field, dict[int, str]] = {"priority": {}, "changefreq": {}}
        left, shares = run.rows, []
        for number, rule in enumerate(self.rules):
            run.progress(number / len(self.rules))
            taken = Filter(rule.where).rows(run.working, left)
            shares.append(len(taken))
            if len(taken) < len(left):
                taken_rows = set(taken)
                left = [row for row in left if row not in taken_rows]
            else:
                left = []
            for field, values in wanted.items():
                if value := checked_value(field, str(getattr(rule, field))):
                    values.update(dict.fromkeys(taken, value))
        change = _setting(run, "priority", wanted["priority"])
        change += _setting(run, "changefreq", wanted["changefreq"], change)
        notes = [tr("Rows that match no rule stay as they are: {count}.", count=len(left))] if left else []
        return Outcome(change, notes, shares)


class ByNumber(Operation, tag="priority-by-number"):
    """Sets priorities by a ranking of the pages, such as by their clicks."""

    priorities: list[Priority]  # for equal shares of the ranking, the best first
    numbers: dict[str, float]  # by URL or path
    lowest_first: bool = False
    unmatched: Priority = ""  # for rows without a number; '' leaves them

    def __post_init__(self) -> None:
        _checked_steps(self.priorities)
        checked_value("priority", str(self.unmatched))

    @property
    def title(self) -> str:
        return tr("Set priority by ranking")

    def plan(self, run: Run) -> Outcome:
        found, unused = self._matched(run)
        if not any(found.values()):
            return Outcome(Change(), [tr("No row has a number other than 0, so there is nothing to rank by.")])
        step_of = self._steps_for(found.values())
        fallback = checked_value("priority", str(self.unmatched))
        wanted = dict.fromkeys(run.rows, fallback) if fallback else {}
        wanted |= {row: step_of[number] for row, number in found.items()}
        counts = (
            trn("Matched {count} row.", "Matched {count} rows.", len(found)),
            trn("Without a number: {count} row.", "Without a number: {count} rows.", len(run.rows) - len(found)),
            tr("Numbers that found no row: {count}.", count=unused),
        )
        note = " ".join(counts)
        return Outcome(_setting(run, "priority", wanted), [note])

    def _steps_for(self, numbers: Iterable[float]) -> dict[float, str]:
        """Maps each number to a priority. The best number gets the first priority, and the worst gets the last."""
        ranking, worst_first = sorted(numbers), _checked_steps(self.priorities)[::-1]
        below_the_best = bisect_left(ranking, ranking[-1])

        def step_for(number: float) -> str:
            if number == ranking[-1]:
                return worst_first[-1]
            return worst_first[bisect_left(ranking, number) * len(worst_first) // below_the_best]

        return {number: step_for(number) for number in set(ranking)}

    def _matched(self, run: Run) -> tuple[dict[int, float], int]:
        """Returns each row's number, and how many pages of the table match no row.

        A row whose host is not in the table is matched by its path alone.
        """
        by_page: dict[tuple[str, str], float] = {}
        for address, number in self.numbers.items():
            page = _page(address)
            by_page[page] = by_page.get(page, 0) + (-number if self.lowest_first else number)
        hosts = {host for host, _ in by_page}
        by_path = {page[1]: page for page in reversed(by_page)}
        pages = {}
        for row, loc in zip(run.rows, run.values("loc"), strict=True):
            host, path = _page(loc or "")
            match = (host, path) if host in hosts else by_path.get(path)
            if loc and match and match in by_page:
                pages[row] = match
        return {row: by_page[page] for row, page in pages.items()}, len(by_page.keys() - pages.values())


def _page(address: str) -> tuple[str, str]:
    """The host, and a key for the rest that ignores the differences that exports and sitemaps commonly have."""
    url = (f"https://{address}" if urls.BARE_HOST.match(address) else address).partition("#")[0]
    return urls.host_of(page_key(url)), similar_page_key(url, Detail.USUAL | Detail.HOST)
