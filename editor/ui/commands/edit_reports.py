"""Saying what each edit did, with Undo."""

from collections import Counter
from typing import NamedTuple, Self

from PySide6.QtCore import QObject

from editor.base.translation import tr, trn
from editor.checks.rule_list import RULES_BY_NAME
from editor.checks.rules.rule import Rule
from editor.model.change import Change, Insert, Remove, Replace
from editor.model.entry import column
from editor.model.protocol import Field
from editor.model.severity import Severity
from editor.operations.file.fixes import ApplyFix, FixSafely
from editor.operations.rows.placement import MoveToFile
from editor.operations.rows.removal import MergeDuplicates
from editor.operations.values.fields import Set
from editor.operations.values.priority import Adjust
from editor.ui.commands.context import CommandContext
from editor.ui.state.planned_edit import PlannedEdit


class EditReports(QObject):
    """Tells the user the result of each edit, unless the edit's `report` is empty."""

    def __init__(self, context: CommandContext) -> None:
        super().__init__(context.window)
        self._context, self._state = context, context.state
        self._problems_before: Counter[Rule] = Counter()
        self._state.about_to_change.connect(self._count_problems)
        self._state.finished.connect(self._report)

    def _count_problems(self) -> None:
        self._problems_before = self._state.problem_counts

    def _problems_fixed(self) -> Counter[Rule]:
        return self._problems_before - self._state.problem_counts

    def _report(self, edit: PlannedEdit) -> None:
        text = self._in_words(edit) if edit.report is None else edit.report
        if text:
            self._context.tell(text, self._state.undo if edit.change else None)

    def _in_words(self, edit: PlannedEdit) -> str:
        operation = edit.steps[0].operation if len(edit.steps) == 1 else None
        if isinstance(operation, FixSafely):
            return self._of_safe_fixes(edit.change)
        if not edit.change:
            return tr("Nothing needed to change.")
        tally = Tally.of(edit.change)
        match operation:
            case MergeDuplicates() | ApplyFix(rule="url-duplicate" | "url-slash-twin") if tally.deleted:
                return trn("{count} duplicate removed.", "{count} duplicates removed.", tally.deleted)
            case ApplyFix(rule=name) if fixed := self._problems_fixed()[RULES_BY_NAME[name]]:
                said = trn("{count} problem fixed.", "{count} problems fixed.", fixed)
                return " ".join([said, *tally._replace(changed=0).sentences()])
            case Adjust() if str(operation.by).startswith("-"):
                return trn("Priority lowered for {count} URL.", "Priority lowered for {count} URLs.", tally.changed)
            case Adjust():
                return trn("Priority raised for {count} URL.", "Priority raised for {count} URLs.", tally.changed)
            case Set() if operation.value and edit.rows_meant > tally.changed:
                already = trn("{count} had it already.", "{count} had it already.", edit.rows_meant - tally.changed)
                return " ".join(filter(None, [_of_one_field(edit.change, edit.rows_meant), already]))
            case MoveToFile(file=name):
                return trn("{count} URL moved to {file}.", "{count} URLs moved to {file}.", tally.moved, file=name)
        said = (
            _of_one_field(edit.change, tally.changed)
            or " ".join(tally.sentences())
            or tr("The file's markup was changed.")
        )
        document = self._state.working.document
        files = {part.entries[0].file for part in edit.change.edits if isinstance(part, Insert)}
        if tally.added and len(files) == 1 and len(document.files) > 1:
            return " ".join([said, tr("The new ones are in {file}.", file=document.files[files.pop()].name)])
        return said

    def _of_safe_fixes(self, change: Change) -> str:
        fixed = self._problems_fixed().total()
        said = [
            trn("{count} problem fixed.", "{count} problems fixed.", fixed) if change else tr("No safe fix applies.")
        ]
        if (duplicates := Tally.of(change).deleted) == fixed > 0:
            said = [trn("{count} duplicate removed.", "{count} duplicates removed.", duplicates)]
        elif duplicates:
            said.append(trn("That removed {count} duplicate.", "That removed {count} duplicates.", duplicates))
        if left := self._state.problem_total(Severity.ERROR, Severity.WARNING):
            said.append(
                trn("{count} problem is left for your review.", "{count} problems are left for your review.", left)
            )
        return " ".join(said)


class Tally(NamedTuple):
    """How many entries a Change adds, deletes, moves and changes."""

    added: int
    deleted: int
    moved: int
    changed: int

    @classmethod
    def of(cls, change: Change) -> Self:
        if len(change.edits) == 1 and isinstance(only := change.edits[0], Replace):
            return cls(0, 0, 0, len(only.rows))
        inserted, removed, changed = set[int](), set[int](), set[int]()
        for edit in change.edits:
            if isinstance(edit, Insert):
                inserted.update(column(edit.entries, "id"))
            elif isinstance(edit, Remove):
                removed.update(column(edit.entries, "id"))
            elif isinstance(edit, Replace) and edit.parts != {"gap"}:  # a moved comment doesn't change an entry
                changed.update(column(edit.new, "id"))
        return cls(
            added=len(inserted - removed),
            deleted=len(removed - inserted),
            moved=len(inserted & removed),
            changed=len(changed - inserted - removed),
        )

    def sentences(self) -> list[str]:
        said = (
            trn("{count} URL added.", "{count} URLs added.", self.added),
            trn("{count} URL deleted.", "{count} URLs deleted.", self.deleted),
            trn("{count} URL moved.", "{count} URLs moved.", self.moved),
            trn("{count} URL changed.", "{count} URLs changed.", self.changed),
        )
        return [sentence for sentence, count in zip(said, self, strict=True) if count]


def _of_one_field(change: Change, count: int) -> str | None:
    edit = change.edits[0]
    if len(change.edits) > 1 or not isinstance(edit, Replace):
        return None
    texts: dict[Field, tuple[str, str]] = {
        "priority": (
            trn("Priority set for {count} URL.", "Priority set for {count} URLs.", count),
            trn("Priority cleared for {count} URL.", "Priority cleared for {count} URLs.", count),
        ),
        "changefreq": (
            trn("Frequency set for {count} URL.", "Frequency set for {count} URLs.", count),
            trn("Frequency cleared for {count} URL.", "Frequency cleared for {count} URLs.", count),
        ),
        "lastmod": (
            trn("Date set for {count} URL.", "Date set for {count} URLs.", count),
            trn("Date cleared for {count} URL.", "Date cleared for {count} URLs.", count),
        ),
    }
    for field, (was_set, was_cleared) in texts.items():
        if edit.parts - {"layout"} == {field}:
            return was_set if any(column(edit.new, field)) else was_cleared
    return None
