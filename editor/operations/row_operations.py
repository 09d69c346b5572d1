"""Everyday edits as operations, so that a recipe can hold them too."""

from editor.base.errors import SitemapError
from editor.base.words import counted, quoted
from editor.checks.fixes import fix_change, fix_safely
from editor.checks.rule import Fix
from editor.checks.rule_list import RULES_BY_NAME
from editor.model.change import Change
from editor.model.edits import after, insert_entries, new_entries, remove_rows, replace_frame
from editor.model.markup import as_value
from editor.model.protocol import FIELDS, Field
from editor.operations.adoption import restyled
from editor.operations.operation import Operation, Outcome, Run
from editor.operations.reformat_operation import reformat
from editor.operations.row_edits import reorder
from editor.operations.value_operations import FIELD_NOUNS
from editor.query.row_order import sorted_rows


class AddRows(Operation, tag="add"):
    """Adds the pages that aren't listed yet, below the URL `after`, or else at the end."""

    pages: list[dict[Field, str | float]]
    after: str = ""

    @property
    def title(self) -> str:
        return f"Add {counted(len(self.pages), 'URL')}"

    def plan(self, run: Run) -> Outcome:
        listed = run.working.urls.texts
        known = set(listed)
        rows = [
            [as_value(str(page.get(field, ""))) for field in FIELDS]
            for page in self.pages
            if page.get("loc") not in known
        ]
        document = run.document
        row, file = document.place_for(
            listed.index(self.after) + 1 if self.after and self.after in known else None, document.kind
        )
        return Outcome(insert_entries(row, new_entries(document.files[file].frame, rows, file)))


class MoveToFile(Operation, tag="move-to-file"):
    file: str

    @property
    def title(self) -> str:
        return f"Move to {self.file}"

    def plan(self, run: Run) -> Outcome:
        document = run.document
        target = next((number for number, file in enumerate(document.files) if file.name == self.file), None)
        if target is None:
            return Outcome(Change(), [f"No file {quoted(self.file)} is open."])
        frame = document.files[target].frame
        rows = [
            row
            for row in run.rows
            if (entry := document.entries[row]).file != target and document.frame_of(entry).kind is frame.kind
        ]
        change = remove_rows(document, rows, remarks_leave=True)
        emptied = after(document, change)
        frame, moved = restyled(document, document.at(rows), emptied.files[target].frame, target)
        return Outcome(
            change + replace_frame(emptied, target, frame) + insert_entries(emptied.rows_of(target).stop, moved)
        )


class Reorder(Operation, tag="reorder"):
    field: Field
    descending: bool = False

    @property
    def title(self) -> str:
        return f"Reorder by {FIELD_NOUNS[self.field]}"

    def plan(self, run: Run) -> Outcome:
        order = sorted_rows(run.working, run.rows, self.field, descending=self.descending)
        order.sort(key=lambda row: run.document.entries[row].file)  # each file keeps its rows
        return Outcome(reorder(run.document, dict(zip(run.rows, order, strict=True))))


class Reformat(Operation, tag="reformat"):
    @property
    def title(self) -> str:
        return "Reformat"

    def plan(self, run: Run) -> Outcome:
        return Outcome(reformat(run.document, run.progress))


class FixSafely(Operation, tag="fix-safely"):
    @property
    def title(self) -> str:
        return "Apply all safe fixes"

    def plan(self, run: Run) -> Outcome:
        return Outcome(fix_safely(run.working.checker, run.progress))


class ApplyFix(Operation, tag="fix"):
    rule: str
    fix: str

    def __post_init__(self) -> None:
        if self.rule not in RULES_BY_NAME:
            raise SitemapError(f"There is no rule {quoted(self.rule)}.")
        if self.fix not in (names := [fix.name for fix in RULES_BY_NAME[self.rule].fixes]):
            raise SitemapError(
                f"The rule {self.rule} has no fix {quoted(self.fix)}. It has: {', '.join(names) or 'none'}."
            )

    @property
    def title(self) -> str:
        return f"Fix: {RULES_BY_NAME[self.rule].title}"

    @property
    def _fix(self) -> Fix:
        return next(fix for fix in RULES_BY_NAME[self.rule].fixes if fix.name == self.fix)

    def plan(self, run: Run) -> Outcome:
        rule, checker = RULES_BY_NAME[self.rule], run.working.checker
        rows = (
            None if run.rows == run.document.main_rows else sorted(set(checker.rows_with(rule)).intersection(run.rows))
        )
        return Outcome(fix_change(checker, rule, self._fix, rows, run.progress))
