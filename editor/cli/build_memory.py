"""What `edit --reapply` and `edit --keep` do with the memory that the window shares."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from editor.base.errors import SitemapError
from editor.cli.flags import Location
from editor.cli.notes import say
from editor.cli.results import STANDARD_OUTPUT
from editor.files.file_opener import open_file
from editor.files.file_source import FileSource
from editor.formats.common.read_result import ReadOptions
from editor.formats.writer import Format
from editor.memory.edit_record import DoneEdit
from editor.memory.session import Session
from editor.memory.snapshot import Snapshot
from editor.operations.recipes.edit_list import report_of
from editor.operations.recipes.put_back import PutBack
from editor.working.working_copy import WorkingCopy


class BuildMemory:
    """The memory of a command's input. Nothing is stored until `keep`."""

    def __init__(self, working: WorkingCopy, options: ReadOptions, *, will_keep: bool) -> None:
        self._working, self._options, self._warnings = working, options, list[str]()
        opened = Snapshot.of(working, is_saved=False)
        if will_keep:
            opened = replace(opened, read_early=opened.contents())  # since OUT may be IN
        self._session = Session(opened, self._warn, options.site)

    def reapply(self, location: Location) -> DoneEdit:
        working = self._working
        self._session.find()
        if not (kept := self._session.kept()).switched_on():
            state = "All its kept edits are switched off." if kept else "No edits are kept for this sitemap."
            raise SitemapError(" ".join([f"{location}:", *self._warnings, state, "Save in the window, or use --keep."]))
        put_back = PutBack(working.document.copy(), kept, self._options.site)
        for line in report_of(put_back, working.site):
            say(line)
        working.apply(put_back.change)
        return DoneEdit(put_back.change, is_the_users=False, settlement=put_back.settlement)

    def keep(self, history: Sequence[DoneEdit], output: str, written_as: Format) -> None:
        try:
            saved = self._snapshot_of(output, written_as)
            lost = self._session.remember_a_save(saved, history, self._working.document)
            self._session.note(saved)
        except SitemapError as refusal:
            raise SitemapError(
                f"{output} was written, but not all of its edits and versions could be kept. {refusal}"
            ) from refusal
        say(f"The edits are kept, except for {' and '.join(lost)}." if lost else "The edits are kept.")

    def _snapshot_of(self, output: str, written_as: Format) -> Snapshot:
        """What was written, if that is a sitemap on the disk. Otherwise the edited document as XML."""
        saved = Snapshot.of(self._working, is_saved=True)
        if output != STANDARD_OUTPUT and written_as in ("xml", "txt") and Path(output).is_file():
            written = open_file(Path(output), ReadOptions(site=self._options.site))
            return replace(saved, document=written.document, sources=written.sources)
        document = self._working.document
        return replace(saved, document=document, sources=[FileSource() for _ in document.files])

    def _warn(self, warning: str) -> None:
        self._warnings.append(warning)
        say(warning)
