"""A Document's problems, kept up to date from each Change at a cost that follows the Change's size."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import compress
from typing import Literal, NamedTuple

from editor.checks import date_rules, extension_rules, hreflang_rules, live_rules, structure_rules, url_rules
from editor.checks.alternates import Alternates
from editor.checks.answers import Answers
from editor.checks.catalogue import RULES
from editor.checks.duplicates import Duplicates
from editor.checks.rule import Context, FileFacts, Rule, Severity, Subject
from editor.formats.sites import locate
from editor.model.change import Change, Insert, Reframe, Remove, Replace
from editor.model.document import Document
from editor.model.entry import Entry, Part, column
from editor.model.extensions import Extensions, count_of
from editor.model.pages import Answer
from editor.model.protocol import FIELDS, Field, Kind
from editor.model.urls import guess_site
from editor.model.work import Progress, unobserved

# Each subject, with the parts of an entry that it depends on.
_SUBJECTS: dict[Subject, tuple[Part, ...]] = {
    **{field: (field,) for field in FIELDS},
    "gap": ("gap",),
    "entry": (*FIELDS, "layout"),
    "extensions": ("loc", "extensions", "layout"),
    "listing": ("loc",),
    "links": ("loc", "extensions"),
    "scope": ("loc", "file"),
    "page": ("loc", "lastmod"),
}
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
        answers: Mapping[str, Answer] | None = None,
    ) -> None:
        """Without a `site`, it is guessed from the URLs, anew whenever they change."""
        self.document, self.chosen_site, self.ignored = document, site, frozenset(ignored)
        self.site = site or guess_site(document.entries)
        self.rules = [rule for rule in RULES if rule.name not in ignored]
        self.duplicates = Duplicates()
        self.alternates = Alternates(self.duplicates)
        self.answers = Answers(answers or {})
        self._counts: Counter[Rule] | None = None
        self._news: Counter[int] = Counter()  # by file
        self._tallies: dict[Field, Counter[str | None]] = {"lastmod": Counter(), "priority": Counter()}
        self._hits: dict[Fault, set[int]] = {
            Fault(rule, subject): set() for rule in self.rules for subject in rule.finders
        }
        kept_elsewhere = {
            Fault(url_rules.DUPLICATE, "loc"): self.duplicates.later,
            Fault(hreflang_rules.NO_SELF, "links"): self.alternates.selfless,
            Fault(hreflang_rules.NO_RETURN, "links"): self.alternates.unreturned,
            **{Fault(rule, "page"): self.answers.ids[state] for state, rule in live_rules.OF_STATE.items()},
            Fault(live_rules.OUTDATED, "page"): self.answers.outdated,
        }
        self._hits |= {fault: ids for fault, ids in kept_elsewhere.items() if fault.rule in self.rules}
        for number, subject in enumerate(_SUBJECTS):
            progress(number / len(_SUBJECTS))
            self._add(document.entries, subject)
        self._settle()

    @property
    def context(self) -> Context:
        return Context(self.document.files, self.site, self.answers.by_url)

    def trial(self) -> "Checker":
        """One with the same settings for a copy of the Document, to try changes on."""
        return Checker(self.document.copy(), self.chosen_site, self.ignored, answers=self.answers.by_url)

    def learn(self, answers: Mapping[str, Answer]) -> None:
        """Takes in what live pages have answered."""
        rows_by_id = self.document.rows_by_id
        entries = self.document.at(rows_by_id[key] for url in answers for key in self.duplicates.sharing(url))
        self.answers.remove(entries)
        self.answers.by_url.update(answers)
        self.answers.add(entries)
        self._counts = None

    def relocate(self, address: str | None) -> None:
        """Gives the Document another public address."""
        locate(self.document, address)
        self._forget("scope")
        self._add(self.document.entries, "scope")
        self._counts = None

    def apply(self, change: Change) -> None:
        """Applies the Change to the Document, and checks what it touched."""
        self.document.apply(change)
        entries = self.document.entries
        site = self.site if self.chosen_site or not change.touches("loc") else guess_site(entries)
        # Past half of the rows, starting again is quicker than taking the old values out.
        afresh = {subject for subject, parts in _SUBJECTS.items() if change.size_in(*parts) > len(entries) // 2 + 50}
        afresh |= {"loc"} if site != self.site else set()
        afresh |= {"extensions"} if any(isinstance(edit, Reframe) for edit in change.edits) else set()
        self.site = site
        for subject in _SUBJECTS:
            if subject in afresh:
                self._forget(subject)
                self._add(entries, subject)
            else:
                self._follow(change, subject)
        self._settle()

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

    def file_faults(self) -> list[tuple[Rule, int]]:
        """Each with the number of its file. What concerns the whole site is said of the last file only."""
        files, pages = self.document.files, len(self.document.main_rows)
        uniform = {
            field
            for field, tally in self._tallies.items()
            if len(tally) <= 1 + len(self.document.entries) - pages
            and any(value and count >= max(pages, _FEWEST_TO_COMPARE) for value, count in tally.items())
        }
        facts = [FileFacts(file, None, (), self._news[number]) for number, file in enumerate(files)]
        facts[-1] = facts[-1]._replace(site=self.site, uniform=uniform)
        asked = [(rule, rule.in_file) for rule in self.rules if rule.in_file]
        return [(rule, number) for number, known in enumerate(facts) for rule, test in asked if test(known)]

    def counts(self) -> Counter[Rule]:
        if self._counts is None:
            self._counts = Counter(rule for rule, _ in self.file_faults())
            for fault, ids in self.hits():
                self._counts[fault.rule] += len(ids)
        return self._counts

    def total(self, severity: Severity) -> int:
        return sum(count for rule, count in self.counts().items() if rule.severity is severity)

    def _settle(self) -> None:
        self.duplicates.settle(self.document)
        self.alternates.settle()
        self._counts = None

    def _follow(self, change: Change, subject: Subject) -> None:
        for edit in change.edits:
            match edit:
                case Replace(_, old, new, parts) if not parts.isdisjoint(_SUBJECTS[subject]):
                    self._remove(old, subject)
                    self._add(new, subject)
                case Insert(_, entries):
                    self._add(entries, subject)
                case Remove(_, entries):
                    self._remove(entries, subject)

    def _forget(self, subject: Subject) -> None:
        if subject == "loc":
            self.duplicates.clear()
        elif subject == "links":
            self.alternates.clear()
        elif subject == "page":
            self.answers.clear()
        elif subject == "extensions":
            self._news.clear()
        elif subject in self._tallies:
            self._tallies[subject].clear()
        for fault, ids in self._hits.items():
            if fault.subject == subject:
                ids.clear()

    def _add(self, entries: Sequence[Entry], subject: Subject) -> None:
        faults = [fault for fault in self._hits if fault.subject == subject]
        context = self.context
        if subject == "links":
            self.alternates.add(entries)
        elif subject == "page":
            self.answers.add(entries)
        elif subject == "scope":
            self._ask(faults, entries if any(file.address for file in context.files) else [])
        elif subject == "entry":
            self._ask(faults, structure_rules.suspects(entries))
        elif subject == "extensions":
            found = extension_rules.suspects(entries, context)
            self._news.update(one.entry.file for one in found if count_of(one.entry, "news"))
            self._ask(faults, found)
        elif subject == "listing":
            has_index = self.document.frame.kind is Kind.INDEX
            self._ask(faults, [entry for entry in entries if context.files[entry.file].children] if has_index else [])
        else:
            self._add_values(entries, subject, faults)

    def _ask(self, faults: list[Fault], suspects: Collection[Entry | Extensions]) -> None:
        for fault in faults:
            self._hits[fault].update(found.id for found in fault.rule.finders[fault.subject](suspects, self.context))

    def _add_values(self, entries: Sequence[Entry], subject: Field | Literal["gap"], faults: list[Fault]) -> None:
        context = self.context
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
        elif subject == "links":
            self.alternates.remove(entries)
        elif subject == "page":
            self.answers.remove(entries)
        elif subject == "extensions" and self._news.total():
            self._news.subtract(entry.file for entry in entries if count_of(entry, "news"))
        elif subject in self._tallies:
            tally = self._tallies[subject]
            for value, amount in Counter(column(entries, subject)).items():
                tally[value] -= amount
                if not tally[value]:
                    del tally[value]
        for fault, ids in self.hits():
            if fault.subject == subject:
                ids.difference_update(column(entries, "id"))
