"""Save, and the questions that guard the files on disk and the unsaved work."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.files import originals
from editor.files.disk import read_bytes
from editor.files.guarded_write import write_files
from editor.formats import writer
from editor.model.severity import Severity
from editor.ui.commands.context import CommandContext
from editor.ui.panels.docks import Docks
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.widgets import messages
from editor.working.save_plan import INDEX_DATES, Saved
from editor.working.save_undo import SaveUndo

Then = Callable[[], object]
_MERGE = tr("&Merge")
_SAVE, _SAVE_AS, _DISCARD, _OVERWRITE = tr("&Save"), tr("Save &As…"), tr("Do&n't Save"), tr("&Overwrite")


def may_overwrite(context: CommandContext, paths: Sequence[Path]) -> bool:
    """Asks before replacing files that are written beside the one that the user named."""
    if not (taken := [path for path in paths if path.exists()]):
        return True
    question = trn(
        "Overwrite {count} file in {parent}?",
        "Overwrite {count} files in {parent}?",
        len(taken),
        parent=taken[0].parent,
    )
    names = shortened(", ".join(path.name for path in taken), 400)
    return messages.ask(context.window, question, names, [_OVERWRITE, messages.CANCEL], is_risky=True) == _OVERWRITE


class SaveCommands:
    """Save, Save As and Get Back the Original."""

    def __init__(self, context: CommandContext, docks: Docks, merge: Then) -> None:
        self._context, self._state, self._docks, self._merge = context, context.state, docks, merge

    def after_asking(self, then: Then) -> None:
        """Offers to save any unsaved work, and calls `then` unless the user cancels."""
        self._docks.entry.finish_editing()
        has_a_mistake = not self._context.views.finish_editing() or self._docks.entry.has_drafts
        if has_a_mistake and not self._gives_up_typed_xml():
            return
        if not self._state.is_modified:
            then()
            return
        question = tr("Save the changes to “{name}”?", name=self._context.working.source.name)
        answer = messages.ask(
            self._context.window, question, tr("They are lost if you don't."), [_SAVE, _DISCARD, messages.CANCEL]
        )
        if answer == _SAVE:
            self.save(then)
        elif answer == _DISCARD:
            then()

    def _gives_up_typed_xml(self) -> bool:
        self._docks.entry.show_a_draft()
        answers = [tr("Discard It"), messages.CANCEL]
        question = tr("The XML that you are typing has a mistake, so it can't be kept.")
        gives_it_up = messages.ask(self._context.window, question, "", answers, is_risky=True) == answers[0]
        if gives_it_up:
            self._context.views.xml.editor.discard()
            self._docks.entry.discard_drafts()
        return gives_it_up

    def save(self, then: Then = lambda: None) -> None:
        if path := self._context.working.source.save_path:
            self._write(path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = lambda: None) -> None:
        source = self._context.working.source
        suggested = source.save_path or source.suggested_path(".xml.gz" if source.web_name.endswith(".gz") else ".xml")
        if not source.save_path and suggested == source.path:
            suggested = source.suggested_path("-edited.xml")
        path = messages.file_to_write(
            self._context.window, tr("Save As"), suggested, tr("XML sitemaps (*.xml *.xml.gz)")
        )
        if path and writer.format_of(path) not in ("xml", None):
            messages.refuse(
                self._context.window,
                tr("Save writes XML sitemaps."),
                tr("For a table, a list or a page, use File ▸ Export."),
            )
        elif path:
            self._write(path, then, is_confirmed=True)

    def _write(self, path: Path, then: Then, *, is_confirmed: bool = False) -> None:
        """`is_confirmed` says that a file dialog has already asked about replacing the file at `path`."""
        context, plan = self._context, self._context.working.plan_save(path)
        if is_confirmed and plan.is_in_place:
            plan.rewrite_the_first()
        theirs = [source.name for source in plan.changed_by_others if not is_confirmed or source.path != plan.paths[0]]
        if theirs:
            question = tr(
                "“{names}” was changed by another program since you opened it.", names=shortened(", ".join(theirs), 200)
            )
            answer = messages.ask(
                context.window,
                question,
                tr("Merging keeps those changes and yours, for you to look at and save. Overwriting loses theirs."),
                [_MERGE, _SAVE_AS, _OVERWRITE, messages.CANCEL],
            )
            if answer == _MERGE:
                self._merge()
            if answer == _SAVE_AS:
                self.save_as(then)
            if answer != _OVERWRITE:
                return

        def work(progress: Progress) -> tuple[Saved, SaveUndo | None]:
            undo = SaveUndo.before(plan, context.working)
            return plan.write(progress), undo

        def done(result: tuple[Saved, SaveUndo | None]) -> None:
            self._state.commit(
                INDEX_DATES,
                PlannedEdit(result[0].index_dates, report="", is_the_users=False),
                lambda _: finish(*result),
            )

        def finish(saved: Saved, undo: SaveUndo | None) -> None:
            self._remember(plan.paths[0])
            is_edited = any(edit.is_the_users for edit in self._state.edits_in_force())
            is_the_first_kept = is_edited and context.memory.has_no_edits and bool(context.memory.versions)
            self._state.mark_saved(saved)
            context.memory.remember_the_save()
            self._report(saved, undo, is_the_first_kept=is_the_first_kept)
            then()

        if self._may_lose_letters() and may_overwrite(context, plan.other_targets):
            context.memory.read_before_saving()
            self._state.run(tr("Saving {name}", name=path.name), work, done)

    def _may_lose_letters(self) -> bool:
        working = self._context.working
        misread = [source for source in working.sources if source.misread]
        if not misread or not any("\ufffd" in entry.xml for entry in working.document.entries):
            return True
        answers = [tr("Save Anyway"), messages.CANCEL]
        question = tr("Some letters of “{name}” could not be read.", name=misread[0].name)
        advice = tr("Saving writes “\ufffd” in their place. To keep them, cancel and choose the encoding.")
        return messages.ask(self._context.window, question, advice, answers, is_risky=True) == answers[0]

    def _remember(self, path: Path) -> None:
        context = self._context
        context.chosen_encoding = None
        context.settings.add_recent(path)
        context.settings.set_site_of(path, context.working.checker.chosen_site)
        context.settings.set_address_of(path, context.working.address)

    def _report(self, saved: Saved, undo: SaveUndo | None, *, is_the_first_kept: bool) -> None:
        names = shortened(", ".join(path.name for path in saved.written), 160)
        said = [tr("Saved {files}.", files=names) if names else tr("There was nothing to save.")]
        if not names and any(source.changed_on_disk for source in saved.sources):
            said = [tr("You have changed nothing since, so the other program's file was left as it is.")]
        if is_the_first_kept:
            said.append(tr("Your edits are kept for the next build."))
        if errors := self._state.problem_total(Severity.ERROR):
            said.append(trn("{count} error is left.", "{count} errors are left.", errors))
        if any(source.front_matter for source in saved.sources):
            said.append(tr("It keeps its front matter, as a template."))
        if saved.kept:
            said.append(tr("The file as it was before repair is kept: File ▸ Get Back the Original."))
        take_back = partial(self._take_back, saved, undo) if undo else None
        self._context.tell(" ".join([*said, *saved.notes]), take_back, Severity.WARNING if errors else Severity.NOTE)

    def _take_back(self, saved: Saved, undo: SaveUndo) -> None:
        def done(_: None) -> None:
            undo.restore(saved)
            self._state.mark_unsaved()
            self._context.memory.take_back_the_save()
            self._context.tell(tr("The save was undone on disk. Your edits are still here."))

        self._state.run(tr("Undoing the save"), lambda _: undo.write(saved), done)

    def give_back_original(self) -> None:
        """Saves a copy of the kept original of the current row's file, or else of the first file that has one."""
        context, state = self._context, self._state
        row = context.table.current_row
        preferred = [] if row is None else [state.working.sources[state.working.document.entries[row].file]]
        for source in (*preferred, *state.working.sources):
            if kept := originals.latest(source.path):
                self._save_copy(kept, f"original-{source.name}")
                return

    def _save_copy(self, kept: Path, name: str) -> None:
        context = self._context
        if path := messages.file_to_write(
            context.window, tr("Save the Original As"), Path.home() / name, tr("All files (*)")
        ):
            said = tr("The file as it was before repair is in {path}.", path=path)
            context.state.run(
                tr("Saving {name}", name=path.name),
                lambda _: write_files({path: [read_bytes(kept)]}, self._context.working.sources),
                lambda _: context.tell(said),
            )
