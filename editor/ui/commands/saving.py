"""Save, and the questions that guard the files on disk and the unsaved work."""

from collections.abc import Callable, Sequence
from pathlib import Path

from editor.base.words import counted, shortened
from editor.formats import writing
from editor.formats.saving import write_new
from editor.formats.unpacking import read_bytes
from editor.storage import originals, storing
from editor.ui.dialogs import messages
from editor.ui.workspace import Workspace

Then = Callable[[], object]
_SAVE, _SAVE_AS, _DISCARD, _OVERWRITE = "&Save", "Save &As…", "Do&n't Save", "&Overwrite"


def may_overwrite(space: Workspace, paths: Sequence[Path]) -> bool:
    """For files that are written beside the one that the user named."""
    if not (taken := [path for path in paths if path.exists()]):
        return True
    question = f"Overwrite {counted(len(taken), 'file')} in {taken[0].parent}?"
    names = shortened(", ".join(path.name for path in taken), 400)
    return messages.ask(space.window, question, names, [_OVERWRITE, messages.CANCEL], is_risky=True) == _OVERWRITE


class Saving:
    def __init__(self, space: Workspace) -> None:
        self._space, self._session = space, space.session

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
        if path := self._session.origin.save_path:
            self._write(path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = lambda: None) -> None:
        origin = self._session.origin
        suggested = origin.save_path or origin.suggested_path(".xml.gz" if origin.web_name.endswith(".gz") else ".xml")
        if not origin.save_path and suggested == origin.path:
            suggested = origin.suggested_path("-edited.xml")
        path = messages.file_to_write(self._space.window, "Save As", suggested, "XML sitemaps (*.xml *.xml.gz)")
        if path and writing.format_of(path) not in ("xml", None):
            messages.refuse(
                self._space.window, "Save writes XML sitemaps.", "For a table or a list, use File ▸ Export."
            )
        elif path:
            self._write(path, then, is_confirmed=True)

    def _write(self, first: Path, then: Then, *, is_confirmed: bool = False) -> None:
        space, session = self._space, self._session
        origins, edited = session.origins, session.edited_files()
        edited = sorted({0, *edited}) if is_confirmed and first == origins[0].path else edited
        paths = storing.places(session.document, origins, first)
        # An index is written whenever one of its sitemaps is.
        at_risk = [
            origin for file, origin in enumerate(origins) if file in edited or (edited and origin.kind == "index")
        ]
        theirs = [origin.name for origin in at_risk if origin.path in paths[is_confirmed:] and origin.changed_on_disk]
        if theirs:
            question = f"“{shortened(', '.join(theirs), 200)}” was changed by another program since you opened it."
            answer = messages.ask(
                space.window, question, "Overwriting it loses those changes.", [_SAVE_AS, _OVERWRITE, messages.CANCEL]
            )
            if answer == _SAVE_AS:
                self.save_as(then)
            if answer != _OVERWRITE:
                return
        # Beside a copy of the index, even the sitemaps that are open are files that the user didn't name.
        is_copy = first != origins[0].path
        if not may_overwrite(
            space,
            [
                path
                for file, path in enumerate(paths)
                if file and is_copy and (file in edited or path != origins[file].path)
            ],
        ):
            return

        def done(saved: storing.Saved) -> None:
            space.chosen_encoding = None
            space.settings.add_recent(first)
            space.settings.set_site_of(first, session.checker.chosen_site)
            space.settings.set_address_of(first, session.address)
            session.push(storing.INDEX_DATES, saved.index_dates)
            session.document.files[0].name = first.name
            session.mark_saved(saved.origins)
            kept = any(origins[file].is_damaged_on_disk and origins[file].path == paths[file] for file in edited)
            notes = ["The file as it was before repair is kept: File ▸ Get Back the Original."] * kept + saved.notes
            if len(origins) > 1 and saved.written:
                names = shortened(", ".join(path.name for path in saved.written), 160)
                notes.insert(0, f"Written in {first.parent}: {names}.")
            if notes:
                space.tell(" ".join(["Saved.", *notes]))
            then()

        space.run(
            f"Saving {first.name}",
            lambda progress: storing.save(session.document, origins, paths, edited, progress),
            done,
        )

    def give_back_original(self) -> None:
        """Of the current row's file, if one is kept; or else of the first file that has one."""
        space, session = self._space, self._session
        row = space.table.current_row
        preferred = [] if row is None else [session.origins[session.document.entries[row].file]]
        for origin in (*preferred, *session.origins):
            if kept := originals.latest(origin.path):
                self._save_copy(kept, f"original-{origin.name}")
                return

    def _save_copy(self, kept: Path, name: str) -> None:
        space = self._space
        if path := messages.file_to_write(space.window, "Save the Original As", Path.home() / name, "All files (*)"):
            said = f"The file as it was before repair is in {path}."
            space.run(
                f"Saving {path.name}", lambda _: write_new({path: [read_bytes(kept)]}), lambda _: space.tell(said)
            )
