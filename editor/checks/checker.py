"""A Document's problems, kept up to date from each Change at a cost that follows the Change's size."""

import copy
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, cast

from editor.base.progress import Progress, batches, no_progress, stage
from editor.checks.answers import Answers
from editor.checks.duplicates import Duplicates
from editor.checks.link_graph import LinkGraph
from editor.checks.rule import Context, FileFacts, Rule, Subject
from editor.checks.rule_list import RULES
from editor.checks.rules import date_rules, index_rules, live_rules, structure_rules, url_rules
from editor.checks.rules.hreflang_rules import NO_RETURN, NO_SELF
from editor.checks.watches import EntryWatch, ExtensionWatch, TallyWatch, ValueWatch, Watch
from editor.files.public_addresses import locate
from editor.model.change import Change, Insert, Reframe, Remove, Replace
from editor.model.document import Document
from editor.model.entry import Entry, Part
from editor.model.page_facts import Answer
from editor.model.protocol import FIELDS, Field
from editor.model.severity import Severity
from editor.model.urls import guess_site

_FEWEST_TO_COMPARE = 3


class Fault(NamedTuple):
    rule: Rule
    subject: Subject


class _Watched(NamedTuple):
    parts: tuple[Part, ...]  # of an entry, that it depends on
    start: Callable[["Checker"], Watch]


_WATCHED: dict[str, _Watched] = {
    "urls": _Watched(("loc",), lambda checker: ValueWatch("loc", checker.rules, url_rules.suspects)),
    "duplicates": _Watched(("loc",), lambda _: Duplicates()),
    "lastmod": _Watched(("lastmod",), lambda checker: TallyWatch("lastmod", checker.rules, date_rules.suspects)),
    "changefreq": _Watched(("changefreq",), lambda checker: ValueWatch("changefreq", checker.rules)),
    "priority": _Watched(("priority",), lambda checker: TallyWatch("priority", checker.rules)),
    "gap": _Watched(("gap",), lambda checker: ValueWatch("gap", checker.rules)),
    "entry": _Watched(
        (*FIELDS, "layout"), lambda checker: EntryWatch("entry", checker.rules, structure_rules.suspects)
    ),
    "extensions": _Watched(("loc", "extensions", "layout"), lambda checker: ExtensionWatch(checker.rules)),
    "listing": _Watched(("loc",), lambda checker: EntryWatch("listing", checker.rules, index_rules.suspects)),
    "links": _Watched(("loc", "extensions"), lambda checker: LinkGraph(checker.duplicates, NO_SELF, NO_RETURN)),
    "scope": _Watched(("loc", "file"), lambda checker: EntryWatch("scope", checker.rules, live_rules.suspects)),
    "answers": _Watched(("loc", "lastmod"), lambda checker: Answers(checker.answers_by_url)),
}


