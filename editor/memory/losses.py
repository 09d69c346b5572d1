"""Whether files on the disk lack the kept edits, found without opening them in a window."""

from collections.abc import Sequence
from pathlib import Path

from editor.base.errors import SitemapError
from editor.base.progress import Progress, no_progress
from editor.files.file_opener import open_together
from editor.formats.common.read_result import ReadOptions
from editor.memory.history import Loss
from editor.memory.review import Review
from editor.memory.snapshot import Snapshot
from editor.memory.store import SitemapMemory, digests_of


def loss_in(
    paths: Sequence[Path], memory: SitemapMemory, encoding: str | None = None, progress: Progress = no_progress
) -> Loss | None:
    """None if no edits are kept, or if the files can't be read, have no pages, or are another sitemap's by now."""
    try:
        if not paths or not (kept := memory.edits()):
            return None
        files, history = open_together(paths, ReadOptions(encoding), progress), memory.history()
        snapshot = Snapshot(files.document, files.sources, is_saved=False)
        if not any(map(snapshot.place.likeness_to, history.places)):
            return None
        known = history.version_with(digests_of(snapshot.contents()))
        gone = Review(files.document, kept, kept, progress=progress).gone
    except SitemapError:
        return None
    return Loss.of(len(gone), snapshot.time, known, history.versions)
