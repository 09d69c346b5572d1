"""New, Rename and Remove for the sitemaps of an index."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.base.words import printable
from editor.model.change import Change
from editor.model.protocol import Kind
from editor.operations.file.index_files import FilePlan, adding_a_file, removing_a_file, renaming_a_file
from editor.operations.operation import Outcome
from editor.ui.commands.context import CommandContext
from editor.ui.dialogs.preview import Plan, Planning, PreviewDialog
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.widgets import messages

_Reader = Callable[[], Callable[[], FilePlan]]  # reads the form, and gives the work for the background


class _FileDialog(PreviewDialog):
    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent, title, verb)
        self.read: _Reader
        self.files: FilePlan | None = None
        self.resize(760, 440)

    def planning(self) -> Planning:
        def plan(_: Progress) -> Plan:
            self.files = work()
            return Plan(title, Outcome(self.files.change), [], document=self.files.document)

        work, title = self.read(), self.windowTitle()
        return plan


class IndexFileCommands:
    """These edits are not kept for the next build, whose index must list the files that the generator writes."""

    def __init__(self, context: CommandContext) -> None:
        self._context = context

    def show_menu(self, file: int, point: QPoint) -> None:
        menu = messages.popup_menu(self._context.window)
        menu.addAction(tr("&New Sitemap…"), self.add)
        if self._context.working.document.files[file].frame.kind is Kind.URLSET:
            menu.addAction(tr("&Rename…"), partial(self.rename, file))
            menu.addAction(tr("Re&move…"), partial(self.remove, file))
        menu.popup(point)

    def add(self) -> None:
        dialog = _FileDialog(self._context.window, tr("New Sitemap"), tr("Add"))
        name = dialog.form.text(tr("&Name:"), "", "sitemap-blog.xml")
        dialog.form.note(tr("The file is written when you save. Drag pages onto it, by their row numbers."))
        dialog.read = lambda: partial(adding_a_file, self._context.working, name.text())
        self._run(dialog, tr("The sitemap was added to the index."))

    def rename(self, file: int) -> None:
        old = self._context.working.document.files[file].name
        dialog = _FileDialog(self._context.window, tr("Rename {name}", name=printable(old)), tr("Rename"))
        name = dialog.form.text(tr("&Name:"), old)
        name.setSelection(0, len(old.partition(".xml")[0]))
        dialog.form.note(tr("The old file stays on the disk and on the server, but the index no longer lists it."))
        dialog.read = lambda: partial(renaming_a_file, self._context.working, file, name.text())
        self._run(dialog, tr("The sitemap was renamed."))

    def remove(self, file: int) -> None:
        working = self._context.working
        removed, others = working.document.files[file], working.document.files_of(Kind.URLSET)
        dialog = _FileDialog(self._context.window, tr("Remove {name}", name=printable(removed.name)), tr("Remove"))
        heirs: dict[int | None, str] = {
            number: tr("Move them to {name}", name=printable(other.name))
            for number, other in others.items()
            if number != file and working.sources[number].can_be_rewritten
        }
        label = trn("Its {count} &page:", "Its {count} &pages:", removed.entry_count)
        heir = dialog.form.choice(label, heirs | {None: tr("Delete them")}, next(iter(heirs), None))
        dialog.form.rows.setRowVisible(heir, removed.entry_count > 0)
        dialog.form.note(tr("The old file stays on the disk and on the server, but the index no longer lists it."))
        dialog.read = lambda: partial(removing_a_file, working, file, heir.value())
        self._run(dialog, tr("The sitemap was removed from the index."))

    def _run(self, dialog: _FileDialog, report: str) -> None:
        def leave_a_removed_file(_: Change) -> None:
            shown = context.table.rows_model.arrangement.file
            if shown is not None and shown not in context.working.document.present_files:
                context.filter_box.write("")

        context = self._context
        dialog.form.note(tr("If a program generates this index, its next run undoes this, and it is not put back."))
        if messages.run(dialog) and (files := dialog.files):
            if files.newcomer:
                context.working.expect_a_file(files.newcomer)
            edit = PlannedEdit(files.change, report=report, is_the_users=False)
            context.state.commit(dialog.windowTitle(), edit, leave_a_removed_file)
