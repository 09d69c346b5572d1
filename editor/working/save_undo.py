"""Taking a save back: the files get their old bytes again, and the edits stay in the working copy."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Self

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.files.disk import read_bytes, stamp_of
from editor.files.guarded_write import Purpose, write_files
from editor.working.save_plan import Saved, SavePlan
from editor.working.working_copy import WorkingCopy

LARGEST_SAVE = 64 * 2**20  # bytes of replaced files, which are held in memory meanwhile


class SaveUndo:
    """What the files that a save replaces held, and what the working copy knew of them."""

    def __init__(self, working: WorkingCopy, paths: Iterable[Path]) -> None:
        self._working = working
        self._sources, self._baseline, self._as_saved = working.sources, working.baseline, working.as_saved
        self._changed_by_others = {source.path for source in working.sources if source.changed_on_disk}
        self._contents = {path: read_bytes(path) for path in paths}

    @classmethod
    def before(cls, plan: SavePlan, working: WorkingCopy) -> Self | None:
        """Captures the state before a save. None if the save makes new files, or replaces too many bytes."""
        stamps = {path: stamp_of(path) for path in plan.may_replace}
        sizes = [stamp[1] for stamp in stamps.values() if stamp]
        if not plan.is_in_place or not sizes or len(sizes) < len(stamps) or sum(sizes) > LARGEST_SAVE:
            return None
        return cls(working, stamps)

    def write(self, saved: Saved) -> None:
        """Writes the old bytes back. It changes nothing in memory, so it may run on any thread."""
        written = set(saved.written)
        for source in saved.sources:
            if source.path in written and source.changed_on_disk:
                raise SitemapError(tr("Another program has changed “{name}” since it was saved.", name=source.name))
        write_files({path: [self._contents[path]] for path in saved.written}, purpose=Purpose.COPY)

    def restore(self, saved: Saved) -> None:
        """Resets the working copy after `write`. Another program's version keeps its old stamp, so it stays guarded."""
        ours = set(saved.written) - self._changed_by_others
        self._working.sources = [
            replace(source, stamp=stamp_of(source.path)) if source.path and source.path in ours else source
            for source in self._sources
        ]
        self._working.baseline, self._working.as_saved = self._baseline, self._as_saved
