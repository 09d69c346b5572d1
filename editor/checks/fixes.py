"""Turns fixes into Changes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from editor.base.progress import Progress, batches, no_progress
from editor.checks.checker import Checker
from editor.checks.language_sets import relink, renames_in
from editor.checks.rule import Context, Fix, Rule
from editor.checks.rules.live_rules import LEADING_ELSEWHERE
from editor.checks.rules.url_rules import DUPLICATE
from editor.model.change import Change
from editor.model.dates import DateOrder, needs_order
from editor.model.edits import after, replace_frame, replace_or_remove
from editor.model.entry import Entry
from editor.model.page_facts import TEMPORARY
from editor.model.severity import Severity

_ROUNDS = 5  # a fix can uncover a problem: two URLs may prove equal once both are encoded


def fix_change(
    checker: Checker, rule: Rule, fix: Fix, rows: Sequence[int] | None = None, progress: Progress = no_progress
) -> Change:
    """One fix for the given rows, or else for all of the rule's problems, those of the file included."""
    document = checker.document
    change = Change()
    for faulty, file in checker.file_faults() if rows is None else ():
        if faulty is rule and fix.reframe:
            change += replace_frame(document, file, fix.reframe(document.files[file].frame))
    rows = checker.rows_with(rule) if rows is None else rows
    if fix.together:
        return fix.together(document, checker.alternates, rows)
    if fix.mend:
        context = fixing_context(checker, rule, rows)
        results = [fix.mend(entry, context) for batch in batches(rows, progress) for entry in document.at(batch)]
        change += replace_or_remove(after(document, change) if change else document, rows, results)
    # A respelt URL is still the same page, so the links to it follow.
    renames = {old: new for old, new in renames_in(change).items() if new} if checker.alternates and fix.safe else {}
    return (
        change + relink(after(document, change), checker.alternates.linking_to(renames), renames) if renames else change
    )


def fixing_context(checker: Checker, rule: Rule, rows: Sequence[int] = ()) -> Context:
    if rule in LEADING_ELSEWHERE:
        return replace(checker.context, spare_copies=_leading_to_a_listed_page(checker, rows))
    return replace(checker.context, spare_copies=_spare_copies(checker)) if rule is DUPLICATE else checker.context


def fixes_for(entry: Entry, rule: Rule, context: Context) -> list[tuple[Fix, Entry | None]]:
    """The fixes that would change this entry, each with its result. A safe one makes the others needless."""
    results = [(fix, fix.mend(entry, context)) for fix in rule.fixes if fix.mend]
    helpful = [(fix, result) for fix, result in results if result != entry]
    return [(fix, result) for fix, result in helpful if fix.safe] or helpful


def fix_safely(checker: Checker, progress: Progress = no_progress) -> Change:
    return _fix_all(checker, lambda rule: [fix for fix in rule.fixes if fix.safe], progress)


def fix_unsafely(checker: Checker, order: DateOrder | None) -> Change:
    """The safe fixes, then for each error and warning the first fix that helps. Day or month is never guessed."""

    def fixes(rule: Rule) -> Iterable[Fix]:
        for fix in rule.fixes:
            if fix.safe or (fix.assumes and fix.assumes == order):
                yield fix
            elif not fix.assumes and not fix.by_hand and rule.severity > Severity.NOTE:
                yield _sparing_ambiguous_dates(fix) if rule.name == "date-format" else fix

    safe = fix_safely(checker)
    trial = checker.trial()
    trial.apply(safe)
    return safe + _fix_all(trial, fixes, no_progress)


def _sparing_ambiguous_dates(fix: Fix) -> Fix:
    def mend(entry: Entry, context: Context) -> Entry | None:
        return fix.mend(entry, context) if fix.mend and not needs_order(entry.lastmod or "") else entry

    return replace(fix, mend=mend)


def _fix_all(checker: Checker, fixes_of: Callable[[Rule], Iterable[Fix]], progress: Progress) -> Change:
    if not any(list(fixes_of(rule)) for rule in checker.counts()):
        return Change()
    trial = checker.trial()
    total = Change()
    for _ in range(_ROUNDS):
        before = total
        for rule in trial.rules:
            for fix in fixes_of(rule):
                if rule in trial.counts() and (change := fix_change(trial, rule, fix, None, progress)):
                    trial.apply(change)
                    total += change
        if total is before:
            break
    return total


def _leading_to_a_listed_page(checker: Checker, rows: Sequence[int]) -> set[int]:
    """Rows whose target has a row of its own, or gets one from an earlier of them."""
    taken, spare = set(), set()
    for entry in checker.document.at(rows):
        if (answer := checker.answers.of(entry)) and (target := answer.target):
            if (kind := (target, answer.code in TEMPORARY)) in taken or checker.duplicates.holder_of(
                target
            ) is not None:
                spare.add(entry.id)
            taken.add(kind)
    return spare


def _spare_copies(checker: Checker) -> set[int]:
    document = checker.document
    faulty = checker.ids_with_errors()
    spare = set()
    for group in checker.duplicates.groups:
        seen = set()
        for entry in document.at(sorted(map(document.rows_by_id.__getitem__, group - faulty))):
            content = (entry.values, "".join("".join(entry.extensions).split()))
            if content in seen and "<!--" not in entry.xml.removesuffix(entry.layout.remark):
                spare.add(entry.id)
            seen.add(content)
    return spare
