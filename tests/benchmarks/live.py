"""The live check's rate against a slow local site, while cells are being edited."""

import statistics
import subprocess
import sys
import time
from itertools import cycle

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from editor.ui.table.columns import PRIORITY
from tests.benchmarks.measuring import seconds
from tests.benchmarks.window import Window, wait_until
from tests.support import sitemap

SERVE = """
import sys
from tests.servers.site import Site, page, slow
site = Site()
site.pages["/robots.txt"] = page(404)
site.otherwise = slow(float(sys.argv[1]), page(200, "<head><title>A page</title></head><body>" + "text " * 4000))
print(site.url, flush=True)
sys.stdin.read()
"""


def check_while_editing(folder, pages, delay, connections):
    def edit():
        return seconds(lambda: shown.do(lambda: shown.set_cell(PRIORITY, next(values))), repeats=1)

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", SERVE, str(delay)], **pipes) as server:
        site, values = server.stdout.readline().strip(), cycle(["0.1", "0.2"])
        (folder / "live.xml").write_text(sitemap(*(f"{site}/{number}" for number in range(pages))))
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
