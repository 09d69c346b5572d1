"""The benchmark: `python -m tests.benchmarks.run [PART...]`. Compare figures only within one run."""

import os
import shutil
import statistics
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from tests.benchmarks import samples, shapes
from tests.benchmarks.measuring import (
    BARE_PARSE,
    CHECK,
    against,
    best_costs,
    cost_of,
    python,
    report,
    report_table,
)
from tests.benchmarks.shop_server import shop

FULL = 50_000
PEERS = {
    "scrapy": ("Scrapy", "from scrapy.utils.sitemap import Sitemap; found = list(Sitemap(path.read_bytes()))"),
    "advertools": ("advertools", "import advertools; found = advertools.sitemap_to_df(path.as_uri())"),
    "usp": (
        "ultimate-sitemap-parser",
        "from usp.tree import sitemap_from_str; found = list(sitemap_from_str(path.read_text()).all_pages())",
    ),
}
PEER_READ = "import pathlib, sys; path = pathlib.Path(sys.argv[1]); {}; assert len(found) == {}"
EMPTY_WINDOW = """
import os
from PySide6.QtWidgets import *
app = QApplication([]); window = QMainWindow(); window.show(); app.processEvents(); window.repaint(); os._exit(0)
"""
CONVERT = CHECK.replace("'check', sys.argv[1]", "'convert', sys.argv[1], '-o', sys.argv[2]")
CRAWL = """
import sys; from pathlib import Path; from editor.cli.main import main
site, pages, connections, out = sys.argv[1:]
main(["crawl", site, "--connections", connections, "-o", out])
assert sum(part.read_text().count("<url>") for part in Path(out).parent.glob("*.xml")) == int(pages)
"""
SCRAPY_CRAWL = """
import sys
from scrapy.crawler import CrawlerProcess
from scrapy.linkextractors import LinkExtractor
from scrapy.spiders import CrawlSpider, Rule
site, pages, connections = sys.argv[1:]
found = set()
class Spider(CrawlSpider):
    name, start_urls = "shop", [site + "/"]
    rules = [Rule(LinkExtractor(), callback=lambda response: found.add(response.url), follow=True)]
settings = {"CONCURRENT_REQUESTS_PER_DOMAIN": connections, "DOWNLOAD_DELAY": 0, "ROBOTSTXT_OBEY": True}
process = CrawlerProcess(settings | {"LOG_ENABLED": False, "TELNETCONSOLE_ENABLED": False})
process.crawl(Spider)
process.start()
assert len(found) == int(pages)
"""


def launch(folder):
    """Processor time from the start until a cell has taken an edit."""
    for count, target in ((100, 3), (FULL, 5)):
        path, _ = shapes.write(folder, "plain", count)
        commands = [python(EMPTY_WINDOW), _launching(path)]
        if soffice := shutil.which("soffice"):
            cost_of(python(CONVERT, path, table := folder / "pages.csv"))
            profile = f"-env:UserInstallation={(folder / 'calc').as_uri()}"
            commands.append([soffice, profile, "--headless", "--convert-to", "csv", "--outdir", folder / "out", table])
        empty, ours, *calc = (cost.processor_seconds for cost in best_costs(*commands, repeats=15))
        report(f"{count:,} URLs: launch and edit ({ours:.2f} s), against an empty window", ours / empty, target)
        for taken in calc:
            report(f"LibreOffice Calc, with no window, reads and writes them as CSV ({taken:.2f} s)", taken / empty)


def readers(folder):
    """Time and peak memory on each shape. The other programs only read."""
    peers = {name: code for module, (name, code) in PEERS.items() if find_spec(module)}
    rows = [["50,000 URLs", "`sitemap-cli check`", "The same, cut off", *peers]]
    for shape in shapes.NAMES:
        path, sound = shapes.write(folder, shape, FULL)
        os.truncate(shutil.copy(path, cut := folder / "cut.xml"), path.stat().st_size - 60)
        ours = (against([CHECK, file], [BARE_PARSE, sound]) for file in (path, cut))
        rows.append([shape, *("{:.1f} / {:.2f}".format(*figures) for figures in ours)])
        for code in peers.values():
            try:
                figures = against([PEER_READ.format(code, FULL), path], [BARE_PARSE, sound], 2)
                rows[-1].append("{:.1f} / {:.2f}".format(*figures))
            except ChildProcessError:
                rows[-1].append("loses URLs")
    report_table(rows)


