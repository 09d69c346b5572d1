"""A move as it stands: each page that has left its address, with what becomes of it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from editor.base.progress import Progress, no_progress, stage
from editor.base.translation import tr, trn
from editor.model.values import urls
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
    lost_target: str = ""  # what the user chose, if the new sitemap has it no longer

    @property
    def why(self) -> str:
        reasons = [self.pair.why if self.pair else tr("You chose it.") if self.target else ""]
        if self.lost_target:
            reasons.insert(0, tr("You chose {url}, which is no longer listed.", url=urls.readable(self.lost_target)))
        return " ".join(reasons).strip()


class FoundPattern(NamedTuple):
    """The pages whose pairs follow one pattern."""

    pages: list[Page]
    is_sure: bool  # for all of them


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
        if edited is not None:
            self._pairs = {page: pair._replace(is_sure=False) for page, pair in self._pairs.items()}
            self._pairs |= {pair.old: pair for pair in self._edited_pairs(edited)}
        self.outcomes: dict[Page, Outcome] = {}
        self._settle([*self._old_pages, *decisions.pages])

    @property
    def counts(self) -> Counter[State]:
        return Counter(outcome.state for outcome in self.outcomes.values())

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
            if len(pages := sure if is_sure else [pair.old for pair in pairs]) >= _FEWEST_FOR_A_PATTERN:
                found[name] = FoundPattern(pages, is_sure)
        return found

    def is_on(self, pattern: str) -> bool:
        return self.decisions.patterns.get(pattern, self.patterns[pattern].is_sure)

    def plan(self) -> RedirectPlan:
        targets = {
            page.url: outcome.target.url if outcome.target else None
            for page, outcome in self.outcomes.items()
            if outcome.state in SETTLED
        }
        unsettled = [page.url for page in self.outcomes if page.url not in targets]
        return RedirectPlan(targets, [*self.new.urls, *self.new.media], unsettled)

    def about_the_rest(self) -> str:
        count = sum(self.counts[state] for state in OPEN)
        text = trn(
            "{count} page is still to decide, and gets no redirect.",
            "{count} pages are still to decide, and get no redirect.",
            count,
        )
        return text if count else ""

    def exists(self, url: str) -> bool:
        return page_key(url) in self._new_pages

    def page_at(self, url: str) -> Page:
        """The new page with this address, or else a page that is known by its address alone."""
        key = page_key(url)
        return self._new_pages.get(key) or self._old_pages.get(key) or Page(url, key)

    def decision(self, url: str, action: Action, target: str = "") -> Decision:
        return Decision(url, action, target, self.exists(target), is_imported=page_key(url) not in self._old_pages)

    def apply(self, change: DecisionChange) -> None:
        self.decisions.apply(change)
        followers = (
            page.key for name in change.patterns if name in self.patterns for page in self.patterns[name].pages
        )
        self._settle([*change.pages, *followers])

    def _settle(self, keys: Collection[str]) -> None:
        switched = {
            page: is_on
            for name, is_on in self.decisions.patterns.items()
            if name in self.patterns
            for page in self.patterns[name].pages
        }
        for key in keys:
            decision = self.decisions.pages.get(key)
            if page := self._old_pages.get(key):
                self.outcomes[page] = self._outcome_of(page, decision, switched.get(page))
            elif decision and decision.is_imported and key not in self._new_pages:
                page = self._imported.setdefault(key, Page(decision.url, key))
                self.outcomes[page] = self._outcome_of(page, decision, None)
            elif page := self._imported.pop(key, None):
                del self.outcomes[page]

    def _outcome_of(self, page: Page, decision: Decision | None, is_switched_on: bool | None) -> Outcome:
        pair = self._pairs.get(page)
        if decision and decision.action != "redirect":
            return Outcome("gone" if decision.action == "gone" else "left")
        if decision and (target := self._target_of(decision)):
            return Outcome("accepted", target, pair if pair and pair.new is target else None)
        lost_target = decision.target if decision else ""
        if pair is None:
            return Outcome("unmatched", lost_target=lost_target)
        if lost_target or is_switched_on is False or not (pair.is_sure or is_switched_on):
            return Outcome("doubtful", pair.new, pair, lost_target)
        return Outcome("sure" if pair.is_sure else "accepted", pair.new, pair)

    def _target_of(self, decision: Decision) -> Page | None:
        """A newer sitemap may have the chosen page on another host or with another ending, or not at all."""
        chosen = self.page_at(decision.target)
        if not decision.was_listed or chosen.key in self._new_pages or chosen.key in self._old_pages:
            return chosen
        respelt = self._new_pages_by_path.get(chosen.names[1:], ())
        return respelt[0] if len(respelt) == 1 else None

    @cached_property
    def _new_pages_by_path(self) -> Mapping[Names, Sequence[Page]]:
        pages = defaultdict(list)
        for page in self.pairing.new:
            pages[page.names[1:]].append(page)
        return pages

    def _edited_pairs(self, edited: Mapping[str, str]) -> Iterator[Pair]:
        for was, now in edited.items():
            if page := self._old_pages.get(page_key(was)):
                yield Pair(page, self.page_at(now), Evidence.EDITED, is_sure=True)
