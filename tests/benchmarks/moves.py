"""The pairing of a site move: what it costs, and how often it is right."""

from lxml import etree

from editor.formats.tables.table_writers import csv_bytes
from editor.moves.decisions import Decisions
from editor.moves.side import Side
from editor.moves.site_move import SiteMove
from tests.benchmarks import shapes
from tests.benchmarks.measuring import best_costs, python, report, report_table, seconds
from tests.moves import made_moves

MOVES = "import sys; from editor.cli.main import main; assert main(['moves', *sys.argv[1:], '--json']) == 0"
KINDS = {
    "A renamed folder": made_moves.renamed_folder,
    "A shop": made_moves.shop,
    "A blog": made_moves.blog,
    "A Korean site": made_moves.korean_site,
    "Every page reworded": made_moves.reworded_shop,
}


def report_costs(folder, pages):
    """The whole command on two crawl exports with titles, against lxml's parse alone of a sitemap of that size."""
    plain, _ = shapes.write(folder, "plain", pages)
    commands = {
        name: [python(MOVES, *_written(folder / f"{name} {size}", made, size)) for size in (pages // 10, pages)]
        for name, made in KINDS.items()
    }
    costs = {name: best_costs(*pair, repeats=2) for name, pair in commands.items()}
    parse = seconds(lambda: etree.parse(plain))
    for name, (small, large) in costs.items():
        report(
            f"{name}: {pages:,} pages against as many ({large.seconds:.1f} s), in parses", large.seconds / parse, 100
        )
        report("Its peak memory in MB", large.memory * 1024 / 1e6, 500)
        report("Against a tenth of the pages", large.seconds / small.seconds)


def report_accuracy(pages):
    rows = [[f"{pages:,} pages, in %", "Right", "Right of the sure", "Sure", "Sure, though it has no successor"]]
    for name, made in KINDS.items():
        for titled in (True, False):
            figures = made(pages).score(titled=titled)
            rows.append([name if titled else "The same without titles", *(f"{share:.1f}" for share in figures)])
    report_table(rows)


def _written(folder, made, size):
    folder.mkdir()
    move = made(size * 10 // 9)  # each side lacks a tenth
    for name, side in (("old.csv", move.old), ("new.csv", move.new)):
        (folder / name).write_bytes(csv_bytes([("Address", "Title"), *side.items()]))
        yield folder / name


def report_the_workbench(pages):
    """Of a blog, which has one large pattern and many doubtful pages. Each time includes the painting."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from editor.ui.moves.workbench import Workbench
    from editor.ui.state.settings import Settings

    def show():
        shown.append(Workbench(move, {}, Settings()))
        shown[-1].show()
        application.processEvents()

    def accept():
        QTest.keyClick(shown[-1].board.pages, Qt.Key.Key_Return)
        shown[-1].repaint()

    application, shown = QApplication.instance() or QApplication([]), []
    sides = [Side("sitemap.xml", list(side)) for side in made_moves.blog(pages * 10 // 9)[:2]]
    move = SiteMove(*sides, Decisions())
    report(f"{pages:,} pages: seconds until the workbench shows, once they are paired", seconds(show, repeats=1))
    report("Accepting a page, in ms", seconds(accept) * 1000, 16)
    shown[-1].close()
