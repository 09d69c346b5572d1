"""What a crawl has found, in groups to tick."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.model.severity import Severity
from editor.operations.site.audit_edits import Effect
from editor.operations.site.audit_review import AuditReview, PageList
from editor.site.audit_texts import changes_in_words, crawl_in_words
from editor.site.finding_kinds import FIXED
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.dialogs.site.page_list_pane import PageListPane, Remember
from editor.ui.style import boxes, look, theme

_BESIDE_A_TITLE = 100  # pixels for a group's check box, icon and gaps
_MOST_REMARKS = 3


class AuditDialog(FormDialog):
    """Shows the groups of an AuditReview beside the pages of one, and says what Apply will do."""

    def __init__(
        self, parent: QWidget, title: str, review: AuditReview, browse: Callable[[str], object], remember: Remember
    ) -> None:
        super().__init__(parent, title, tr("Apply"), body := QWidget())
        self._review = review
        self._add_the_heading()
        self._pages = PageListPane(review, browse, remember)
        self._groups = self._make_groups()
        self._outcome = look.label(bold=True)
        columns = boxes.row(self._groups, self._pages, gap=theme.MARGIN)
        boxes.stack(columns, self._outcome, on=body, margins=(0, 0, 0, 4), gap=10).setStretch(0, 1)
        self._groups.setHidden(not review.audit.crawl.follows_links)
        self._groups.currentItemChanged.connect(lambda item: self._pages.show_list(self._list_of(item)))
        self._groups.itemChanged.connect(self._tick_a_group)
        self._pages.ticks_changed.connect(self._show_the_ticks)
        self._groups.setCurrentIndex(self._groups.model().index(0, 0))
        self._show_the_ticks()
        (self._pages if self._groups.isHidden() else self._groups).setFocus()
        self.resize(1160, 680)

    def _add_the_heading(self) -> None:
        audit = self._review.audit
        self.form.rows.addRow(look.label(crawl_in_words(audit), bold=True, scale=1.15))
        if changes := changes_in_words(audit):
            self.form.say(changes)
        for warning in self._review.warnings:
            self.form.say(warning, Severity.WARNING)
        for remark in audit.crawl.remarks[:_MOST_REMARKS]:
            self.form.note(shortened(remark, 300))
        if more := audit.crawl.remarks[_MOST_REMARKS:]:
            said = self.form.say(
                trn("The report has {count} more note.", "The report has {count} more notes.", len(more))
            )
            look.styled(said, "muted").setToolTip(look.tooltip(*more[:10]))

    def _make_groups(self) -> QTreeWidget:
        groups = look.styled(QTreeWidget(columnCount=2), "quiet")
        groups.setRootIsDecorated(False)
        groups.setHeaderHidden(True)
        groups.setAccessibleName(tr("Groups"))
        groups.header().setStretchLastSection(False)
        groups.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        groups.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        for one in self._review.lists:
            item = QTreeWidgetItem(groups, [one.wording.title, self._review.count_in_words(one)])
            item.setIcon(
                0, look.icon("check", "muted") if one.wording is FIXED else look.severity_icon(one.wording.severity)
            )
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            item.setForeground(1, theme.colours().muted)
        width_of = self.fontMetrics().horizontalAdvance
        titles = max(width_of(one.wording.title) for one in self._review.lists)
        counts = max(width_of(self._review.count_in_words(one)) for one in self._review.lists)
        groups.setFixedWidth(titles + counts + _BESIDE_A_TITLE)
        return groups

    def _list_of(self, item: QTreeWidgetItem) -> PageList:
        return self._review.lists[self._groups.indexOfTopLevelItem(item)]

    def _tick_a_group(self, item: QTreeWidgetItem) -> None:
        one = self._list_of(item)
        one.tick(range(len(one.findings)), is_ticked=item.checkState(0) is Qt.CheckState.Checked)
        self._pages.show_list(one)
        self._groups.setCurrentItem(item)
        self._show_the_ticks()

    def _show_the_ticks(self) -> None:
        with QSignalBlocker(self._groups):
            for place, one in enumerate(self._review.lists):
                if one.can_be_ticked and (item := self._groups.topLevelItem(place)):
                    item.setCheckState(0, _state_of(one))
        said = [_effect_in_words(effect, count) for effect, count in self._review.effects().items()]
        if declined := self._review.declined_in_words():
            said.append(declined)
        self._outcome.setText(" ".join(said) or tr("Nothing is ticked."))
        self.confirm.setEnabled(bool(said))


def _state_of(one: PageList) -> Qt.CheckState:
    if len(one.ticked) == len(one.findings):
        return Qt.CheckState.Checked
    return Qt.CheckState.PartiallyChecked if one.ticked else Qt.CheckState.Unchecked


def _effect_in_words(effect: Effect, count: int) -> str:
    return {
        "add": trn("Adds {count} page.", "Adds {count} pages.", count),
        "delete": trn("Deletes {count} row.", "Deletes {count} rows.", count),
        "replace": trn("Replaces {count} URL.", "Replaces {count} URLs.", count),
        "date": trn("Updates {count} date.", "Updates {count} dates.", count),
        "extend": trn("Adds images or languages to {count} row.", "Adds images or languages to {count} rows.", count),
    }[effect]
