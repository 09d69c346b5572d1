"""Turns fixes into Changes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from editor.base.progress import Progress, batches, no_progress
from editor.checks.checker import Checker
from editor.checks.rules.language_sets import relink, renames_in
from editor.checks.rules.rule import Context, Fix, Rule
from editor.model.change import Change
from editor.model.dates import DateOrder
from editor.model.edits import after, replace_frame, replace_or_remove
from editor.model.entry import Entry
from editor.model.severity import Severity

_ROUNDS = 5  # a fix can uncover a problem: two URLs may prove equal once both are encoded


def fix_change(
    checker: Checker, rule: Rule, fix: Fix, rows: Sequence[int] | None = None, progress: Progress = no_progress
) -> Change:
    """One fix for the given rows, or else for all of the rule's problems, those of the file included."""
    document, context = checker.document, checker.context
    change = Change()
    if rows is None:
        rows = checker.rows_with(rule)
        for faulty, file in checker.file_faults():
            if faulty is rule and fix.reframe:
                change += replace_frame(document, file, fix.reframe(document.files[file].frame))
    if fix.together:
        change += fix.together(rows, context)
    if fix.mend:
        results = [fix.mend(entry, context) for batch in batches(rows, progress) for entry in document.at(batch)]
        change += replace_or_remove(after(document, change) if change else document, rows, results)
    return change + _links_following(checker, change) if fix.safe and checker.links else change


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
                yield _sparing(fix, rule.is_ambiguous) if rule.is_ambiguous else fix

    safe = fix_safely(checker)
    trial = checker.trial()
    trial.apply(safe)
    return safe + _fix_all(trial, fixes, no_progress)


def _sparing(fix: Fix, is_spared: Callable[[Entry], bool]) -> Fix:
    def mend(entry: Entry, context: Context) -> Entry | None:
        return fix.mend(entry, context) if fix.mend and not is_spared(entry) else entry

    return replace(fix, mend=mend)


def _links_following(checker: Checker, change: Change) -> Change:
    """A respelt URL is still the same page, so the language links to it are respelt too."""
    renames = {old: new for old, new in renames_in(change).items() if new}
    return relink(after(checker.document, change), checker.links.linking_to(renames), renames) if renames else Change()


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
