"""An edit as a command hands it over, to be made one step of the history."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

from editor.base.progress import Progress
from editor.base.translation import trn
from editor.model.change import Change
from editor.operations.operation import Outcome
from editor.operations.recipes.steps import Step
from editor.working.working_copy import WorkingCopy

if TYPE_CHECKING:
    from editor.memory.edit_record import Settlement


class PlannedEdit(NamedTuple):
    """A Change, and the Steps that replay it in a recipe. Without Steps, it can't go in a recipe."""

    change: Change
    steps: Sequence[Step] = ()
    report: str | None = None  # what the user is told. Without one, the Change is put in words; '' says nothing.
    rows_meant: int = 0  # for the report of a bulk edit, some of whose rows may have had the value already
    is_the_users: bool = True  # or else it is not kept for the next build: it puts edits back, or restores a version
    settlement: "Settlement | None" = None  # what putting back has decided

    @classmethod
    def of(cls, outcome: Outcome, steps: Sequence[Step], rows_meant: int) -> Self:
        report = trn("{count} value changed.", "{count} values changed.", len(outcome.cells)) if outcome.cells else None
        return cls(outcome.change, steps, report, rows_meant)


# Works an edit out in the background, while editing is locked.
Planner = Callable[[WorkingCopy, Progress], PlannedEdit]


def planner_of(step: Step) -> Planner:
    return lambda working, progress: PlannedEdit(step.plan(working, progress).change, [step])
