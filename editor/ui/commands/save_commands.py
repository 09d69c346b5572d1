"""Save, and the questions that guard the files on disk and the unsaved work."""

from collections.abc import Callable, Sequence
from pathlib import Path

from editor.base.words import counted, shortened
from editor.files import originals
from editor.files.atomic_write import write_new
from editor.files.disk import read_bytes
from editor.formats import writer
from editor.ui.commands.context import CommandContext
from editor.ui.widgets import messages
from editor.working import save_plan

Then = Callable[[], object]
_SAVE, _SAVE_AS, _DISCARD, _OVERWRITE = "&Save", "Save &As…", "Do&n't Save", "&Overwrite"


def may_overwrite(context: CommandContext, paths: Sequence[Path]) -> bool:
    """For files that are written beside the one that the user named."""
    if not (taken := [path for path in paths if path.exists()]):
        return True
    question = f"Overwrite {counted(len(taken), 'file')} in {taken[0].parent}?"
    names = shortened(", ".join(path.name for path in taken), 400)
    return messages.ask(context.window, question, names, [_OVERWRITE, messages.CANCEL], is_risky=True) == _OVERWRITE


class SaveCommands:
    def __init__(self, context: CommandContext) -> None:
        self._context, self._session = context, context.session

    def after_asking(self, then: Then) -> None:
        """Goes on once nothing unsaved stands in the way."""
        self._context.table.finish_editing()
        if not self._session.is_modified:
            then()
            return
        question = f"Save the changes to “{self._session.source.name}”?"
        answer = messages.ask(
            self._context.window, question, "They are lost if you don't.", [_SAVE, _DISCARD, messages.CANCEL]
        )
        if answer == _SAVE:
            self.save(then)
        elif answer == _DISCARD:
            then()

    def save(self, then: Then = lambda: None) -> None:
        if path := self._session.source.save_path:
            self._write(path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = lambda: None) -> None:
        source = self._session.source
        suggested = source.save_path or source.suggested_path(".xml.gz" if source.web_name.endswith(".gz") else ".xml")
        if not source.save_path and suggested == source.path:
            suggested = source.suggested_path("-edited.xml")
        path = messages.file_to_write(self._context.window, "Save As", suggested, "XML sitemaps (*.xml *.xml.gz)")
        if path and writer.format_of(path) not in ("xml", None):
            messages.refuse(
                self._context.window, "Save writes XML sitemaps.", "For a table or a list, use File ▸ Export."
            )
        elif path:
            self._write(path, then, is_confirmed=True)

    def _write(self, first: Path, then: Then, *, is_confirmed: bool = False) -> None:
        context, session = self._context, self._session
        sources, edited = session.sources, session.edited_files()
        edited = sorted({0, *edited}) if is_confirmed and first == sources[0].path else edited
        paths = save_plan.places(session.document, sources, first)
        # An index is written whenever one of its sitemaps is.
        at_risk = [
            source for file, source in enumerate(sources) if file in edited or (edited and source.kind == "index")
        ]
        theirs = [source.name for source in at_risk if source.path in paths[is_confirmed:] and source.changed_on_disk]
        if theirs:
            question = f"“{shortened(', '.join(theirs), 200)}” was changed by another program since you opened it."
            answer = messages.ask(
                context.window, question, "Overwriting it loses those changes.", [_SAVE_AS, _OVERWRITE, messages.CANCEL]
            )
            if answer == _SAVE_AS:
                self.save_as(then)
            if answer != _OVERWRITE:
                return
        # Beside a copy of the index, even the sitemaps that are open are files that the user didn't name.
        is_copy = first != sources[0].path
        if not may_overwrite(
            context,
            [
                path
                for file, path in enumerate(paths)
                if file and is_copy and (file in edited or path != sources[file].path)
            ],
        ):
            return

        def done(saved: save_plan.Saved) -> None:
            context.chosen_encoding = None
            context.settings.add_recent(first)
            context.settings.set_site_of(first, session.checker.chosen_site)
            context.settings.set_address_of(first, session.address)
            session.push(save_plan.INDEX_DATES, saved.index_dates)
            session.document.files[0].name = first.name
            session.mark_saved(saved.sources)
            kept = any(sources[file].is_damaged_on_disk and sources[file].path == paths[file] for file in edited)
            notes = ["The file as it was before repair is kept: File ▸ Get Back the Original."] * kept + saved.notes
            if len(sources) > 1 and saved.written:
                names = shortened(", ".join(path.name for path in saved.written), 160)
                notes.insert(0, f"Written in {first.parent}: {names}.")
            if notes:
                context.tell(" ".join(["Saved.", *notes]))
            then()

        context.run(
            f"Saving {first.name}",
            lambda progress: save_plan.save(session.document, sources, paths, edited, progress),
            done,
        )

    def give_back_original(self) -> None:
        """Of the current row's file, if one is kept; or else of the first file that has one."""
        context, session = self._context, self._session
        row = context.table.current_row
        preferred = [] if row is None else [session.sources[session.document.entries[row].file]]
        for source in (*preferred, *session.sources):
            if kept := originals.latest(source.path):
                self._save_copy(kept, f"original-{source.name}")
                return

    def _save_copy(self, kept: Path, name: str) -> None:
        context = self._context
        if path := messages.file_to_write(context.window, "Save the Original As", Path.home() / name, "All files (*)"):
            said = f"The file as it was before repair is in {path}."
            context.run(
                f"Saving {path.name}", lambda _: write_new({path: [read_bytes(kept)]}), lambda _: context.tell(said)
            )
