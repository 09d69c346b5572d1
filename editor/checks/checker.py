"""A Document's problems, kept up to date from each Change at a cost that follows the Change's size."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from editor.checks import date_rules, structure_rules, url_rules
from editor.checks.catalogue import RULES
from editor.checks.duplicates import Duplicates
from editor.checks.rule import Context, FileFacts, Rule, Severity, Subject
from editor.model.change import Change, Insert, Remove, Replace
from editor.model.document import Document
from editor.model.entry import Entry, column
from editor.model.protocol import FIELDS, Field
from editor.model.urls import guess_site
from editor.model.work import Progress, unobserved

_SUBJECTS: tuple[Subject, ...] = (*FIELDS, "gap", "entry")
_SCREENS: dict[Subject, Callable[[Iterable[str | None], Context], set[str]]] = {
    "loc": url_rules.suspects,
    "lastmod": date_rules.suspects,
}
_FEWEST_TO_COMPARE = 3


class Fault(NamedTuple):
    rule: Rule
    subject: Subject


class Checker:
    def __init__(
        self,
        document: Document,
        site: str | None = None,
        ignored: Collection[str] = (),
        progress: Progress = unobserved,
    ) -> None:
        """Without a `site`, it is guessed from the URLs, anew whenever they change."""
        self.document, self.chosen_site, self.ignored = document, site, frozenset(ignored)
        self.site = site or guess_site(document.entries)
        self.rules = [rule for rule in RULES if rule.name not in ignored]
        self.duplicates = Duplicates()
        self._tallies: dict[Field, Counter[str | None]] = {"lastmod": Counter(), "priority": Counter()}
        self._hits: dict[Fault, set[int]] = {
            Fault(rule, subject): set() for rule in self.rules for subject in rule.finders
        }
        if url_rules.DUPLICATE in self.rules:
            self._hits[Fault(url_rules.DUPLICATE, "loc")] = self.duplicates.later
        for number, subject in enumerate(_SUBJECTS):
            progress(number / len(_SUBJECTS))
            self._add(document.entries, subject)
        self.duplicates.settle(document)

    @property
    def context(self) -> Context:
        return Context(self.document.frame, self.site)

    def apply(self, change: Change) -> None:
        """Applies the Change to the Document, and checks what it touched."""
        self.document.apply(change)
        entries = self.document.entries
        site = self.site if self.chosen_site or not change.touches("loc") else guess_site(entries)
        # Past half of the rows, starting again is quicker than taking the old values out.
        afresh = {subject for subject in _SUBJECTS if change.size_in(subject) > len(entries) // 2 + 50}
        afresh |= {"loc"} if site != self.site else set()
        self.site = site
        for subject in _SUBJECTS:
            if subject in afresh:
                self._forget(subject)
                self._add(entries, subject)
            else:
                self._follow(change, subject)
        self.duplicates.settle(self.document)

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

    def rows_with(self, rule: Rule) -> list[int]:
        return sorted(map(self.document.rows_by_id.__getitem__, self.ids_with(lambda other: other is rule)))

    def file_faults(self) -> list[Rule]:
        uniform = {
            field
            for field, tally in self._tallies.items()
            if len(tally) == 1 and all(tally) and tally.total() >= _FEWEST_TO_COMPARE
        }
        facts = FileFacts(self.document.files[0], self.site, uniform)
        return [rule for rule in self.rules if rule.in_file and rule.in_file(facts)]

    def counts(self) -> Counter[Rule]:
        counts = Counter(self.file_faults())
        for fault, ids in self.hits():
            counts[fault.rule] += len(ids)
        return counts

    def total(self, severity: Severity) -> int:
        return sum(count for rule, count in self.counts().items() if rule.severity is severity)

    def _follow(self, change: Change, subject: Subject) -> None:
        for edit in change.edits:
            match edit:
                case Replace(_, old, new, parts) if subject in parts or subject == "entry":
                    self._remove(old, subject)
                    self._add(new, subject)
                case Insert(_, entries):
                    self._add(entries, subject)
                case Remove(_, entries):
                    self._remove(entries, subject)

    def _forget(self, subject: Subject) -> None:
        if subject == "loc":
            self.duplicates.clear()
        elif subject in self._tallies:
            self._tallies[subject].clear()
        for fault, ids in self._hits.items():
            if fault.subject == subject:
                ids.clear()

    def _add(self, entries: Sequence[Entry], subject: Subject) -> None:
        faults = [fault for fault in self._hits if fault.subject == subject]
        context = self.context
        if subject == "entry":
            odd = structure_rules.suspects(entries)
            for fault in faults:
                self._hits[fault].update(column(fault.rule.finders[subject](odd, context), "id"))
            return
        values = list(column(entries, subject))
        distinct: Collection[str | None] = values
        if subject == "loc":
            self.duplicates.add(entries, values)
        elif subject in self._tallies:
            self._tallies[subject].update(distinct := Counter(values))
        else:
            distinct = set(values)
        suspects = _SCREENS[subject](distinct, context) if subject in _SCREENS else set(filter(None, distinct))
        blanks = () if all(distinct) else [blank for blank in ("", None) if blank in distinct]
        for fault in faults:
            if finder := fault.rule.finders.get(subject):
                bad = set(finder(blanks if fault.rule.of_blanks else suspects, context))
                if bad:
                    self._hits[fault].update(compress(column(entries, "id"), map(bad.__contains__, values)))

    def _remove(self, entries: Sequence[Entry], subject: Subject) -> None:
        if subject == "loc":
            self.duplicates.remove(entries)
        elif subject in self._tallies:
            tally = self._tallies[subject]
            for value, amount in Counter(column(entries, subject)).items():
                tally[value] -= amount
                if not tally[value]:
                    del tally[value]
        for fault, ids in self.hits():
            if fault.subject == subject:
                ids.difference_update(column(entries, "id"))
