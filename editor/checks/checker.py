"""A Document's problems, kept up to date from each Change at a cost that follows the Change's size."""

import copy
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, cast

from editor.base.progress import Progress, batches, no_progress, stage
from editor.checks.lookups.duplicates import Duplicates
from editor.checks.lookups.link_graph import LinkGraph
from editor.checks.lookups.page_states import PageStates
from editor.checks.rule_list import RULES
from editor.checks.rules.rule import Context, FileFacts, Rule, Subject
from editor.checks.subject_checks import EntryCheck, ExtensionCheck, SubjectCheck, TallyCheck, ValueCheck
from editor.files.public_addresses import locate
from editor.model.change import Change, Insert, Reframe, Remove, Replace
from editor.model.document import Document
from editor.model.entry import Entry, Part
from editor.model.pages.sites import guess_site
from editor.model.protocol import FIELDS, Field
from editor.model.severity import Severity
from editor.site.page_store import PageStore
from editor.site.site_failures import OUTAGE, symptom_of

if TYPE_CHECKING:
    from editor.site.page_record import PageRecord

_FEWEST_TO_COMPARE = 3
_CHECKED_AT_ONCE = 1024


class Fault(NamedTuple):
    """A rule, and the part of an entry in which it finds its problem."""

    rule: Rule
    subject: Subject


# For each subject, the kind of SubjectCheck that checks it, and the parts of an entry that it depends on.
_CHECKS: dict[Subject, tuple[type[SubjectCheck], tuple[Part, ...]]] = {
    "loc": (ValueCheck, ("loc",)),
    "lastmod": (TallyCheck, ("lastmod",)),
    "changefreq": (ValueCheck, ("changefreq",)),
    "priority": (TallyCheck, ("priority",)),
    "gap": (ValueCheck, ("gap",)),
    "entry": (EntryCheck, (*FIELDS, "layout")),
    "extensions": (ExtensionCheck, ("loc", "extensions", "layout")),
    "listing": (EntryCheck, ("loc",)),
    "links": (EntryCheck, ("loc", "extensions")),
    "address": (EntryCheck, ("loc", "file")),
    "scope": (EntryCheck, ("loc", "file")),
    "page": (EntryCheck, ("loc", "lastmod")),
}


