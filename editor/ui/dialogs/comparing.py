"""The differences between the document and another version of it."""

from collections import Counter
from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from editor.model.entry import Entry
from editor.model.words import printable
from editor.operations import comparing
from editor.operations.comparing import Difference
from editor.ui import look
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.panels.lines import Lines

Exporter = Callable[[str, bytes], None]  # the ending of the suggested name, and the content


class CompareDialog(FormDialog):
    def __init__(
        self, parent: QWidget, name: str, both_ways: Sequence[list[Difference]], notice: str, export: Exporter
    ) -> None:
        """`both_ways` has the differences with the document as the newer version, and as the older."""
        body = QWidget()
        super().__init__(parent, f"Compare with {name}", "Take Selected", body)
        self._both_ways = both_ways
        self._lines = Lines("Differences", ("Difference", "URL", "Old", "New"), selectable=True)
        self._summary = look.label()
        self._is_older = self.form.radios(
            "The open sitemap is:", {False: "The &newer one", True: "The &older one"}, False
        )
        self.form.note(f"Select differences and take them, to make those rows as they are in {name}.")
        if notice:
            self.form.say(notice)
        self._redirects, listing = (
            QPushButton("Export &Redirects…", autoDefault=False),
            QPushButton("Export &List…", autoDefault=False),
        )
        row, column = QHBoxLayout(), QVBoxLayout(body)
        row.addWidget(self._summary, 1)
        row.addWidget(listing)
        row.addWidget(self._redirects)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(row)
        column.addWidget(self._lines)
        listing.clicked.connect(lambda: export("-differences.csv", comparing.differences_csv(self._found)))
        self._redirects.clicked.connect(lambda: export("-redirects.csv", comparing.redirects_csv(self._found)))
        self._lines.selectionModel().selectionChanged.connect(self._allow_taking)
        self.form.changed.connect(self._show)
        self.resize(980, 560)
        self._show()
        self._lines.setFocus()

    @property
    def _found(self) -> list[Difference]:
        return self._both_ways[self._is_older.value()]

    def chosen(self) -> list[tuple[Entry | None, Entry | None]]:
        """For each, the document's entry and the other's."""
        picked = map(self._found.__getitem__, self._lines.selected_lines())
        return [(one.old, one.new) if self._is_older.value() else (one.new, one.old) for one in picked]

    def _show(self) -> None:
        found = self._found

        def line(number: int) -> list[str]:
            return [
                found[number].kind.title(),
                *map(printable, (found[number].loc, *comparing.described(found[number]))),
            ]

        counts = Counter(difference.kind for difference in found)
        self._summary.setText(
            ", ".join(f"{counts[kind]:,} {kind}" for kind in ("added", "removed", "changed", "moved"))
        )
        self._redirects.setEnabled(bool(counts["moved"]))
        self._lines.show_lines(len(found), line)
        self._allow_taking()

    def _allow_taking(self) -> None:
        self.confirm.setEnabled(self._lines.selectionModel().hasSelection())
