"""The values that both the user and another program have changed, each with a choice between the two."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.model.pages.page_names import page_name, pages_in
from editor.model.severity import Severity
from editor.operations.merge.page_edit import Aspect
from editor.operations.merge.three_way import Conflict
from editor.operations.recipes import edit_words
from editor.ui.style import boxes, look, theme

_FEW = 5  # conflicts of one aspect, which are shown one by one from the start
_AT_A_TIME = 50
_LONGEST_VALUE = 26  # characters on a button


class Sides(NamedTuple):
    """How the cards speak of the two sides."""

    mine: str
    theirs: str
    all_mine: str
    all_theirs: str
    about_one: Callable[[Conflict, str | None], str]
    about_many: Callable[[int], str]  # given how many are decided for my side


_MINE_AND_THE_NEW = Sides(
    tr("Mine"),
    tr("The new"),
    tr("Mine for All"),
    tr("The New for All"),
    edit_words.conflict_sentence,
    lambda count: tr("You changed these, and the file now has other values. Yours are taken for {count}.", count=count),
)


class ConflictCards(QWidget):
    """Many conflicts of one aspect get one card that decides them all, and can be unfolded."""

    chosen = Signal(object)  # Choices

    def __init__(self, sides: Sides = _MINE_AND_THE_NEW) -> None:
        super().__init__()
        self._sides = sides
        self._layout = boxes.stack(on=self, gap=theme.GAP)
        self._unfolded: dict[str, int] = {}  # how many are shown of each aspect

    def show_conflicts(self, conflicts: Sequence[Conflict], site: str | None) -> None:
        self._conflicts, self._site = conflicts, site
        boxes.empty(self._layout)
        by_aspect: dict[Aspect, list[Conflict]] = {}
        for conflict in conflicts:
            by_aspect.setdefault(conflict.aspect, []).append(conflict)
        for aspect, alike in by_aspect.items():
            shown = len(alike) if len(alike) <= _FEW else self._unfolded.get(aspect, 0)
            if len(alike) > _FEW:
                self._layout.addWidget(self._card_for_all(aspect, alike))
            for conflict in alike[:shown]:
                self._layout.addWidget(self._card_for(conflict))
            if shown < len(alike):
                text = trn("Show {count} more", "Show {count} more", min(len(alike) - shown, _AT_A_TIME))
                more = look.link(text if shown else tr("Decide one by one"), partial(self._unfold, aspect))
                self._layout.addWidget(more, 0, Qt.AlignmentFlag.AlignLeft)

    def _unfold(self, aspect: Aspect) -> None:
        self._unfolded[aspect] = self._unfolded.get(aspect, 0) + _AT_A_TIME
        self.show_conflicts(self._conflicts, self._site)

    def _card_for(self, conflict: Conflict) -> QFrame:
        edit, aspect = conflict.edit, conflict.aspect
        labels = [self._sides.mine, self._sides.theirs]
        if aspect in edit_words.VALUES:
            values = edit_words.old_and_new(aspect, edit.now.get(aspect), conflict.theirs, self._site)
            if aspect == "lastmod" and values[0][:10] != values[1][:10]:  # the days are enough to choose by
                values = values[0].partition("T")[0], values[1].partition("T")[0]
            labels = [
                f"{label}, {shortened(value, _LONGEST_VALUE)}" for label, value in zip(labels, values, strict=True)
            ]
        title = (
            (edit.url or edit_words.ASPECT_TITLES[aspect])
            if edit.action == "frame"
            else page_name(edit.url, self._site)
        )
        return self._card(title, self._sides.about_one(conflict, self._site), labels, [conflict])

    def _card_for_all(self, aspect: Aspect, conflicts: Sequence[Conflict]) -> QFrame:
        pages = pages_in(len(conflicts), edit_words.shared_folder([conflict.edit.url for conflict in conflicts]))
        title = tr("{aspect} of {pages}", aspect=edit_words.ASPECT_TITLES[aspect], pages=pages)
        mine = sum(conflict.takes_mine for conflict in conflicts)
        sides = self._sides
        return self._card(title, sides.about_many(mine), [sides.all_mine, sides.all_theirs], conflicts)

    def _card(self, title: str, text: str, labels: Sequence[str], conflicts: Sequence[Conflict]) -> QFrame:
        card = look.styled(QFrame(), "card", tint=Severity.WARNING)
        words = boxes.stack(look.label(look.breakable(title), bold=True), look.label(look.breakable(text)), gap=2)
        row = boxes.row(words, on=card, margins=(theme.MARGIN, 10, theme.MARGIN, 10))
        row.setStretchFactor(words, 1)
        for label, takes_mine in zip(labels, (True, False), strict=True):
            is_taken = all(conflict.takes_mine == takes_mine for conflict in conflicts)
            choose = partial(self._choose, conflicts, takes_mine=takes_mine)
            button = look.button(
                look.menu_text(f"✓ {label}" if is_taken else label), choose, "main" if is_taken else None
            )
            button.setAutoDefault(False)
            button.setAccessibleName(f"{label}: {title}")
            row.addWidget(button)
        return card

    def _choose(self, conflicts: Sequence[Conflict], *, takes_mine: bool) -> None:
        self.chosen.emit({conflict.name: takes_mine for conflict in conflicts})
