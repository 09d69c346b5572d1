"""A stand-in for a Checker, so that a Document can be shown before it is checked."""

from collections import Counter
from collections.abc import Collection

from editor.base.progress import Progress
from editor.checks.checker import Checker
from editor.checks.rules.rule import Rule
from editor.model.document import Document
from editor.model.frame import Frame
from editor.model.sites import guess_site


class PendingChecker(Checker):
    """Holds a Document but has read none of its entries, so it knows of no problem and no duplicate."""

    def __init__(self, document: Document, site: str | None, ignored: Collection[str]) -> None:
        super().__init__(Document.of(Frame.blank()), site, ignored)  # which leaves every lookup empty
        self.document, self.site = document, site or guess_site(document.entries)

    def counts(self) -> Counter[Rule]:
        return Counter()

    def completed(self, progress: Progress) -> Checker:
        """The Checker that takes this one's place. Any thread may make it."""
        return Checker(self.document, self.chosen_site, self.ignored, progress)
