"""Problems one by one, for the command line and for whoever maintains the generator."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from editor.base.progress import Progress, batches
from editor.base.words import shortened
from editor.checks.checker import Checker
from editor.checks.fixes import fixes_for
from editor.checks.rules.rule import Context, Rule, Subject
from editor.formats.tables.table_writers import csv_bytes
from editor.model.entry import Entry, column
from editor.model.extensions.elements import markups_of
from editor.model.protocol import FIELDS, Field

_OF_THE_URL = ("listing", "scope", "page")


class Problem(NamedTuple):
    """One rule's objection to one row or file."""

    rule: Rule
    file: int
    row: int | None = None  # in the document, from 0; None for the file as a whole
    subject: Subject | None = None

    @property
    def field(self) -> Field | None:
        subject = "loc" if self.subject == "address" else self.subject
        return next((field for field in FIELDS if field == subject), None)

    def value_in(self, entry: Entry, context: Context) -> str:
        """What the rule objects to, as a report shows it."""
        (value,) = self.values_in([entry], context)
        is_markup = not (self.rule.evidence or self.field or self.subject in _OF_THE_URL)
        return shortened(value, 500) if is_markup else value

    def values_in(self, entries: Sequence[Entry], context: Context) -> list[str]:
        """What the rule objects to in each of these entries, in full."""
        if self.rule.evidence:
            return [self.rule.evidence(entry, context) for entry in entries]
        if self.field or self.subject in _OF_THE_URL:
            return [value or "" for value in column(entries, self.field or "loc")]
        if self.subject == "gap":
            return list(column(entries, "gap"))
        return [entry.xml for entry in entries] if self.subject == "entry" else markups_of(entries)


def problems(checker: Checker) -> list[Problem]:
    """Every problem: those of whole files, then those of entries in file order."""
    document = checker.document
    found = [(document.rows_by_id[key], fault) for fault, ids in checker.hits() for key in ids]
    found.sort(key=itemgetter(0))
    of_files = [Problem(rule, file) for rule, file in checker.file_faults()]
    of_entries = [Problem(rule, document.entries[row].file, row, subject) for row, (rule, subject) in found]
    return of_files + of_entries


def problem_csv_chunks(checker: Checker, progress: Progress) -> Iterator[bytes]:
    context = checker.context

    def cells(problem: Problem) -> tuple[str | None, ...]:
        rule = problem.rule
        if problem.row is None:
            return "", rule.name, checker.document.files[problem.file].name, rule.advice, str(rule.severity), rule.title
        entry = checker.document.entries[problem.row]
        suggestion = _suggestion(problem, entry, context)
        return entry.loc, rule.name, problem.value_in(entry, context), suggestion, str(rule.severity), rule.title

    yield csv_bytes([("URL", "rule", "value", "suggested fix", "severity", "problem")])
    for batch in batches(problems(checker), progress):
        yield csv_bytes(map(cells, batch))


def _suggestion(problem: Problem, entry: Entry, context: Context) -> str:
    """The corrected value where that takes no guess; otherwise what to do."""
    fix, result = next(iter(fixes_for(entry, problem.rule, context)), (None, None))
    value = result.value(problem.field) if result and problem.field else None
    is_sure = fix and not fix.assumes and not (fix.needs_a_person and fix.needs_a_person(entry, context))
    return value if value and is_sure else problem.rule.advice