def crawl(folder):
    def ours(site, pages, connections):
        out = Path(tempfile.mkdtemp(dir=folder))  # or the crawl would update the last one's sitemap
        return CRAWL, site, pages, connections, out / "sitemap.xml"

    pages, delay = 5000, 0.05
    with shop(pages, delay) as site:
        for connections, target in ((4, 0.8), (8, 0.8), (32, None)):
            rate = pages * delay / connections / cost_of(python(*ours(site, pages, connections))).seconds
            report(f"Crawling 5,000 pages on {connections} connections, against the ideal rate", rate, at_least=target)
    if find_spec("scrapy"):
        with shop(pages, 0) as site:
            time, memory = against(ours(site, pages, 8), [SCRAPY_CRAWL, site, pages, 8], 1)
        report("Crawling 5,000 pages with no delay, against Scrapy's CrawlSpider", time, 1)
        report("Its peak memory, against Scrapy's", memory)
    with shop(100_000, 0) as site:
        report(
            "Crawling 100,000 pages: peak memory in MB",
            cost_of(python(*ours(site, 100_000, 8))).memory * 1024 / 1e6,
            300,
        )


def growth(folder):
    """Many files should cost in proportion, and input past a limit should cost little."""
    edit = CHECK.replace("'check', sys.argv[1]", "'edit', *sys.argv[1:], '--whole-site', '--set', 'priority=0.31'")
    indexes = {files: samples.write_site(folder / f"{files} files", files, 10) for files in (500, 8000)}
    few, many = (cost_of(python(edit, index, "-o", index)).seconds / files for files, index in indexes.items())
    report("Editing and saving an index of 8,000 sitemaps: cost for each, against 500", many / few, 1.5)
    plain, _ = shapes.write(folder, "plain", FULL)
    for name, line in (("a list", "https://shop.test/{}\n"), ("a table in quotes", '"https://shop.test/{}","0.5"\n')):
        with (too_long := folder / "too-long.txt").open("w") as file:
            file.writelines(map(line.format, range(2_000_001)))
        report(
            f"Refusing {name} of 2,000,001 lines, against checking 50,000 URLs",
            against([CHECK, too_long], [CHECK, plain])[0],
        )


def repair(folder):
    clean, other = samples.write(folder / "clean.xml", FULL, "?a=1&amp;b=2"), folder / "other.xml"
    quietly = CHECK.replace("'check', sys.argv[1]", "'convert', sys.argv[1], '-o', '-'")
    for name, damage in samples.DAMAGE.items():
        other.write_text(damage(clean.read_text()))
        report(
            f"50,000 URLs: converting with {name}, against the clean file",
            against([quietly, other], [quietly, clean], 3)[0],
            3,
        )


def moves(folder):
    from tests.benchmarks.moves import report_accuracy, report_costs, report_the_workbench

    report_costs(folder, FULL)
    report_accuracy(5000)
    report_the_workbench(FULL)


def sizes(folder):
    """Seconds for each everyday task. The million is an index of 20 sitemaps."""
    from tests.benchmarks.window import Window, longest_stall

    paths = [shapes.write(Path(tempfile.mkdtemp(dir=folder)), "plain", count)[0] for count in (1000, FULL)]
    paths.append(samples.write_site(folder / "million", 20, FULL))
    columns = []
    for path in paths:  # before any window, because a child process starts with its parent's peak memory
        launched, checked = best_costs(_launching(path), python(CHECK, path), repeats=3)
        columns.append({"Launch, open and edit a cell": launched.seconds, "`sitemap-cli check`": checked.seconds})
        columns[-1]["Memory of the window, in MB"] = launched.memory * 1024 / 1e6
    for path, column in zip(paths, columns, strict=True):
        with Window(path, repeats=2) as shown, longest_stall() as stall:
            column["Edit a cell"] = shown.edit_cell()
            column["Sort"] = shown.sort()
            column["Search"] = shown.filter()
            column["Set every priority"] = shown.set_every_priority()
            column["Move the site to another host"] = shown.move_site()
            column["Show the XML, after editing every row"] = shown.come_up("xml")
            column["Show Changes, after editing every row"] = shown.come_up("changes")
            column["Save, after editing every row"] = shown.save_all()
            column["The longest that the window stood still"] = stall()
    rows = [[task, *(f"{column[task]:.3g}" for column in columns)] for task in columns[0]]
    report_table([["Seconds", "1,000 URLs", "50,000", "1,000,000"], *rows])


