"""A move as it stands: each page that has left its address, with what becomes of it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from editor.base.progress import Progress, no_progress, stage
from editor.base.translation import tr, trn
from editor.files.file_source import FileSource
from editor.model.pages.page_names import page_name
from editor.model.values.page_key import page_key
from editor.moves.decisions import Action, Decision, DecisionChange, Decisions
from editor.moves.pairing.page import Names, Page
from editor.moves.pairing.pair import Evidence, Pair
from editor.moves.pairing.pairer import Pairing
from editor.moves.pairing.pattern import name_of_the_pattern
from editor.moves.redirect_file import RedirectPlan
from editor.moves.side import Side

State = Literal["doubtful", "unmatched", "accepted", "gone", "left", "sure"]
SETTLED: tuple[State, ...] = ("accepted", "gone", "sure")  # these get a rule
OPEN: tuple[State, ...] = ("doubtful", "unmatched")

_FEWEST_FOR_A_PATTERN = 2


class Outcome(NamedTuple):
    """What becomes of an old page."""

    state: State
    target: Page | None = None
    pair: Pair | None = None  # if the target is the pairing's
    remark: str = ""  # on a choice of the user's

    @property
    def why(self) -> str:
        return self.pair.why if self.pair else self.remark


class FoundPattern(NamedTuple):
    """The pages whose pairs follow one pattern."""

    pages: list[Page]
    is_sure: bool  # and then `pages` has only its sure ones


class SiteMove:
    """The pairing of two sides, with the user's decisions laid over it."""

    def __init__(
        self,
        old: Side,
        new: Side,
        decisions: Decisions,
        progress: Progress = no_progress,
        edited: Mapping[str, str] | None = None,
    ) -> None:
        """`edited` has the URLs that were changed in the editor. Then no other pair is sure."""
        self.old, self.new, self.decisions = old, new, decisions
        self.pairing = Pairing(old.urls, new.urls, (old.titles, new.titles), stage(progress, 0, 0.6))
        self._new_pages = {page.key: page for page in self.pairing.new}
        self._old_pages = {page.key: page for page in self.pairing.gone}
        self._imported: dict[str, Page] = {}  # the pages that only a decision names
        self._pairs = self.pairing.sure | self.pairing.likeliest(stage(progress, 0.6, 1))
        self._is_an_edit = edited is not None
        self._edited = {page_key(was): now for was, now in (edited or {}).items()}
        if self._is_an_edit:
            self._pairs = {page: pair._replace(is_sure=False) for page, pair in self._pairs.items()}
            self._pairs |= {pair.old: pair for pair in self._edited_pairs()}
        self.outcomes: dict[Page, Outcome] = {}
        self.counts = Counter[State]()
        self._settle([*self._old_pages, *self.decisions.pages])

    @cached_property
    def patterns(self) -> dict[str, FoundPattern]:
        """By name, the largest first. A pattern is sure if most of its pairs are, and then has only those."""
        groups = defaultdict(list)
        for pair in self._pairs.values():
            groups[name_of_the_pattern(pair.old, pair.new)].append(pair)
        found = {}
        for name, pairs in sorted(groups.items(), key=lambda group: -len(group[1])):
            sure = [pair.old for pair in pairs if pair.is_sure]
            is_sure = len(sure) * 2 > len(pairs)
            pages = sure if is_sure else [pair.old for pair in pairs]
            if len(pages) >= _FEWEST_FOR_A_PATTERN or name in self.decisions.patterns:
                found[name] = FoundPattern(pages, is_sure)
        return found

    @property
    def sources(self) -> list[FileSource]:
        """The files of both sides, which no export may overwrite."""
        return [*self.old.sources, *self.new.sources]

    @property
    def open_count(self) -> int:
        return sum(self.counts[state] for state in OPEN)

    def is_on(self, pattern: str) -> bool:
        return self.decisions.patterns.get(pattern, self.patterns[pattern].is_sure)

    def plan(self) -> RedirectPlan:
        targets = {
            page.url: outcome.target.url if outcome.target else None
            for page, outcome in self.outcomes.items()
            if outcome.state in SETTLED
        }
        unsettled = [page.url for page in self.outcomes if page.url not in targets]
        switched = self._switched()
        withdrawn = [
            page.url
            for page, outcome in self.outcomes.items()
            if outcome.state == "left" or (outcome.state == "doubtful" and switched.get(page) is False)
        ]
        return RedirectPlan(targets, [*self.new.urls, *self.new.media], unsettled, withdrawn, not self._is_an_edit)

    def about_the_rest(self) -> str:
        text = trn(
            "{count} page gets no redirect yet: {doubtful} to decide, and {unmatched} with no match.",
            "{count} pages get no redirect yet: {doubtful} to decide, and {unmatched} with no match.",
            self.open_count,
            doubtful=self.counts["doubtful"],
            unmatched=self.counts["unmatched"],
        )
        return text if self.open_count else ""

    def about_lost_choices(self) -> str:
        count = sum(outcome.state == "unmatched" and bool(outcome.remark) for outcome in self.outcomes.values())
        text = trn(
            "The target that you chose for {count} page is no longer listed. That page has no match now.",
            "The targets that you chose for {count} pages are no longer listed. Those pages have no match now.",
            count,
        )
        return text if count else ""

    def exists(self, url: str) -> bool:
        return page_key(self.new.public_address(url)) in self._new_pages

    def page_at(self, url: str) -> Page:
        """The new page with this address, or else a page that is known by its address alone."""
        url = self.new.public_address(url)
        key = page_key(url)
        return self._new_pages.get(key) or self._old_pages.get(key) or Page(url, key)

    def decision(self, url: str, action: Action, target: str = "") -> Decision:
        key, target = page_key(url), self.new.public_address(target)
        return Decision(url, action, target, self.exists(target), self._edited.get(key, ""), key not in self._old_pages)

    def adopt(self, decisions: Decisions) -> None:
        """Takes these in place of its own, which are out of date."""
        self.decisions = decisions
        self._settle([*self._old_pages, *self._imported, *decisions.pages])

    def apply(self, change: DecisionChange) -> None:
        self.decisions.apply(change)
        followers = (
            page.key for name in change.patterns if name in self.patterns for page in self.patterns[name].pages
        )
        self._settle([*change.pages, *followers])

    def _switched(self) -> dict[Page, bool]:
        """The pages of the patterns that the user has switched on or off."""
        switches = self.decisions.patterns.items()
        return {page: is_on for name, is_on in switches if name in self.patterns for page in self.patterns[name].pages}

    def _settle(self, keys: Collection[str]) -> None:
        switched = self._switched()
        for key in keys:
            decision = self._decision_on(key)
            page = self._old_pages.get(key) or self._imported.get(key)
            if page and page in self.outcomes:
                self.counts[self.outcomes[page].state] -= 1
            if page is None and decision and decision.is_imported and key not in self._new_pages:
                page = self._imported[key] = Page(decision.url, key)
            if page and decision is None and key in self._imported:
                del self.outcomes[self._imported.pop(key)]
            elif page:
                outcome = self.outcomes[page] = self._outcome_of(page, decision, switched.get(page))
                self.counts[outcome.state] += 1

    def _outcome_of(self, page: Page, decision: Decision | None, is_switched_on: bool | None) -> Outcome:
        pair = self._pairs.get(page)
        if decision:
            return self._outcome_by(decision, pair)
        if pair is None:
            return Outcome("unmatched")
        if is_switched_on is False or not (pair.is_sure or is_switched_on):
            return Outcome("doubtful", pair.new, pair)
        return Outcome("sure" if pair.is_sure else "accepted", pair.new, pair)

    def _outcome_by(self, decision: Decision, pair: Pair | None) -> Outcome:
        if decision.action != "redirect":
            return Outcome("gone" if decision.action == "gone" else "left")
        target = self._target_of(decision)
        if target is None:  # it gets no suggestion, which would be accepted with the others unseen
            name = page_name(decision.target, self.new.site)
            return Outcome("unmatched", remark=tr("You chose {url}, which is no longer listed.", url=name))
        if target.key not in self._new_pages:
            return Outcome("accepted", target, remark=tr("This address is not in the new sitemap."))
        return Outcome("accepted", target, pair if pair and pair.new is target else None, tr("You chose it."))

    def _target_of(self, decision: Decision) -> Page | None:
        """A newer sitemap may have the chosen page at another address, or not at all."""
        chosen = self.page_at(decision.target)
        if not decision.was_listed or chosen.key in self._new_pages:
            return chosen
        if (pair := self._pairs.get(chosen)) and pair.is_sure:
            return pair.new
        respelt = self._new_pages_by_path.get(chosen.names[1:], ())
        return respelt[0] if len(respelt) == 1 else None

    @cached_property
    def _new_pages_by_path(self) -> Mapping[Names, Sequence[Page]]:
        pages = defaultdict(list)
        for page in self.pairing.new:
            pages[page.names[1:]].append(page)
        return pages

    def _edited_pairs(self) -> Iterator[Pair]:
        for key, now in self._edited.items():
            if page := self._old_pages.get(key):
                yield Pair(page, self.page_at(now), Evidence.EDITED, is_sure=True)

    def _decision_on(self, key: str) -> Decision | None:
        """An edit outranks what was decided before it, and has nothing to do with another move's imports."""
        decision = self.decisions.pages.get(key)
        if decision and key in self._edited and decision.edited_to != self._edited[key]:
            return None
        return None if self._is_an_edit and key not in self._old_pages else decision
