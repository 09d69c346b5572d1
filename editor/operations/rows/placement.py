"""Operations that add rows, move them to another file, or put them in another order."""

from editor.base.translation import tr, trn
from editor.base.words import quoted
from editor.model.change import Change
from editor.model.edits import insert_entries, new_entries
from editor.model.markup import as_value
from editor.model.protocol import FIELDS, Field
from editor.model.values.page_key import page_key
from editor.operations.operation import Operation, Outcome, Run
from editor.operations.rows.edits import move_rows_to, reorder
from editor.operations.values.fields import FIELD_NOUNS
from editor.query.row_order import sorted_rows


class AddRows(Operation, tag="add"):
    """Adds the pages that aren't listed yet, below the URL `after`, or else at the end."""

    pages: list[dict[Field, str | float]]
    after: str = ""

    @property
    def title(self) -> str:
        return trn("Add {count} URL", "Add {count} URLs", len(self.pages))

    def plan(self, run: Run) -> Outcome:
        document, keys = run.document, run.working.urls.keys
        listed = set(filter(None, keys))
        pages = ([as_value(str(page.get(field, ""))) for field in FIELDS] for page in self.pages)
        new = [values for values in pages if page_key(values[0]) not in listed]
        below = keys.index(page_key(self.after)) + 1 if page_key(self.after) in listed else None
        row, file = document.place_for(below, document.kind)
        return Outcome(insert_entries(row, new_entries(document.files[file].frame, new, file)))


class MoveToFile(Operation, tag="move-to-file"):
    """Moves rows to the end of another of the open files."""

    file: str

    @property
    def title(self) -> str:
        return tr("Move to {file}", file=self.file)

    def plan(self, run: Run) -> Outcome:
        document = run.document
        target = next((number for number, file in document.present_files.items() if file.name == self.file), None)
        if target is None:
            return Outcome(Change(), [tr("No file {file} is open.", file=quoted(self.file))])
        frame = document.files[target].frame
        rows = [
            row
            for row in run.rows
            if (entry := document.entries[row]).file != target and document.frame_of(entry).kind is frame.kind
        ]
        return Outcome(move_rows_to(document, rows, document.rows_of(target).stop, target))


class Reorder(Operation, tag="reorder"):
    """Sorts the rows within each file by one field."""

    field: Field
    descending: bool = False

    @property
    def title(self) -> str:
        return tr("Reorder by {field}", field=FIELD_NOUNS[self.field])

    def plan(self, run: Run) -> Outcome:
        order = sorted_rows(run.working, run.rows, self.field, descending=self.descending)
        order.sort(key=lambda row: run.document.entries[row].file)  # each file keeps its rows
        return Outcome(reorder(run.document, dict(zip(run.rows, order, strict=True))))
