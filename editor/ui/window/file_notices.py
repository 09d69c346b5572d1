"""What the window says about the files on disk: repairs, changes by other programs, and a failing recovery copy."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from editor.base.translation import tr, trn
from editor.model.severity import Severity
from editor.ui.commands.context import CommandContext
from editor.ui.state.disk_watcher import DiskWatcher
from editor.ui.state.recovery import Recovery


class FileNotices(QObject):
    """Posts and withdraws the notices about the open files."""

    def __init__(
        self,
        context: CommandContext,
        recovery: Recovery,
        tell_of_a_change: Callable[[str], None],
        show_repairs: Callable[[], None],
    ) -> None:
        super().__init__(context.window)
        self._context, self._notices, self._show_repairs = context, context.notices, show_repairs
        self._recovery, self._tell_of_a_change = recovery, tell_of_a_change
        watcher = DiskWatcher(context.state)
        watcher.changed_on_disk.connect(tell_of_a_change)
        watcher.deleted.connect(self._warn_of_deletion)
        for signal in (watcher.changed_on_disk, watcher.deleted):
            signal.connect(context.lines.look_at_the_disk)
        recovery.failed.connect(self._warn_of_no_recovery)
        context.state.opened.connect(self._start_again)
        context.state.saved.connect(self._withdraw_what_saving_settled)
        context.state.changed.connect(context.results.clear)
        context.state.front_matter_changed.connect(context.results.clear)
        context.state.front_matter_changed.connect(self._ask_about_front_matter)

    def _start_again(self) -> None:
        self._notices.clear()
        self._context.results.clear()
        state = self._context.state
        self._ask_about_front_matter()
        if count := sum(repair.kind != "front-matter" for source in state.working.sources for repair in source.repairs):
            is_cut = state.working.is_cut_off
            text = trn("It took {count} repair to open this file.", "It took {count} repairs to open this file.", count)
            if state.working.source.is_from_the_web:
                text += tr(" The file on the site is unchanged.")
            elif state.working.paths:
                text += tr(" The file on disk is unchanged.")
            text += tr(" It looks cut off, so entries may be missing.") if is_cut else ""
            self._notices.post(
                "repairs",
                text,
                [(tr("Show Repairs"), self._show_repairs)],
                Severity.WARNING if is_cut else Severity.NOTE,
            )

    def _ask_about_front_matter(self) -> None:
        settings = self._context.settings
        templates = self._context.state.templates

        def keep() -> None:
            self._notices.withdraw("front-matter")
            for source in templates:
                settings.mark_as_a_template(source.path)

        self._notices.withdraw("front-matter")
        if not all(settings.is_a_template(source.path) for source in templates):
            text = tr(
                "“{name}” begins with front matter, so a search engine would refuse it as it is. "
                "Only a template may have it.",
                name=templates[0].name,
            )
            offers = [(tr("Keep as a Template"), keep), (tr("Remove It"), self._remove_front_matter)]
            self._notices.post("front-matter", text, offers, Severity.WARNING)

    def _remove_front_matter(self) -> None:
        self._context.state.remove_front_matter()
        self._context.tell(tr("Save will write the file without its front matter."), self._context.state.undo)

    def _withdraw_what_saving_settled(self) -> None:
        """Withdraws the notices that a save settles.

        A file without edits isn't written, so another program's change to it is reported again.
        """
        self._notices.withdraw("repairs", "reading", "disk", "recovery", "restored", "misread")
        self._ask_about_front_matter()
        if changed := [source for source in self._context.working.sources if source.changed_on_disk]:
            self._tell_of_a_change(changed[0].name)

    def _warn_of_deletion(self, name: str) -> None:
        self._context.state.stack.resetClean()
        self._recovery.write()
        self._notices.post(
            "disk", tr("“{name}” is no longer on disk. Save writes it again.", name=name), severity=Severity.WARNING
        )

    def _warn_of_no_recovery(self, reason: str) -> None:
        self._notices.post(
            "recovery",
            tr("No recovery copy can be kept, so save soon. {reason}", reason=reason),
            severity=Severity.WARNING,
        )
