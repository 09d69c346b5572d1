"""Turns fixes into Changes."""

from collections.abc import Callable, Sequence

from editor.base.progress import Progress, batches, no_progress
from editor.checks.checker import Checker
from editor.checks.rules.extensions.language_sets import relink, renames_in
from editor.checks.rules.rule import Context, Fix, Rule
from editor.model.change import Change, Reframe
from editor.model.edits import after, replace_frame, replace_or_remove
from editor.model.entry import Entry
from editor.model.severity import Severity
from editor.model.values.dates import DateOrder
from editor.model.values.mojibake import is_garbled

_ROUNDS = 5  # a fix can uncover a problem: two URLs may prove equal once both are encoded


def fix_change(
    checker: Checker, rule: Rule, fix: Fix, rows: Sequence[int] | None = None, progress: Progress = no_progress
) -> Change:
    """The Change that one fix makes to `rows`. Without `rows`, it covers every row and file that the rule flags."""
    if rows is None:
        return _change(checker, rule, fix, checker.rows_with(rule), _files_with(checker, rule), progress)
    return _change(checker, rule, fix, rows, (), progress)


def file_fix_change(checker: Checker, rule: Rule, fix: Fix, file: int) -> Change:
    """The Change that one fix makes to the frame of one file."""
    return _change(checker, rule, fix, (), [file], no_progress)


def safely_fixable(checker: Checker, rule: Rule) -> int:
    """How many of a rule's problems its safe fixes mend."""
    change = sum((_unseen_change(checker, rule, fix, no_progress) for fix in rule.fixes if fix.safe), Change())
    reframed = {edit.file for edit in change.edits if isinstance(edit, Reframe)}
    mended = change.touched_ids()
    in_entries = sum(len(ids & mended) for fault, ids in checker.hits() if fault.rule is rule)
    return in_entries + len(reframed.intersection(_files_with(checker, rule)))


def fixes_for(entry: Entry, rule: Rule, context: Context) -> list[tuple[Fix, Entry | None]]:
    """The fixes that would change this entry, each with its result. If any are safe, only those are returned."""
    results = [(fix, fix.mend(entry, context)) for fix in rule.fixes if fix.mend and _may_touch(rule, entry)]
    helpful = [(fix, result) for fix, result in results if result != entry]
    return [(fix, result) for fix, result in helpful if fix.safe] or helpful


def fix_safely(checker: Checker, progress: Progress = no_progress) -> Change:
    """The Change that all the safe fixes would make."""
    if not any(fix.safe for rule in checker.counts() for fix in rule.fixes):
        return Change()
    trial = checker.trial()
    return _apply_fixes(trial, trial.apply, lambda _, fix: fix.safe, progress)


def fix_in_place(
    checker: Checker, apply: Callable[[Change], object], *, unsafe: bool, order: DateOrder | None
) -> Change:
    """Applies fixes for a script, one by one through `apply`, which must pass each Change on to the checker.

    Safe fixes come first. `unsafe` adds, for each error and warning, the first fix that helps and needs no person.
    """

    def needs_no_person(rule: Rule, fix: Fix) -> bool:
        is_a_guess = fix.by_hand or fix.assumes not in (None, order)
        return fix.safe or (not is_a_guess and rule.severity > Severity.NOTE)

    safe = _apply_fixes(checker, apply, lambda _, fix: fix.safe, no_progress)
    if not unsafe:
        return safe
    return safe + _apply_fixes(checker, apply, needs_no_person, no_progress)


def _apply_fixes(
    checker: Checker, apply: Callable[[Change], object], is_wanted: Callable[[Rule, Fix], bool], progress: Progress
) -> Change:
    wanted = [(rule, fix) for rule in checker.rules for fix in rule.fixes if is_wanted(rule, fix)]
    total = Change()
    for _ in range(_ROUNDS):
        before = total
        for rule, fix in wanted:
            if rule in checker.counts() and (change := _unseen_change(checker, rule, fix, progress)):
                apply(change)
                total += change
        if total is before:
            break
    return total


def _unseen_change(checker: Checker, rule: Rule, fix: Fix, progress: Progress) -> Change:
    """The Change that a fix makes to the rows and files where it needs no person to review it."""
    document, context = checker.document, checker.context
    rows, files = checker.rows_with(rule), _files_with(checker, rule)
    if fix.needs_a_person:
        rows = [row for row in rows if not fix.needs_a_person(document.entries[row], context)]
    if fix.frame_needs_a_person:
        files = [file for file in files if not fix.frame_needs_a_person(document.files[file].frame)]
    return _change(checker, rule, fix, rows, files, progress)


def _change(
    checker: Checker, rule: Rule, fix: Fix, rows: Sequence[int], files: Sequence[int], progress: Progress
) -> Change:
    document, context = checker.document, checker.context
    rows = [row for row in rows if _may_touch(rule, document.entries[row])]
    change = Change()
    if fix.reframe:
        for file in files:
            change += replace_frame(document, file, fix.reframe(document.files[file].frame))
    if fix.together:
        change += fix.together(rows, context)
    if fix.mend:
        results = [fix.mend(entry, context) for batch in batches(rows, progress) for entry in document.at(batch)]
        change += replace_or_remove(after(document, change) if change else document, rows, results)
    return change + links_following(checker, change)


def _files_with(checker: Checker, rule: Rule) -> list[int]:
    return [file for faulty, file in checker.file_faults() if faulty is rule]


def _may_touch(rule: Rule, entry: Entry) -> bool:
    return not is_garbled(entry.loc) or rule.reads_garbled_urls or not rule.is_about_the_url


def links_following(checker: Checker, change: Change) -> Change:
    """The Change that points language links at the URLs that `change` mends, since those are still the same pages."""
    renames = {old: new for old, new in renames_in(change).items() if new} if checker.links else {}
    return relink(after(checker.document, change), checker.links.linking_to(renames), renames) if renames else Change()
