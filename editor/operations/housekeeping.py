"""Everyday edits as operations, so that a recipe can hold them too."""

from editor.checks.catalogue import RULES_BY_NAME
from editor.checks.fixing import fix_change, fix_safely
from editor.checks.rule import Fix
from editor.model.edits import insert_entries, new_entries
from editor.model.markup import as_value
from editor.model.protocol import FIELDS, Field
from editor.model.words import counted, quoted
from editor.model.work import Refusal
from editor.operations.operation import Operation, Outcome, Run
from editor.operations.reformatting import reformat
from editor.operations.rows import reorder
from editor.operations.sorting import sorted_rows
from editor.operations.values import FIELD_NOUNS


class AddRows(Operation, tag="add"):
    """Adds the pages that aren't listed yet, below the URL `after`, or else at the end."""

    pages: list[dict[Field, str | float]]
    after: str = ""

    @property
    def title(self) -> str:
        return f"Add {counted(len(self.pages), 'URL')}"

    def plan(self, run: Run) -> Outcome:
        listed = run.sheet.urls.texts
        known = set(listed)
        rows = [
            [as_value(str(page.get(field, ""))) for field in FIELDS]
            for page in self.pages
            if page.get("loc") not in known
        ]
        place = listed.index(self.after) + 1 if self.after and self.after in known else len(listed)
        return Outcome(insert_entries(place, new_entries(run.document.frame, rows)))


class Reorder(Operation, tag="reorder"):
    field: Field
    descending: bool = False

    @property
    def title(self) -> str:
        return f"Reorder by {FIELD_NOUNS[self.field]}"

    def plan(self, run: Run) -> Outcome:
        order = sorted_rows(run.document, run.rows, self.field, descending=self.descending)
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
        return Outcome(fix_safely(run.sheet.checker, run.progress))


class ApplyFix(Operation, tag="fix"):
    rule: str
    fix: str

    def __post_init__(self) -> None:
        if self.rule not in RULES_BY_NAME:
            raise Refusal(f"There is no rule {quoted(self.rule)}.")
        if self.fix not in (names := [fix.name for fix in RULES_BY_NAME[self.rule].fixes]):
            raise Refusal(f"The rule {self.rule} has no fix {quoted(self.fix)}. It has: {', '.join(names) or 'none'}.")

    @property
    def title(self) -> str:
        return f"Fix: {RULES_BY_NAME[self.rule].title}"

    @property
    def _fix(self) -> Fix:
        return next(fix for fix in RULES_BY_NAME[self.rule].fixes if fix.name == self.fix)

    def plan(self, run: Run) -> Outcome:
        rule, checker = RULES_BY_NAME[self.rule], run.sheet.checker
        rows = None if run.rows == run.sheet.all_rows else sorted(set(checker.rows_with(rule)).intersection(run.rows))
        return Outcome(fix_change(checker, rule, self._fix, rows, run.progress))