class Checker:
    """Holds a Document and its problems. A Change goes through it, so that the two never disagree."""

    def __init__(
        self,
        document: Document,
        site: str | None = None,
        ignored: Collection[str] = (),
        progress: Progress = no_progress,
        pages: Iterable["PageRecord"] = (),
        pages_asked: Mapping[str | None, int] | None = None,
    ) -> None:
        """If no `site` is given, it is guessed from the URLs, and guessed again whenever they change."""
        self.document, self.chosen_site, self.ignored = document, site, frozenset(ignored)
        self.site = site or guess_site(document.entries)
        self.rules: list[Rule] = [rule for rule in RULES if rule.name not in ignored]
        self.pages = PageStore(pages)
        self._pages_asked = Counter(pages_asked)
        self._counts: Counter[Rule] | None = None
        self._checks: dict[Subject, SubjectCheck] = {}
        self._start_afresh(_CHECKS, progress)

    @property
    def context(self) -> Context:
        return Context(
            self.document,
            self.site,
            bool(self.chosen_site),
            self.pages,
            self.duplicates,
            self.links,
            self.page_states,
            self.ids_with_errors,
        )

    def trial(self) -> "Checker":
        """A Checker with the same settings for a copy of the Document, to try changes on."""
        return Checker(self.document.copy(), self.chosen_site, self.ignored, no_progress, self.pages, self._pages_asked)

    def learn(self, pages: Collection["PageRecord"]) -> None:
        """Records what live pages have answered, and checks their rows and the rows that link to them again."""
        rows_by_id = self.document.rows_by_id
        asked = [page.url for page in pages]
        own_ids = {entry_id for url in asked for entry_id in self.duplicates.listing(url)}
        linking_ids = self.links.linking_to(asked) if self.links else set()
        own = self.document.at(rows_by_id[entry_id] for entry_id in own_ids)
        linking = self.document.at(rows_by_id[entry_id] for entry_id in linking_ids)
        usual_day = self.pages.usual_day
        self._remove("page", own)
        self._checks["links"].remove(linking)
        self.pages.add(pages)
        self._add("page", own)
        self._checks["links"].add(linking, self.context)
        self._start_afresh(["page"] if self.pages.usual_day != usual_day else [], no_progress)

    def relocate(self, address: str | None) -> None:
        """Gives the Document another public address."""
        locate(self.document, address)
        self._start_afresh(["scope"], no_progress)

    def apply(self, change: Change) -> None:
        """Applies the Change to the Document, and checks what it touched."""
        self.document.apply(change)
        # Past half of the rows, starting again is quicker than taking the old values out.
        afresh = self._outdated_by(change, len(self.document.entries) // 2 + 50)
        for subject in _CHECKS:
            if subject not in afresh:
                self._follow(change, subject)
        self._start_afresh(afresh, no_progress)

    def after(self, change: Change, progress: Progress) -> "Checker":
        """Returns a Checker for a changed copy of the Document, and leaves this Checker as it is.

        The two share whatever the Change doesn't touch, so only one of them may be changed afterwards.
        """
        later = copy.copy(self)
        later.document, later._checks = self.document.copy(), self._checks.copy()
        later.document.apply(change, stage(progress, 0, 0.4))
        later._start_afresh(later._outdated_by(change, 0), stage(progress, 0.4, 1))
        return later

    def faults_of(self, entry: Entry) -> list[Fault]:
        """An entry's faults, the gravest first."""
        faults = [fault for fault, ids in self._hits.items() if entry.id in ids]
        return sorted(faults, key=lambda fault: -fault.rule.severity)

    def faults_if(self, entry: Entry, field: Field, value: str | None) -> list[Rule]:
        """The rules that would flag a cell if it held this value, the gravest first."""

        def would_flag(rule: Rule) -> bool:
            if field in rule.finders and rule.of_blanks == (not value):
                return bool(list(rule.finders[field]([value], context)))
            across = rule.across_rows
            if not value or not across or across.subject != field or not across.if_typed:
                return False
            return bool(across.if_typed(entry, value, context))

        context = self.context
        return sorted(filter(would_flag, self.rules), key=lambda rule: -rule.severity)

    def hits(self) -> Iterator[tuple[Fault, set[int]]]:
        """Each fault that occurs, with the ids of its entries."""
        return ((fault, ids) for fault, ids in self._hits.items() if ids)

    def ids_with(self, test: Callable[[Rule], object]) -> set[int]:
        found: set[int] = set()
        for fault, ids in self.hits():
            if test(fault.rule):
                found |= ids
        return found

    def ids_at_fault(self, test: Callable[[Rule], object]) -> set[int]:
        """Like `ids_with`, but leaves out entries whose only fault is in the gap before them."""
        found: set[int] = set()
        for fault, ids in self.hits():
            if fault.subject != "gap" and test(fault.rule):
                found |= ids
        return found

    def ids_with_errors(self) -> set[int]:
        return self.ids_with(lambda rule: rule.severity is Severity.ERROR)

    def rows_with(self, rule: Rule) -> list[int]:
        rows_by_id = self.document.rows_by_id
        return sorted([rows_by_id[entry_id] for entry_id in self.ids_with(lambda other: other is rule)])

    def file_faults(self) -> list[tuple[Rule, int]]:
        """The rules that whole files break, each with its file's number. Site-wide faults go to the last file."""
        files, news = self.document.present_files, cast(ExtensionCheck, self._checks["extensions"]).news
        facts = {number: FileFacts(file, None, (), news[number]) for number, file in files.items()}
        facts[max(facts)] = facts[max(facts)]._replace(
            site=self.site, uniform=list(filter(self._is_uniform, FIELDS)), site_failures=self._site_failures
        )
        tests = [(rule, rule.in_file) for rule in self.rules if rule.in_file]
        return [(rule, number) for number, file_facts in facts.items() for rule, test in tests if test(file_facts)]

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
        check, pages, entries = self._checks.get(field), self.document.main_rows, self.document.entries
        if not isinstance(check, TallyCheck) or len(pages) < _FEWEST_TO_COMPARE:
            return False
        value, *others = (entries[row].value(field) for row in (pages[0], pages[len(pages) // 2], pages[-1]))
        if not value or others != [value, value]:
            return False
        in_indexes = sum(entry.value(field) == value for entry in entries[: pages.start])
        return check.count_of(value, entries) - in_indexes == len(pages)

    def _outdated_by(self, change: Change, most_entries: int) -> set[Subject]:
        """The subjects that an applied Change touches in over `most_entries` entries. Also updates a guessed site."""
        outdated = {subject for subject, (_, parts) in _CHECKS.items() if change.size_in(*parts) > most_entries}
        if not self.chosen_site and change.touches("loc") and (site := guess_site(self.document.entries)) != self.site:
            self.site = site
            outdated.add("loc")
        if "loc" in outdated:
            outdated.add("links")  # the LinkGraph reads the Duplicates, which are rebuilt along with "loc"
        if any(isinstance(edit, Reframe) for edit in change.edits):
            outdated.add("extensions")
        return outdated

    def _follow(self, change: Change, subject: Subject) -> None:
        _, parts = _CHECKS[subject]
        for edit in change.edits:
            match edit:
                case Replace(_, old, new, touched) if not touched.isdisjoint(parts):
                    self._remove(subject, old)
                    self._add(subject, new)
                case Insert(_, entries):
                    self._add(subject, entries)
                case Remove(_, entries):
                    self._remove(subject, entries)

    def _lookup_of(self, subject: Subject) -> Duplicates | LinkGraph | PageStates | None:
        """The lookup that is updated along with this subject, since both depend on the same parts of an entry."""
        lookups: dict[Subject, Duplicates | LinkGraph | PageStates] = {
            "loc": self.duplicates,
            "links": self.links,
            "page": self.page_states,
        }
        return lookups.get(subject)

    def _add(self, subject: Subject, entries: Sequence[Entry]) -> None:
        if (lookup := self._lookup_of(subject)) is not None:
            lookup.add(entries)
        self._checks[subject].add(entries, self.context)

    def _remove(self, subject: Subject, entries: Sequence[Entry]) -> None:
        if (lookup := self._lookup_of(subject)) is not None:
            lookup.remove(entries)
        self._checks[subject].remove(entries)

    def _start_afresh(self, outdated: Collection[Subject], progress: Progress) -> None:
        """Checks these subjects from scratch, in batches that stay in the processor's cache between checks."""
        if "loc" in outdated:
            self.duplicates = Duplicates()
        if "links" in outdated:
            self.links = LinkGraph(self.duplicates)
        if "page" in outdated:
            self.page_states = PageStates(self.pages, self._pages_asked)
        fresh = {subject: kind(subject, self.rules) for subject, (kind, _) in _CHECKS.items() if subject in outdated}
        self._checks |= fresh
        if fresh:
            for batch in batches(self.document.entries, progress, _CHECKED_AT_ONCE):
                for subject in fresh:
                    self._add(subject, batch)
        self._settle()

    def _settle(self) -> None:
        """Collects the results of the checks and lookups, after a whole Change has reached them."""
        self.duplicates.settle(self.document)
        self.links.settle()
        self._counts = None
        self._hits: dict[Fault, set[int]] = {}
        context = self.context
        across_rows = [(rule, rule.across_rows) for rule in self.rules if rule.across_rows]
        for subject, check in self._checks.items():
            self._hits |= {Fault(rule, subject): ids for rule, ids in check.hits.items()}
            self._hits |= {
                Fault(rule, subject): how.ids(context) for rule, how in across_rows if how.subject == subject
            }
        self._tell_each_rule_once()
        self._set_site_failures_apart()

    def _tell_each_rule_once(self) -> None:
        """A row whose URL breaks a rule is not flagged again for its images and links, which the same fix mends."""
        for (rule, subject), ids in self._hits.items():
            if subject == "extensions" and ids and (by_their_url := self._hits.get(Fault(rule, "loc"))):
                self._hits[Fault(rule, subject)] = ids - by_their_url

    def _set_site_failures_apart(self) -> None:
        """Where most pages fail alike, flags the site once instead of those rows, so that no fix deletes them."""
        failures = self.page_states.failing_alike()
        entries = self.document.entries
        # With only one page listed, only a gateway's error counts as an outage, since a 500 may be that page's own.
        only_verdict = self.pages.verdict_of(entries[0].loc) if len(entries) == 1 else None
        if only_verdict and only_verdict.state == "unknown" and symptom_of(only_verdict) == OUTAGE:
            failures.append((OUTAGE, {entries[0].id}))
        self._site_failures = [symptom for symptom, _ in failures]
        for _, failing in failures:
            self._hits |= {fault: ids - failing for fault, ids in self._hits.items() if fault.rule.needs_pages}
