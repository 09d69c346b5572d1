"""The live check's rate against a slow local site, while cells are being edited."""

import statistics
import time
from itertools import cycle

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from editor.ui.table.columns import PRIORITY
from tests.benchmarks.measuring import seconds
from tests.benchmarks.shop_server import shop
from tests.benchmarks.window import Window, wait_until
from tests.support import sitemap


def check_while_editing(folder, pages, delay, connections):
    def edit():
        return seconds(lambda: shown.do(lambda: shown.set_cell(PRIORITY, next(values))), repeats=1)

    values = cycle(["0.1", "0.2"])
    with shop(pages, delay) as site:
        (folder / "live.xml").write_text(sitemap(*(f"{site}/products/item-{number}" for number in range(pages))))
        with Window(folder / "live.xml") as shown:
            shown.context.settings.connections = connections
            at_rest, meanwhile = [edit() for _ in range(20)], []
            QTimer.singleShot(0, lambda: QApplication.activeModalWidget().accept())
            shown.command("check-pages")()
            start, typist = time.perf_counter(), QTimer(interval=300)
            typist.timeout.connect(lambda: meanwhile.append(edit()))
            typist.start()
            wait_until(lambda: len(shown.page.state.working.checker.page_states.ids["ok"]) == pages)
            taken = time.perf_counter() - start
            typist.stop()
    return pages * delay / connections / taken, statistics.median(meanwhile) / statistics.median(at_rest)
