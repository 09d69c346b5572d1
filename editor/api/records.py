"""What the Python API gives back: plain dictionaries, of which a table can be made. Their keys are a promise."""

from typing import TypedDict

from editor.checks import problem_report
from editor.checks.checker import Checker
from editor.model.document import Document
from editor.model.entry import Entry
from editor.operations.exchange import comparison
from editor.working.working_copy import WorkingCopy


class Page(TypedDict):
    """An entry's values as the file spells them, valid or not. One that is not set is None."""

    loc: str | None
    lastmod: str | None
    changefreq: str | None
    priority: str | None
    file: str


class Repair(TypedDict):
    """Something that was changed to get a file open."""

    file: str
    line: int
    kind: str
    message: str


class Problem(TypedDict):
    """What a rule objects to. A problem of a whole file has no row, URL or value."""

    file: str
    row: int | None
    loc: str | None
    rule: str
    severity: str
    message: str
    value: str | None


class Difference(TypedDict):
    """A page that was added, removed or moved, or one field of a page that has changed."""

    loc: str
    kind: str
    field: str
    old: str | None
    new: str | None


def page_of(entry: Entry, document: Document) -> Page:
    name = document.files[entry.file].name
    return Page(loc=entry.loc, lastmod=entry.lastmod, changefreq=entry.changefreq, priority=entry.priority, file=name)


def repairs_of(working: WorkingCopy) -> list[Repair]:
    return [
        Repair(file=file.name, line=repair.line, kind=repair.kind, message=repair.message)
        for file, source in zip(working.document.files, working.sources, strict=True)
        for repair in source.repairs
    ]


def problems_of(checker: Checker) -> list[Problem]:
    document, context = checker.document, checker.context
    first_rows = [document.rows_of(file).start for file in range(len(document.files))]
    found = []
    for problem in problem_report.problems(checker):
        rule, name = problem.rule, document.files[problem.file].name
        row = loc = value = None
        if problem.row is not None:
            entry = document.entries[problem.row]
            row = problem.row - first_rows[problem.file] + 1
            loc, value = entry.loc, problem.value_in(entry, context)
        severity = str(rule.severity)
        found.append(
            Problem(file=name, row=row, loc=loc, rule=rule.name, severity=severity, message=rule.message, value=value)
        )
    return found


def differences_of(difference: comparison.Difference) -> list[Difference]:
    """A page that has moved may have changed too."""
    loc, kind = difference.loc, difference.kind
    changes = [
        Difference(loc=loc, kind="changed", field=field, old=old, new=new)
        for field, (old, new) in difference.fields.items()
    ]
    if kind == "changed":
        return changes
    old, new = (entry.loc if entry else None for entry in (difference.old, difference.new))
    return [Difference(loc=loc, kind=kind, field="loc", old=old, new=new), *changes]
