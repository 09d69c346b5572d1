"""What the window says when another program has changed the file, and when something can't be remembered."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from editor.base.progress import Progress
from editor.base.translation import tr
from editor.memory.history import Loss
from editor.model.severity import Severity
from editor.ui.commands.context import CommandContext
from editor.ui.state.memory_state import loss_sentence
from editor.ui.widgets.notices import Offer
from editor.ui.window.command_groups import CommandGroups

if TYPE_CHECKING:
    from editor.memory.session import Session
    from editor.ui.commands.memory.disk_merge import Wish

_OFFER, _DISK = "kept", "disk"


class MemoryNotices(QObject):
    """Offers to put the kept edits back, for as long as the document lacks some and the user has not waved it away."""

    def __init__(self, context: CommandContext, commands: CommandGroups) -> None:
        super().__init__(context.window)
        self._context, self._memory, self._notices, self._commands = context, context.memory, context.notices, commands
        self._is_offering = False
        self._memory.first_reviewed.connect(self._begin_offering)
        self._memory.reviewed.connect(self._offer)
        self._memory.warned.connect(self._warn)
        self._memory.save_remembered.connect(self._name_what_is_not_kept)
        context.state.opened.connect(self._stop_offering)
        context.state.saved.connect(lambda: self._notices.withdraw("memory"))
        context.state.stack.indexChanged.connect(self._look_again)
        context.views.currentChanged.connect(self._offer)

    def tell_of_a_change_on_disk(self, name: str) -> None:
        paths, encoding = self._context.working.named_paths, self._context.chosen_encoding

        def work(session: "Session", progress: Progress) -> Loss | None:
            from editor.memory.losses import loss_in

            return loss_in(paths, session.memory, encoding, progress) if session.memory else None

        def tell(loss: Loss | None) -> None:
            if not any(source.changed_on_disk for source in self._context.working.sources):
                return
            self._stop_offering()
            if loss and loss.count_gone:
                wishes: tuple[Wish, ...] = ("put-back", "review", "keep")
                offers = _offers(*(partial(self._commands.disk.take_the_new_file, wish) for wish in wishes))
                self._notices.post(_DISK, f"{loss_sentence(loss)}.", offers, Severity.WARNING)
            else:
                self._offer_to_reload(name)

        self._offer_to_reload(name)
        self._memory.run(work, tell)
        self._memory.review_if_wanted()

    def _offer_to_reload(self, name: str) -> None:
        offers: list[Offer] = [(tr("Reload"), self._commands.opener.reload)]
        if self._context.state.stack.count() and self._context.state.is_modified:
            offers.insert(0, (tr("Merge with My Edits"), lambda: self._commands.disk.take_the_new_file("merge")))
        self._notices.post(_DISK, tr("“{name}” has changed on disk.", name=name), offers, Severity.WARNING)

    def _begin_offering(self) -> None:
        self._is_offering = bool(self._memory.review and self._memory.review.gone)
        if self._is_offering:
            self._notices.withdraw("generator")
        self._offer()

    def _stop_offering(self) -> None:
        self._is_offering = False
        self._notices.withdraw(_OFFER)

    def _look_again(self) -> None:
        """Putting back, or undoing that, changes what is gone."""
        if self._is_offering:
            self._memory.with_review(lambda _: None)

    def _offer(self) -> None:
        review = self._memory.review
        if not self._is_offering or self._memory.is_shown or (review and not review.gone):
            self._notices.withdraw(_OFFER)
        elif review:
            text = f"{self._memory.about_the_loss(len(review.gone))}."
            kept = self._commands.kept
            self._notices.post(
                _OFFER,
                text,
                _offers(kept.put_back, kept.review, kept.keep_this_file),
                Severity.WARNING,
                self._stop_offering,
            )

    def _warn(self, text: str) -> None:
        def try_again() -> None:
            self._notices.withdraw("memory")
            self._memory.try_again()

        offers = [(tr("Try Again"), try_again)] if self._memory.has_a_failed_save else []
        self._notices.post("memory", text, offers, Severity.WARNING)

    def _name_what_is_not_kept(self, lost: list[str]) -> None:
        text = tr("Saved, and your edits are kept for the next build, except for {things}.", things=", ".join(lost))
        if lost:
            self._notices.post("memory", text)


def _offers(*acts: Callable[[], object]) -> list[Offer]:
    return list(zip((tr("Put Them Back"), tr("Review"), tr("Keep This File")), acts, strict=True))
