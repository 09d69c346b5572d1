"""What each edited entry was when the document was last saved."""

from itertools import repeat

from editor.base.loops import run_through
from editor.base.progress import Progress, batches, no_progress
from editor.model.change import Change, Insert, Reframe, Replace
from editor.model.entry import Entry, column
from editor.model.protocol import Field


class Baseline:
    """Remembers the saved version of each entry that has been edited, for the marks in changed cells."""

    def __init__(self) -> None:
        self._saved: dict[int, Entry | None] = {}  # None for an entry that is new

    def copy(self) -> "Baseline":
        copy = Baseline()
        copy._saved = self._saved.copy()
        return copy

    def follow(self, change: Change, progress: Progress = no_progress) -> None:
        for edit in change.edits:
            if not isinstance(edit, Reframe):
                for batch in batches(edit.old if isinstance(edit, Replace) else edit.entries, progress):
                    saved = repeat(None) if isinstance(edit, Insert) else batch
                    run_through(map(self._saved.setdefault, column(batch, "id"), saved))

    def saved(self, entry: Entry) -> Entry | None:
        return self._saved.get(entry.id, entry)

    def is_changed(self, entry: Entry) -> bool:
        saved = self.saved(entry)
        return saved is not entry and (
            saved is None or (saved.values, saved.extensions) != (entry.values, entry.extensions)
        )

    def is_changed_in(self, entry: Entry, field: Field) -> bool:
        saved = self.saved(entry)
        return (saved.value(field) if saved else None) != entry.value(field)
