"""What each edited entry was when the document was last saved."""

from collections import deque
from itertools import repeat

from editor.model.change import Change, Insert, Remove, Replace
from editor.model.entry import Entry, column
from editor.model.protocol import Field


class Baseline:
    def __init__(self) -> None:
        self._saved: dict[int, Entry | None] = {}  # None for an entry that is new

    def follow(self, change: Change) -> None:
        for edit in change.edits:
            match edit:
                case Replace(_, entries) | Remove(_, entries):
                    deque(map(self._saved.setdefault, column(entries, "id"), entries), maxlen=0)
                case Insert(_, entries):
                    deque(map(self._saved.setdefault, column(entries, "id"), repeat(None)), maxlen=0)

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
