"""Offering to restore the unsaved work that a crash left."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.base.words import local_time
from editor.checks.checker import Checker
from editor.model.severity import Severity
from editor.ui.commands.files.opener import ignored_rules
from editor.ui.state.recovery_copy import Manifest, RecoveryCopy, orphans
from editor.ui.widgets import messages
from editor.ui.window.document_page import DocumentPage
from editor.working.working_copy import WorkingCopy

_RESTORE = tr("Restore")
_OPEN_REMAINS = tr("Open What Is Left")
_DISCARD = tr("Discard")
_LATER = tr("Ask Me Next Time")


def offer_orphans(
    parent: QWidget | None, vacant: Callable[[], DocumentPage], then: Callable[[DocumentPage], None]
) -> list[Path | None]:
    """Offers each orphaned recovery copy, and returns the paths that were restored.

    `then` is called with each page once it shows its restored work.
    """
    restored: list[Path | None] = []
    for copy, manifest in orphans():
        answer = _offer(parent, manifest) if copy.is_whole(manifest) else _offer_remains(parent, copy, manifest)
        if answer == _DISCARD:
            copy.discard()
        elif answer == _LATER:
            copy.lock.unlock()
        else:
            _restore(vacant(), copy, manifest, then)
        if answer == _RESTORE:
            restored += (record.source.path for record in manifest.files)
    return restored


def _offer(parent: QWidget | None, manifest: Manifest) -> str:
    source = manifest.files[0].source
    explanation = trn(
        "Sitemap Editor ended before it was saved. The copy is from {local_time} and has {count} row.",
        "Sitemap Editor ended before it was saved. The copy is from {local_time} and has {count} rows.",
        manifest.entries,
        local_time=local_time(manifest.time),
    )
    if source.path:
        explanation += tr(" The file is in {parent}.", parent=source.path.parent)
    question = tr("Restore your unsaved work on “{name}”?", name=source.name)
    return messages.ask(parent, question, explanation, [_RESTORE, _DISCARD, _LATER])


def _offer_remains(parent: QWidget | None, copy: RecoveryCopy, manifest: Manifest) -> str:
    statement = tr("The copy of your unsaved work on “{name}” is damaged.", name=manifest.files[0].source.name)
    explanation = tr("The file itself is as you last saved it.")
    answers = [_DISCARD, _LATER]
    if copy.has_remains(manifest):
        explanation += tr(" What is left of the copy opens as a new sitemap, from which you can take your edits.")
        answers.insert(0, _OPEN_REMAINS)
    return messages.ask(parent, statement, explanation, answers, Severity.WARNING)


def _restore(page: DocumentPage, copy: RecoveryCopy, manifest: Manifest, then: Callable[[DocumentPage], None]) -> None:
    def work(progress: Progress) -> tuple[WorkingCopy, bool]:
        document, sources, is_whole = copy.restored(manifest, progress)
        checker = Checker(document, manifest.site, ignored_rules(document, manifest.site), progress)
        return WorkingCopy(checker, sources), is_whole

    def show(result: tuple[WorkingCopy, bool]) -> None:
        working, is_whole = result
        page.state.open(working)
        page.state.stack.resetClean()
        page.recovery.adopt(copy)
        page.context.memory.count_as_recovered()
        count = len(working.document.entries)
        if not is_whole:
            text = _about_the_remains(count, manifest.entries)
        elif any(record.is_damaged_on_disk for record in manifest.files):
            text = tr("Restored, with your edits and the repairs that it needed. View ▸ Changes shows what differs.")
        else:
            text = tr("Restored, with your edits. View ▸ Changes shows what differs.")
        page.context.notices.post("restored", text, severity=Severity.NOTE if is_whole else Severity.WARNING)
        then(page)

    page.state.run(tr("Restoring"), work, show)


def _about_the_remains(count: int, expected: int) -> str:
    if expected > count:
        read = trn(
            "{count} row of {expected} could be read, as a new sitemap.",
            "{count} rows of {expected} could be read, as a new sitemap.",
            count,
            expected=expected,
        )
    else:
        read = trn(
            "{count} row could be read, as a new sitemap.", "{count} rows could be read, as a new sitemap.", count
        )
    return " ".join([tr("The recovery copy was damaged."), read, tr("The file itself is as you last saved it.")])