def inputs(folder):
    from tests.benchmarks.inputs import input_times

    for kind, times in input_times(shapes.write(folder, "plain", FULL)[0]).items():
        usual, slowest = statistics.median(times) * 1000, statistics.quantiles(times, n=100)[-1] * 1000
        report(f"50,000 URLs, {kind}: the slowest 1% in ms (usually {usual:.0f})", slowest, 16)


def extensions(folder):
    """Files with very many images or languages on a page."""
    from tests.benchmarks.window import Window

    (languages := folder / "languages.xml").write_text(samples.with_many_languages(sets=80, languages=50))
    fix = CHECK.replace("'check', sys.argv[1]", "'fix', sys.argv[1], '--unsafe', '-o', '-'")
    fixed, checked = best_costs(python(fix, languages), python(CHECK, languages), repeats=3)
    name = f"80 sets of 50 languages, each page lacking a link: fix --unsafe ({fixed.seconds:.1f} s), against check"
    report(name, fixed.seconds / checked.seconds)
    (images := folder / "images.xml").write_text(samples.with_many_faulty_images(10_000))
    with Window(images) as shown:
        report("One page with 10,000 faulty images: seconds until the XML shows", shown.come_up("xml"))


def tabs(folder):
    from tests.benchmarks.tabs import tab_times

    for tab, what in (("image", "250,000 images"), ("video", "a video each"), ("hreflang", "5 languages")):
        counted, uncounted, edit, replace = tab_times(folder / "tabs.xml", tab, FULL)
        report(f"50,000 pages with {what}: the tab comes up, in parses", counted, 3)
        report("The same, before the background has counted them", uncounted, 3)
        report("An edit of a cell, in ms", edit, 16)
        report("Replacing the host in all, in parses", replace)


def live(folder):
    from tests.benchmarks.live import check_while_editing

    rate, slowdown = check_while_editing(folder, pages=2000, delay=0.05, connections=8)
    report("Checking 2,000 pages on 8 connections, against the ideal rate", rate, at_least=0.8)
    report("A cell edit meanwhile, against one at rest", slowdown)


def memory(folder):
    """What remembering adds to a wait, and what putting back costs, for few kept edits and for very many."""
    from tests.benchmarks.memory import CASES, added_waits, putting_back

    for shape in ("plain", "shop"):
        path, _ = shapes.write(Path(tempfile.mkdtemp(dir=folder)), shape, FULL)
        for name, steps in CASES.items():
            click, plan = putting_back(path, steps)
            report(f"{shape}, {name}: Put Them Back, in parses", click, 3)
            report("Working it out beforehand, in the background", plan)
        for task, ratio in added_waits(path).items():
            report(f"{shape}: the wait for {task}, against one with nothing remembered", ratio, 1.1)


def _launching(path):
    return [sys.executable, "-m", "tests.benchmarks.launch", path]


# Parts that measure memory come before those with a window, because a child starts with its parent's peak memory.
PARTS = {
    part.__name__: part
    for part in (launch, readers, crawl, growth, repair, moves, sizes, inputs, extensions, tabs, live, memory)
}

if __name__ == "__main__":
    print("| Measure | Figure | Target |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"QT_QPA_PLATFORM": "offscreen", "SITEMAP_EDITOR_HOME": scratch, "PYTHONPYCACHEPREFIX": scratch}
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
        for name in sorted(sys.argv[1:] or PARTS, key=list(PARTS).index):
            PARTS[name](Path(scratch))
