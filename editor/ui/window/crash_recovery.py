"""Offering back the unsaved work that a crash left."""

import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from editor.base.progress import Progress
from editor.base.words import counted
from editor.checks.checker import Checker
from editor.ui.commands.open_commands import ignored_rules
from editor.ui.state import recovery
from editor.ui.widgets import messages
from editor.ui.window.document_page import DocumentPage
from editor.working.working_copy import WorkingCopy

_RESTORE, _DISCARD, _LATER = "Restore", "Discard", "Ask Me Next Time"


def offer_orphans(parent: QWidget | None, vacant: Callable[[], DocumentPage]) -> list[Path | None]:
    """Gives the files whose work was restored."""
    restored: list[Path | None] = []
    for copy, manifest in recovery.orphans():
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(manifest.time))
        question = f"Restore your unsaved work on “{manifest.files[0].source.name}”?"
        explanation = (
            "Sitemap Editor ended before it was saved. "
            f"The copy is from {when} and has {counted(manifest.entries, 'row')}."
        )
        if path := manifest.files[0].source.path:
            explanation += f" The file is in {path.parent}."
        answer = messages.ask(parent, question, explanation, [_RESTORE, _DISCARD, _LATER])
        if answer == _DISCARD:
            copy.discard()
        elif answer == _LATER:
            copy.lock.unlock()
        else:
            _restore(vacant(), copy, manifest)
            restored += (record.source.path for record in manifest.files)
    return restored


def _restore(page: DocumentPage, copy: recovery.RecoveryCopy, manifest: recovery.Manifest) -> None:
    def work(progress: Progress) -> WorkingCopy:
        document = copy.document(manifest, progress)
        checker = Checker(document, manifest.site, ignored_rules(document, manifest.site), progress)
        return WorkingCopy(checker, [record.source for record in manifest.files])

    def show(working: WorkingCopy) -> None:
        page.state.open(working)
        page.state.stack.resetClean()
        repaired = any(record.is_damaged_on_disk for record in manifest.files)
        changes = "your edits and the repairs that it needed" if repaired else "your edits"
        page.context.notices.post(
            "restored", f"Restored, with {changes}. File ▸ Compare with Saved shows what differs."
        )
        page.recovery.adopt(copy)

    page.state.run("Restoring", work, show)
