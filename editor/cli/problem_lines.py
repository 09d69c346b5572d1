"""The lines that `check` prints. They are built a column at a time for speed, since a fault may be in every row."""

from collections.abc import Iterator, Sequence
from functools import cache

from editor.base.progress import batches, no_progress
from editor.base.words import all_shortened, printable
from editor.checks.checker import Checker
from editor.checks.problem_report import Problem
from editor.checks.rules.rule import Context, Rule
from editor.files.file_set import FileSet
from editor.model.entry import Entry, column

_AT_ONCE = 1024


def repair_lines(opened: FileSet) -> Iterator[str]:
    for member in opened.members:
        start = printable(f"{member.label}:")
        ending = cache(lambda kind, message: printable(f": repair {kind}: {message}") + "\n")
        for repairs in batches(member.reading.repairs, no_progress, _AT_ONCE):
            yield "".join([f"{start}{repair.line}{ending(repair.kind, repair.message)}" for repair in repairs])


def problem_lines(opened: FileSet, checker: Checker, longest_value: int) -> Iterator[str]:
    """Yields the lines for the problems of whole files, then for the problems of entries in file order."""
    for rule, file in checker.file_faults():
        yield printable(f"{opened.members[file].label}:1{_about(rule)}") + "\n"
    hits = [(Problem(fault.rule, 0, subject=fault.subject), ids) for fault, ids in checker.hits()]
    for file, member in enumerate(opened.members):
        entries = opened.document.at(opened.document.rows_of(file))
        if all(ids.isdisjoint(column(entries, "id")) for _, ids in hits):
            continue
        start, lines = printable(f"{member.label}:"), member.reading.entry_lines()
        for first in range(0, len(entries), _AT_ONCE):
            batch = slice(first, first + _AT_ONCE)
            yield _lines_of(entries[batch], start, lines[batch], hits, checker.context, longest_value)


def _lines_of(
    entries: list[Entry],
    start: str,
    lines: Sequence[int],
    hits: list[tuple[Problem, set[int]]],
    context: Context,
    longest_value: int,
) -> str:
    own_ids = list(column(entries, "id"))
    present = [(problem, ids) for problem, ids in hits if not ids.isdisjoint(own_ids)]
    places = [f"{start}{line}" for line in lines] if present else []
    texts = [""] * (len(entries) * len(present))  # one slot for each entry and kind of problem, in print order
    for number, (problem, ids) in enumerate(present):
        rows = [row for row, entry_id in enumerate(own_ids) if entry_id in ids]
        values = problem.values_in([entries[row] for row in rows], context)
        about = printable(_about(problem.rule))
        for row, value in zip(rows, all_shortened(values, longest_value), strict=True):
            texts[row * len(present) + number] = (
                f"{places[row]}{about} Found “{value}”.\n" if value else f"{places[row]}{about}\n"
            )
    return "".join(texts)


def _about(rule: Rule) -> str:
    return f": {rule.severity} {rule.name}: {rule.message}"
