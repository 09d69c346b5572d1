"""The preview of a client's review, with its conflicts and comments."""

from collections.abc import Sequence
from html import escape

from PySide6.QtWidgets import QFrame, QScrollArea, QTextBrowser, QWidget

from editor.base.progress import Progress
from editor.base.translation import tr
from editor.model.pages.page_names import page_name
from editor.operations.exchange.client_review import ClientReview, Remark
from editor.operations.exchange.review_merge import ReviewMerge
from editor.operations.merge.three_way import Choices
from editor.operations.operation import Outcome
from editor.operations.recipes.edit_words import review_conflict_sentence
from editor.ui.dialogs.preview import Plan, Planning, PreviewDialog
from editor.ui.source.changes.conflict_cards import ConflictCards, Sides
from editor.ui.style import boxes, theme
from editor.working.working_copy import WorkingCopy

_SIDES = Sides(
    tr("The client's"),
    tr("The sitemap's"),
    tr("The Client's for All"),
    tr("The Sitemap's for All"),
    review_conflict_sentence,
    lambda count: tr("These have changed in the sitemap too. The client's values are taken for {count}.", count=count),
)


class ReviewDialog(PreviewDialog):
    """It opens on the conflicts, if there are any."""

    def __init__(self, parent: QWidget, name: str, review: ClientReview, working: WorkingCopy) -> None:
        super().__init__(parent, tr("Import the Review in {name}", name=name))
        self._review, self._working = review, working
        self._choices: Choices = {}
        self._merge: ReviewMerge | None = None
        self.form.note(tr("Only the cells that the client has changed are applied."))
        self._cards = ConflictCards(_SIDES)
        self._cards.chosen.connect(self._choose)

    def planning(self) -> Planning:
        choices = self._choices

        def plan(progress: Progress) -> Plan:
            self._merge = merge = ReviewMerge(self._working, self._review, choices, progress)
            outcome = Outcome(merge.change, merge.notes)
            return Plan(merge.title, outcome, [], document=self._working.document)

        return plan

    def planned(self, plan: Plan) -> None:
        assert self._merge
        self._cards.show_conflicts(self._merge.conflicts, self._working.site)
        if not self._choices and self.tabs.count() == 1:
            self._add_the_tabs(self._merge)

    def _add_the_tabs(self, merge: ReviewMerge) -> None:
        if merge.conflicts:
            area = QScrollArea(widgetResizable=True)
            area.setFrameShape(QFrame.Shape.NoFrame)
            boxes.stack(self._cards, None, on=(page := QWidget()), margins=(0, theme.GAP, 0, 0))
            area.setWidget(page)
            area.setAccessibleName(tr("Conflicts"))
            self.tabs.setCurrentIndex(self.tabs.addTab(area, f"{tr('Conflicts')}  {len(merge.conflicts):,}"))
        self._add_remarks(tr("Comments"), self._review.comments)
        self._add_remarks(tr("Not applied"), merge.doubts)

    def _add_remarks(self, title: str, remarks: Sequence[Remark]) -> None:
        if remarks:
            shown = QTextBrowser()
            shown.setAccessibleName(title)
            shown.document().setDocumentMargin(theme.MARGIN)
            pages = (page_name(url, self._working.site) for url, _ in remarks)
            shown.setHtml(
                "".join(
                    f'<p style="white-space: pre-wrap"><b>{escape(page)}</b><br>{escape(text)}</p>'
                    for page, (_, text) in zip(pages, remarks, strict=True)
                )
            )
            self.tabs.addTab(shown, f"{title}  {len(remarks):,}")

    def _choose(self, choices: Choices) -> None:
        self._choices = {**self._choices, **choices}
        self.plan = None
        self.refresh()
