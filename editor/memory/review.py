"""The kept edits set against one document: which are gone, and what putting them back would do."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec

from editor.base.errors import SitemapError
from editor.base.progress import Progress, no_progress
from editor.memory.store import SitemapMemory
from editor.memory.versions import document_of
from editor.model.document import Document
from editor.model.entry import Entry, column
from editor.model.values import dates
from editor.operations.merge.page_edit import PageEdit, keys_of
from editor.operations.merge.three_way import Choices
from editor.operations.recipes.edit_list import ListedEdit, edit_list
from editor.operations.recipes.kept_edits import KeptEdits, KeptRule, Replacements
from editor.operations.recipes.put_back import PutBack


class RulePages(NamedTuple):
    """The pages that lack a rule's effect, the new ones first."""

    entries: Sequence[Entry]
    new_count: int


class News(NamedTuple):
    """What another program has brought since the last save, and what putting back leaves as it is."""

    pages: int = 0
    dates: int = 0


class Review:
    """All of it is worked out at once, on any thread."""

    def __init__(
        self,
        document: Document,
        stored: KeptEdits,
        with_unsaved: KeptEdits,
        site: str | None = None,
        choices: Choices | None = None,
        progress: Progress = no_progress,
    ) -> None:
        """Unsaved edits are not listed, but putting back leaves them as they are."""
        self.stored, self.site, self.news = stored, site, News()
        self.put_back = PutBack(document, with_unsaved, site, choices, progress)
        unsaved = set() if with_unsaved is stored else with_unsaved.names - stored.names
        listed = with_unsaved.with_replacements(dict.fromkeys(unsaved)) if unsaved else with_unsaved
        self.lines = edit_list(listed, self.put_back, site)
        self.gone = [line for line in self.lines if line.state == "gone"] if self.put_back.change else []
        self.new_pages_deleted = self.put_back.new_pages_deleted()

    def pages_of(self, line: ListedEdit) -> RulePages:
        if line.rule is None:
            return RulePages((), 0)
        entries = self.put_back.pages_changed_by(line.rule)
        new = self.put_back.new_pages_of(line.rule) if entries else set()
        return RulePages(
            sorted(entries, key=lambda entry: entry.id not in new), len(new.intersection(column(entries, "id")))
        )

    def switching_off_the_gone(self) -> Replacements:
        made = self.put_back.edits.pages
        rules = [line.rule for line in self.gone if line.rule]
        return switched([*rules, *(made[number] for number in self.put_back.merge.made)], is_on=False)

    def compare_with_the_last_save(self, memory: SitemapMemory, progress: Progress = no_progress) -> None:
        saves = [version for version in memory.history().versions if version.is_saved]
        with suppress(SitemapError):
            if saves:
                saved, now = document_of(memory.contents_of(saves[-1]), progress), self.put_back.result
                old_dates = dict(zip(keys_of(saved.entries), column(saved.entries, "lastmod"), strict=True))
                pages = now.at(now.main_rows)
                dated = list(zip(keys_of(pages), column(pages, "lastmod"), strict=True))
                later = (
                    date != old_dates[key] and dates.is_newer(date, old_dates[key])
                    for key, date in dated
                    if key in old_dates
                )
                self.news = News(sum(key not in old_dates for key, _ in dated), sum(later))


def switched(edits: Sequence[KeptRule | PageEdit], *, is_on: bool) -> Replacements:
    return {edit.name: msgspec.structs.replace(edit, is_on=is_on) for edit in edits}
