"""Taking a save back: the files get their old bytes again, and the edits stay in the working copy."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.files.disk import read_bytes, stamp_of
from editor.files.file_source import FileSource
from editor.files.guarded_write import Purpose, write_files
from editor.working.baseline import Baseline
from editor.working.save_plan import Saved, SavePlan

LARGEST_SAVE = 64 * 2**20  # bytes of replaced files, which are held in memory meanwhile


class SaveUndo(NamedTuple):
    """What some open files held before a save."""

    contents: dict[Path, bytes]
    baseline: Baseline

    @classmethod
    def before(cls, plan: SavePlan, baseline: Baseline) -> Self | None:
        """None for a save that makes new files, or that replaces too much."""
        stamps = {path: stamp_of(path) for path in plan.may_replace}
        sizes = [stamp[1] for stamp in stamps.values() if stamp]
        if not plan.is_in_place or not sizes or len(sizes) < len(stamps) or sum(sizes) > LARGEST_SAVE:
            return None
        return cls({path: read_bytes(path) for path in stamps}, baseline)

    def write(self, saved: Saved) -> list[FileSource]:
        """Gives the sources as they are afterwards."""
        contents = {path: [self.contents[path]] for path in saved.written}
        for source in saved.sources:
            if source.path in contents and source.changed_on_disk:
                raise SitemapError(tr("Another program has changed “{name}” since it was saved.", name=source.name))
        write_files(contents, purpose=Purpose.COPY)
        return [
            replace(
                source, stamp=stamp_of(source.path), needs_saving=True, is_damaged_on_disk=source.path in saved.kept
            )
            if source.path and source.path in contents
            else source
            for source in saved.sources
        ]
