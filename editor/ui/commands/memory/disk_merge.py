"""Taking the file that another program has written, without losing the unsaved edits."""

from typing import Literal

from editor.base.errors import SitemapError
from editor.base.progress import Progress, stage
from editor.base.translation import tr
from editor.files.file_opener import open_together
from editor.formats.common.read_result import ReadOptions
from editor.memory.snapshot import Snapshot
from editor.memory.unsaved_merge import Sides, UnsavedMerge, is_regenerated
from editor.model.change import Change
from editor.model.document import Document
from editor.model.values.urls import host_of
from editor.operations.recipes.edit_list import about_new_pages_deleted
from editor.operations.recipes.kept_edits import KeptEdits
from editor.ui.commands.context import CommandContext
from editor.ui.commands.files.opener import OpenCommands, Opened
from editor.ui.commands.memory.kept_edits import KeptEditCommands
from editor.ui.dialogs.files.merge import MergeDialog
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.widgets import messages

Wish = Literal["merge", "put-back", "review", "keep"]  # as the buttons are called


class DiskMergeCommands:
    """Opens the files again, and makes the unsaved edits in them as one step."""

    def __init__(self, context: CommandContext, opener: OpenCommands, kept: KeptEditCommands) -> None:
        self._context, self._opener, self._kept = context, opener, kept

    def take_the_new_file(self, wish: Wish) -> None:
        context, working = self._context, self._context.working
        if not context.views.finish_editing():
            return
        context.memory.queue.finish()
        base, ours = context.memory.as_it_was_read().without_removed_files(), working.document.without_removed_files()
        if [file.name for file in base.files] != [file.name for file in ours.files]:
            advice = tr("Undo that first, or use Save As to keep your version.")
            messages.refuse(context.window, tr("New, renamed or removed files can't be merged."), advice)
        elif ours.files_unlike(base):
            self._merge_into_the_new_file(wish, base, ours)
        else:
            acts = {"put-back": self._kept.put_back, "review": self._kept.review, "keep": self._kept.keep_this_file}
            self._opener.reload(acts.get(wish, lambda: None))

    def _merge_into_the_new_file(self, wish: Wish, base: Document, ours: Document) -> None:
        context, working = self._context, self._context.working
        session, history = context.memory.session_and_history()
        options, site = ReadOptions(context.chosen_encoding, working.checker.chosen_site), context.memory.on_disk.site

        def work(progress: Progress) -> tuple[Opened, Sides, UnsavedMerge]:
            files = open_together(working.named_paths, options, stage(progress, 0, 0.4))
            if host_of(Snapshot(files.document, files.sources, is_saved=False).site) not in {
                *session.hosts(),
                host_of(site),
            }:
                raise SitemapError(
                    tr("The file now lists another site's pages, or none. Use Save As to keep your edits.")
                )
            kept = session.kept()
            if wish == "merge":  # the document keeps the edits that it has now, unless they were taken out on purpose
                has_them = not session.review(history, working.document, working.site, {}, progress).gone
                puts_back = has_them and is_regenerated(files.document, kept)
            else:
                puts_back = wish != "keep"
            kept = kept if puts_back else KeptEdits()
            sides = Sides(base, ours, files.document.copy(), session.unsaved_steps(history), kept)
            return Opened.of(files, options, stage(progress, 0.5, 0.8)), sides, UnsavedMerge(sides, options.site)

        context.state.run(tr("Merging"), work, lambda result: self._merge(wish, *result))

    def _merge(self, wish: Wish, opened: Opened, sides: Sides, merge: UnsavedMerge) -> None:
        state, site = self._context.state, opened.working.site
        if wish == "review" or merge.conflicts or merge.without_a_page or merge.lost:
            if not messages.run(dialog := MergeDialog(self._context.window, merge, site)):
                return
            merge = UnsavedMerge(sides, opened.working.checker.chosen_site, dialog.choices) if dialog.choices else merge
        said = [tr("Your edits are now in the new file."), tr("Save writes the file.")]
        said += [about_new_pages_deleted(merge.new_pages_deleted, site)] if merge.new_pages_deleted else []
        put_back = PlannedEdit(
            merge.put_back.change, report="", is_the_users=False, settlement=merge.put_back.settlement
        )
        unsaved = PlannedEdit(merge.change, sides.steps, " ".join(said))

        def finish(_: Change) -> None:
            if wish == "keep":
                self._kept.keep_this_file()

        def make_the_unsaved(_: Change) -> None:
            state.commit(tr("Merge your unsaved edits"), unsaved, finish)

        self._opener.show(opened, lambda: state.commit(tr("Put back the kept edits"), put_back, make_the_unsaved))