class Checker:
    def __init__(
        self,
        document: Document,
        site: str | None = None,
        ignored: Collection[str] = (),
        progress: Progress = no_progress,
        answers: Mapping[str, Answer] | None = None,
    ) -> None:
        """Without a `site`, it is guessed from the URLs, anew whenever they change."""
        self.document, self.chosen_site, self.ignored = document, site, frozenset(ignored)
        self.site = site or guess_site(document.entries)
        self.rules: list[Rule] = [rule for rule in RULES if rule.name not in ignored]
        self.answers_by_url: dict[str, Answer] = dict(answers or {})
        self._counts: Counter[Rule] | None = None
        self._watches: dict[str, Watch] = {}
        self._start_afresh(_WATCHED, progress)

    @property
    def context(self) -> Context:
        return Context(self.document.files, self.site, self.answers_by_url)

    @property
    def duplicates(self) -> Duplicates:
        return cast(Duplicates, self._watches["duplicates"])

    @property
    def alternates(self) -> LinkGraph:
        return cast(LinkGraph, self._watches["links"])

    @property
    def answers(self) -> Answers:
        return cast(Answers, self._watches["answers"])

    def trial(self) -> "Checker":
        """One with the same settings for a copy of the Document, to try changes on."""
        return Checker(self.document.copy(), self.chosen_site, self.ignored, answers=self.answers_by_url)

    def learn(self, answers: Mapping[str, Answer]) -> None:
        """Takes in what live pages have answered."""
        rows_by_id = self.document.rows_by_id
        entries = self.document.at(rows_by_id[key] for url in answers for key in self.duplicates.sharing(url))
        self.answers.remove(entries)
        self.answers_by_url.update(answers)
        self.answers.add(entries, self.context)
        self._counts = None

    def relocate(self, address: str | None) -> None:
        """Gives the Document another public address."""
        locate(self.document, address)
        self._start_afresh(["scope"], no_progress)

    def apply(self, change: Change) -> None:
        """Applies the Change to the Document, and checks what it touched."""
        self.document.apply(change)
        # Past half of the rows, starting again is quicker than taking the old values out.
        afresh = self._outdated_by(change, len(self.document.entries) // 2 + 50)
        for name, watched in _WATCHED.items():
            if name not in afresh:
                self._follow(change, self._watches[name], watched.parts)
        self._start_afresh(afresh, no_progress)

    def after(self, change: Change, progress: Progress) -> "Checker":
        """One for a changed copy of the Document, which leaves this one as it is.

        They share what the Change doesn't touch, so only one of the two may go on to be changed.
        """
        later = copy.copy(self)
        later.document, later._watches = self.document.copy(), self._watches.copy()
        later.document.apply(change, stage(progress, 0, 0.4))
        later._start_afresh(later._outdated_by(change, 0), stage(progress, 0.4, 1))
        return later

    def faults_of(self, entry: Entry) -> list[Fault]:
        """The gravest first."""
        faults = [fault for fault, ids in self._hits.items() if entry.id in ids]
        return sorted(faults, key=lambda fault: -fault.rule.severity)

    def faults_if(self, entry: Entry, field: Field, value: str | None) -> list[Rule]:
        """What a cell would be flagged for if it held this value."""
        asked = [rule for rule in self.rules if field in rule.finders and rule.of_blanks == (not value)]
        rules = [rule for rule in asked if list(rule.finders[field]([value], self.context))]
        taken = field == "loc" and value and value != entry.loc and self.duplicates.holder_of(value) is not None
        rules += [url_rules.DUPLICATE] if taken and url_rules.DUPLICATE in self.rules else []
        return sorted(rules, key=lambda rule: -rule.severity)

    def hits(self) -> Iterator[tuple[Fault, set[int]]]:
        """Each fault that occurs, with the ids of its entries."""
        return ((fault, ids) for fault, ids in self._hits.items() if ids)

    def ids_with(self, test: Callable[[Rule], object]) -> set[int]:
        return set().union(*(ids for fault, ids in self.hits() if test(fault.rule)))

    def ids_with_errors(self) -> set[int]:
        return self.ids_with(lambda rule: rule.severity is Severity.ERROR)

    def rows_with(self, rule: Rule) -> list[int]:
        return sorted(map(self.document.rows_by_id.__getitem__, self.ids_with(lambda other: other is rule)))

    def file_faults(self) -> list[tuple[Rule, int]]:
        """Each with the number of its file. What concerns the whole site is said of the last file only."""
        files, news = self.document.files, cast(ExtensionWatch, self._watches["extensions"]).news
        facts = [FileFacts(file, None, (), news[number]) for number, file in enumerate(files)]
        facts[-1] = facts[-1]._replace(site=self.site, uniform=list(filter(self._is_uniform, FIELDS)))
        asked = [(rule, rule.in_file) for rule in self.rules if rule.in_file]
        return [(rule, number) for number, known in enumerate(facts) for rule, test in asked if test(known)]

    def counts(self) -> Counter[Rule]:
        if self._counts is None:
            counts = Counter(rule for rule, _ in self.file_faults())
            for fault, ids in self.hits():
                counts[fault.rule] += len(ids)
            self._counts = counts
        return self._counts

    def total(self, severity: Severity) -> int:
        return sum(count for rule, count in self.counts().items() if rule.severity is severity)

    def _is_uniform(self, field: Field) -> bool:
        watch, pages = self._watches.get(field), len(self.document.main_rows)
        return (
            isinstance(watch, TallyWatch)
            and len(watch.tally) <= 1 + len(self.document.entries) - pages
            and any(value and count >= max(pages, _FEWEST_TO_COMPARE) for value, count in watch.tally.items())
        )

    def _outdated_by(self, change: Change, most_entries: int) -> set[str]:
        """The watches that an applied Change concerns in more than so many entries. The site follows it too."""
        outdated = {name for name, watched in _WATCHED.items() if change.size_in(*watched.parts) > most_entries}
        if not self.chosen_site and change.touches("loc") and (site := guess_site(self.document.entries)) != self.site:
            self.site = site
            outdated.add("urls")
        return outdated | ({"extensions"} if any(isinstance(edit, Reframe) for edit in change.edits) else set())

    def _follow(self, change: Change, watch: Watch, parts: Sequence[Part]) -> None:
        for edit in change.edits:
            match edit:
                case Replace(_, old, new, touched) if not touched.isdisjoint(parts):
                    watch.remove(old)
                    watch.add(new, self.context)
                case Insert(_, entries):
                    watch.add(entries, self.context)
                case Remove(_, entries):
                    watch.remove(entries)

    def _start_afresh(self, names: Collection[str], progress: Progress) -> None:
        """Batch by batch, so that each is still in the processor's cache for the next watch."""
        fresh = []
        for name in filter(names.__contains__, _WATCHED):
            self._watches[name] = _WATCHED[name].start(self)
            fresh.append(self._watches[name])
        context = self.context
        for batch in batches(self.document.entries, progress) if fresh else ():
            for watch in fresh:
                watch.add(batch, context)
        self.duplicates.settle(self.document)
        self.alternates.settle()
        self._counts = None
        self._hits = {
            Fault(rule, watch.subject): ids
            for watch in self._watches.values()
            for rule, ids in watch.hits.items()
            if rule.name not in self.ignored
        }
