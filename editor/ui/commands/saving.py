"""Saving, and everything that guards the file on disk and the unsaved work."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QKeySequence

from editor.formats import writing
from editor.formats.saving import is_same_file, protect_code, write_atomically
from editor.formats.unpacking import read_bytes
from editor.model.document import Document
from editor.model.work import Progress
from editor.ui import originals
from editor.ui.actions import Action, Need
from editor.ui.dialogs import messages
from editor.ui.origin import Origin, stamp_of
from editor.ui.workspace import Workspace

Then = Callable[[], object]
_Key = QKeySequence.StandardKey
_SAVE, _SAVE_AS, _DISCARD, _OVERWRITE = "Save", "Save As…", "Don't Save", "Overwrite"


def suggested_path(origin: Origin, ending: str) -> Path:
    """Beside the open file, under its name."""
    path = origin.path or Path.home() / "sitemap"
    return path.with_name((path.name.partition(".")[0] or "sitemap") + ending)


def write_guarded(
    document: Document, path: Path, target: writing.Format, origin: Origin, progress: Progress, *, compressed: bool
) -> bool:
    """Writes any file from the window, and says whether it was the open one."""
    is_own = origin.path is not None and is_same_file(origin.path, path)
    if origin.holds_code and origin.path:
        protect_code(path, [origin.path])
    elif not is_own:
        protect_code(path, [])
    if is_own and origin.is_damaged_on_disk:
        originals.keep(path)
    front_matter = origin.front_matter if is_own and target == "xml" else ""
    write_atomically(
        path, writing.file_chunks(document, target, progress, compressed=compressed, front_matter=front_matter)
    )
    return is_own


class Saving:
    def __init__(self, space: Workspace) -> None:
        self._space, self._session = space, space.session

    def actions(self) -> list[Action]:
        return [
            Action("save", "&Save", self.save, keys=[_Key.Save], icon="content-save-outline"),
            Action("save-as", "Save &As…", self._save_as, keys=[_Key.SaveAs, "Ctrl+Shift+S"]),
            Action("original", "Get Back the Ori&ginal…", self._give_back_original, Need.ORIGINAL),
        ]

    def after_asking(self, then: Then) -> None:
        """Goes on once nothing unsaved stands in the way."""
        self._space.table.finish_editing()
        if not self._session.is_modified:
            then()
            return
        question = f"Save the changes to “{self._session.origin.name}”?"
        answer = messages.ask(
            self._space.window, question, "They are lost if you don't.", [_SAVE, _DISCARD, messages.CANCEL]
        )
        if answer == _SAVE:
            self.save(then)
        elif answer == _DISCARD:
            then()

    def save(self, then: Then = lambda: None) -> None:
        origin = self._session.origin
        path, answer = origin.save_path, _OVERWRITE
        if path and origin.changed_on_disk:
            question = f"“{origin.name}” was changed by another program since you opened it."
            answer = messages.ask(
                self._space.window,
                question,
                "Overwriting it loses those changes.",
                [_SAVE_AS, _OVERWRITE, messages.CANCEL],
            )
        if path is None or answer == _SAVE_AS:
            self._save_as(then)
        elif not self._session.is_modified and stamp_of(path) == origin.stamp:
            then()
        elif answer == _OVERWRITE:
            self._write(path, origin.compressed, then)

    def _save_as(self, then: Then = lambda: None) -> None:
        origin = self._session.origin
        suggested = origin.save_path or suggested_path(origin, ".xml")
        if not origin.save_path and suggested == origin.path:
            suggested = suggested_path(origin, "-edited.xml")
        path = messages.file_to_write(self._space.window, "Save As", suggested, "XML sitemaps (*.xml *.xml.gz)")
        if path and writing.format_of(path) not in ("xml", None):
            messages.refuse(
                self._space.window, "Save writes XML sitemaps.", "For a table or a list, use File ▸ Export."
            )
        elif path:
            self._write(path, writing.is_gzip_name(path), then)

    def _write(self, path: Path, compressed: bool, then: Then) -> None:
        space, origin = self._space, self._session.origin

        def work(progress: Progress) -> Origin:
            is_own = write_guarded(self._session.document, path, "xml", origin, progress, compressed=compressed)
            return Origin(
                path, stamp_of(path), compressed=compressed, front_matter=origin.front_matter if is_own else ""
            )

        def done(saved: Origin) -> None:
            space.settings.add_recent(path)
            space.settings.set_site_of(path, self._session.checker.chosen_site)
            self._session.mark_saved(saved)
            if origin.is_damaged_on_disk and saved.path == origin.path:
                space.tell("Saved. The file as it was before repair is kept: File ▸ Get Back the Original.")
            then()

        space.run(f"Saving {path.name}", work, done)

    def _give_back_original(self) -> None:
        space, origin = self._space, self._session.origin
        kept = originals.latest(origin.path)
        suggested = Path.home() / f"original-{origin.name}"
        if kept and (path := messages.file_to_write(space.window, "Save the Original As", suggested, "All files (*)")):

            def work(_: Progress) -> None:
                protect_code(path, [])
                write_atomically(path, [read_bytes(kept)])

            space.run(
                f"Saving {path.name}", work, lambda _: space.tell(f"The file as it was before repair is in {path}.")
            )
