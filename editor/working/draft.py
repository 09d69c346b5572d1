"""A working copy to try operations on."""

from functools import cached_property

from editor.checks.checker import Checker
from editor.model.change import Change
from editor.model.document import Document
from editor.model.pages.sites import guess_site
from editor.working.baseline import Baseline
from editor.working.working_copy import Prepared, WorkingCopy


class Draft(WorkingCopy):
    """A copy of a document that is checked only if an operation asks for its problems, which few do."""

    def __init__(self, document: Document, site: str | None = None) -> None:
        self._document, self._chosen_site = document.copy(), site
        self.baseline, self.figures, self.crawl, self.ids_from_a_list = Baseline(), {}, None, ()
        self._start_the_columns()

    @property
    def document(self) -> Document:
        return self._document

    @property
    def site(self) -> str | None:
        return self._chosen_site or guess_site(self._document.entries)

    @cached_property
    def checker(self) -> Checker:  # type: ignore[override]
        return Checker(self._document, self._chosen_site)

    def apply(self, change: Change, prepared: Prepared | None = None) -> None:
        self._document.apply(change)
        vars(self).pop("checker", None)
        self._follow(change)
