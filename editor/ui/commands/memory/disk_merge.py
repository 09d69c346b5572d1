"""Taking the file that another program has written, without losing the unsaved edits."""

from collections.abc import Callable

from editor.base.progress import Progress, stage
from editor.base.translation import tr
from editor.files.file_opener import open_together
from editor.formats.common.read_result import ReadOptions
from editor.memory.edit_record import Recorded
from editor.operations.recipes.put_back import PutBack
from editor.ui.commands.context import CommandContext
from editor.ui.commands.files.opener import OpenCommands, Opened
from editor.ui.dialogs.files.merge import MergeDialog
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.widgets import messages


class DiskMergeCommands:
    """Opens the files again, and makes the unsaved edits in them as one step."""

    def __init__(self, context: CommandContext, opener: OpenCommands) -> None:
        self._context, self._opener = context, opener

    def take_the_new_file(self, then: Callable[[], object] = lambda: None) -> None:
        context, working = self._context, self._context.working
        if not context.views.finish_editing():
            return
        session, history = context.memory.settled()
        options = ReadOptions(context.chosen_encoding, working.checker.chosen_site)

        def work(progress: Progress) -> tuple[Opened, Recorded, PutBack]:
            unsaved = session.unsaved(history, working.document, stage(progress, 0, 0.3))
            files = open_together(working.named_paths, options, stage(progress, 0.3, 0.6))
            opened = Opened.of(files, options, stage(progress, 0.6, 0.8))
            return (
                opened,
                unsaved,
                PutBack(files.document.copy(), unsaved.kept, options.site, progress=stage(progress, 0.8, 1)),
            )

        context.state.run(
            tr("Reading {name}", name=working.source.name), work, lambda result: self._merge(*result, then)
        )

    def _merge(self, opened: Opened, unsaved: Recorded, merged: PutBack, then: Callable[[], object]) -> None:
        context = self._context
        if merged.merge.conflicts or merged.merge.waiting or unsaved.lost:
            if not messages.run(dialog := MergeDialog(context.window, merged, unsaved.lost, opened.working.site)):
                return
            if dialog.choices:
                merged = PutBack(merged.document, unsaved.kept, opened.working.checker.chosen_site, dialog.choices)
        said = tr("Your unsaved edits are now in the new file. Save writes it.") if merged.change else ""
        edit = PlannedEdit(merged.change, [rule.step for rule in unsaved.kept.rules], said)
        self._opener.show(opened, lambda: context.state.commit(tr("Merge your unsaved edits"), edit, lambda _: then()))
