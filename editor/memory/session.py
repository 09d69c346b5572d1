"""Remembers one open sitemap: its version on opening, and each save with the edits that led to it."""

import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from editor.base.errors import SitemapError
from editor.base.progress import Progress, no_progress
from editor.memory.edit_record import DoneEdit, EditRecorder, Recorded
from editor.memory.history import Version
from editor.memory.review import Review
from editor.memory.snapshot import Snapshot
from editor.memory.store import SitemapMemory, Warn, memory_made_for, memory_of
from editor.memory.versions import document_of
from editor.model.document import Document
from editor.model.net_change import before
from editor.operations.merge.three_way import Choices
from editor.operations.recipes.kept_edits import KeptEdits
from editor.operations.recipes.steps import Step


class _Save(NamedTuple):
    history: Sequence[DoneEdit]
    kept_before: KeptEdits
    kept_after: KeptEdits


class Session:
    """What a window or a command has remembered so far. Its methods may take a while, and run one at a time."""

    def __init__(self, opened: Snapshot, warn: Warn, site: str | None = None, ignored: Collection[str] = ()) -> None:
        self.memory: SitemapMemory | None = None
        self._opened, self._warn, self._site, self._ignored = opened, warn, site, ignored
        self._saves: list[_Save] = []
        self._is_remembered = False

    @property
    def has_a_source(self) -> bool:
        """Whether it was read from somewhere. A sitemap that was begun here has no generator to differ from."""
        return bool(self._opened.location and self._opened.document.entries)

    def find(self) -> None:
        """Looks the sitemap up, and stores nothing."""
        self.memory = memory_of(self._opened.place, self._warn) if self.has_a_source else None

    def remember_the_opened(self) -> Version | None:
        """Keeps the files as they were opened. Gives the version that had them already, if one did."""
        if not self.has_a_source:
            return None
        self.find()  # so that the edits are offered even if nothing can be written
        self.memory = self.memory or memory_made_for(self._opened.place, self._warn)
        known, self._is_remembered = self.memory.add(self._opened), True
        return known

    def hosts(self) -> set[str]:
        """The hosts that the sitemap has had, as it was generated and as it was saved."""
        return {place.host for place in self.memory.history().places} if self.memory else set()

    def kept(self) -> KeptEdits:
        return self.memory.edits() if self.memory else KeptEdits()

    def review(
        self, history: Sequence[DoneEdit], document: Document, site: str | None, choices: Choices, progress: Progress
    ) -> Review:
        """Sets the kept edits against the document that `history` has led to."""
        stored = self.kept()
        with_unsaved = self._recorded(stored, history, document, progress).kept if stored else stored
        return Review(document, stored, with_unsaved, site, choices, progress)

    def document_of(self, version: Version, progress: Progress = no_progress) -> Document:
        assert self.memory
        return document_of(self.memory.contents_of(version), progress)

    def note(self, on_disk: Snapshot, edits_gone: int = 0) -> None:
        """Notes the state of the files for the list of sites. If that fails, a more important write says why."""
        with suppress(SitemapError):
            if self.memory and on_disk.location:
                self.memory.note(on_disk.last_seen(edits_gone))

    def unsaved_steps(self, history: Sequence[DoneEdit]) -> list[Step]:
        shared = _shared_length(self._saves[-1].history if self._saves else (), history)
        return [step for edit in history[shared:] for step in edit.steps]

    def remember_a_save(self, saved: Snapshot, history: Sequence[DoneEdit], document: Document) -> list[str]:
        """Keeps the files, and the edits of the history that led to `document`. Gives what can't be kept."""
        if not self.has_a_source:
            self._begin_with(saved, history)
            return []
        with suppress(SitemapError):  # a disk that is too full for a version may still have room for the edits
            self._remember_the_opened_once()
        memory = self._memory_for(saved)
        lost = self._keep_the_edits(memory, history, document)
        self._remember_the_opened_once()
        memory.add(saved)
        return lost

    def change_edits(self, old: KeptEdits, new: KeptEdits) -> None:
        if self.memory:
            self.memory.change_edits(old, new)

    def take_back_the_last_save(self) -> None:
        if self._saves:
            self.change_edits(self._saves[-1].kept_after, self._saves[-1].kept_before)
            self._saves.pop()

    def _begin_with(self, saved: Snapshot, history: Sequence[DoneEdit]) -> None:
        """The first save of a sitemap that was begun here is what later edits differ from."""
        self._saves = [_Save(history, KeptEdits(), KeptEdits())]
        if saved.document.entries:
            self._memory_for(saved).add(saved)
            self._opened, self._is_remembered = saved, True

    def _remember_the_opened_once(self) -> None:
        if not self._is_remembered:
            self.remember_the_opened()

    def _memory_for(self, saved: Snapshot) -> SitemapMemory:
        is_elsewhere = saved.location != self._opened.location
        if self.memory and is_elsewhere and self.memory.history().is_a_new_extract(saved.place):
            self.memory, self._saves = None, []
        if self.memory is None or self.memory.is_forgotten:
            self.memory = memory_made_for(saved.place, self._warn)
        return self.memory

    def _keep_the_edits(self, memory: SitemapMemory, history: Sequence[DoneEdit], document: Document) -> list[str]:
        stored = memory.edits()
        kept, lost = self._recorded(stored, history, document, no_progress)
        memory.change_edits(stored, kept)
        self._saves = [*self._saves_within(history), _Save(history, self._without_undone(stored, history), kept)]
        return lost

    def _recorded(
        self, stored: KeptEdits, history: Sequence[DoneEdit], document: Document, progress: Progress
    ) -> Recorded:
        """Goes on from the last save that no undo has reached."""
        saves = self._saves_within(history)
        edits = history[len(saves[-1].history) if saves else 0 :]
        start = before(document, [edit.change for edit in edits])
        return self._recorder(progress).record(self._without_undone(stored, history), start, edits)

    def _saves_within(self, history: Sequence[DoneEdit]) -> list[_Save]:
        return [save for save in self._saves if _shared_length(save.history, history) == len(save.history)]

    def _without_undone(self, kept: KeptEdits, history: Sequence[DoneEdit]) -> KeptEdits:
        for save in reversed(self._saves[len(self._saves_within(history)) :]):
            kept = kept.updated(save.kept_after, save.kept_before)
        return kept

    def _recorder(self, progress: Progress) -> EditRecorder:
        return EditRecorder(time.time(), self._site, self._ignored, cache(self._last_generated), progress)

    def _last_generated(self) -> Document | None:
        versions = self.memory.history().versions if self.memory else []
        generated = [version for version in versions if not version.is_saved]
        with suppress(SitemapError):
            return self.document_of(generated[-1]) if generated else None
        return None


def _shared_length(one: Sequence[DoneEdit], other: Sequence[DoneEdit]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (mine, its) in pairs if mine.change is not its.change), min(len(one), len(other)))
