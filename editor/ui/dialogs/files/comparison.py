"""The differences between the document and another version of it."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from editor.base.translation import tr, trn
from editor.base.words import printable, shortened
from editor.model.entry import Entry
from editor.operations.change_summary import changed_parts
from editor.operations.exchange import comparison
from editor.operations.exchange.comparison import Difference
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.style import look
from editor.ui.widgets.lists.lines import Lines

_PRESENCE = {"added": (tr("not listed"), tr("listed")), "removed": (tr("listed"), tr("not listed"))}


class CompareDialog(FormDialog):
    """Lists the differences from another sitemap, to export them or take some over."""

    list_wanted = Signal(object)  # a list of Differences
    redirects_wanted = Signal(object, bool)  # and whether the document is the older sitemap

    def __init__(self, parent: QWidget, name: str, both_ways: Sequence[list[Difference]], notice: str) -> None:
        """`both_ways` has the differences with the document as the newer version, and as the older."""
        body = QWidget()
        super().__init__(parent, tr("Compare with {name}", name=name), tr("Take Selected"), body)
        self._name, self._both_ways = name, both_ways
        self._lines = Lines(tr("Differences"), (tr("Difference"), "URL", tr("Old"), tr("New")), selectable=True)
        self._summary, self._effect = look.label(), look.label(bold=True)
        self._is_older = self.form.radios(
            tr("The open sitemap is:"), {False: tr("The &newer one"), True: tr("The &older one")}, False
        )
        self.form.note(tr("Select differences and take them, to make those rows as they are in {name}.", name=name))
        if notice:
            self.form.say(notice)
        self._redirects = QPushButton(tr("Export &Redirects…"), autoDefault=False)
        listing = QPushButton(tr("Export &List…"), autoDefault=False)
        row, column = QHBoxLayout(), QVBoxLayout(body)
        row.addWidget(self._summary, 1)
        row.addWidget(listing)
        row.addWidget(self._redirects)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(row)
        column.addWidget(self._lines)
        column.addWidget(self._effect)
        listing.clicked.connect(lambda: self.list_wanted.emit(self._found))
        self._redirects.clicked.connect(lambda: self.redirects_wanted.emit(self._found, self._is_older.value()))
        self._lines.selectionModel().selectionChanged.connect(self._allow_taking)
        self.form.changed.connect(self._show)
        self.resize(980, 560)
        self._show()
        self._lines.setFocus()

    @property
    def _found(self) -> list[Difference]:
        return self._both_ways[self._is_older.value()]

    def chosen(self) -> list[tuple[Entry | None, Entry | None]]:
        """Returns the document's entry and the other sitemap's entry for each selected difference."""
        found = self._found
        picked = [found[line] for line in self._lines.selected_lines()]
        is_older = self._is_older.value()
        return comparison.one_to_one((one.old, one.new) if is_older else (one.new, one.old) for one in picked)

    def _show(self) -> None:
        found = self._found

        def line(number: int) -> list[str]:
            one = found[number]
            sides: Sequence[str] = _PRESENCE.get(one.kind) or comparison.described(one)
            if one.kind == "moved" and one.old and one.new:
                locs = one.old.loc or "", one.new.loc or ""
                sides = tuple(
                    side.replace(loc, brief or "", 1)
                    for side, loc, brief in zip(sides, locs, changed_parts(*locs), strict=True)
                )
            return [comparison.KIND_TITLES[one.kind], *map(printable, (one.loc, *sides))]

        self._summary.setText(comparison.tally(found))
        self._redirects.setEnabled(any(difference.kind == "moved" for difference in found))
        names = shortened(self._name, 30), tr("the open sitemap")
        old, new = reversed(names) if self._is_older.value() else names
        self._lines.show_lines(
            len(found), line, (tr("Difference"), "URL", tr("Old: {old}", old=old), tr("New: {new}", new=new))
        )
        self._allow_taking()

    def _allow_taking(self) -> None:
        counts = Counter("change" if own and theirs else "delete" if own else "add" for own, theirs in self.chosen())
        wordings = {
            "change": trn("change {count} row", "change {count} rows", counts["change"]),
            "delete": trn("delete {count} row", "delete {count} rows", counts["delete"]),
            "add": trn("add {count} row", "add {count} rows", counts["add"]),
        }
        effects = ", ".join(wordings[verb] for verb in counts)
        self._effect.setText(
            tr("In the open sitemap, this will {effects}.", effects=effects) if counts else tr("Nothing is selected.")
        )
        self.confirm.setEnabled(bool(counts))
