"""What each edited entry was when the document was last saved."""

from editor.base.progress import Progress, batches, no_progress
from editor.model.change import Change, FileEdit, Insert, Replace
from editor.model.entry import Entry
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
            if not isinstance(edit, FileEdit):
                for batch in batches(edit.old if isinstance(edit, Replace) else edit.entries, progress):
                    for entry in batch:
                        self._saved.setdefault(entry.id, None if isinstance(edit, Insert) else entry)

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
