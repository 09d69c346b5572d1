"""The benchmark: `python -m tests.benchmarks.run [PART...]`. Every figure is a ratio within this run."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from tests.benchmarks import samples, shapes
from tests.benchmarks.measuring import (
    BARE_PARSE,
    CHECK,
    REPEATS,
    against,
    parse_seconds,
    report,
    report_table,
    seconds,
    whole_process,
)
from tests.benchmarks.shop_server import shop

FULL, HUGE = 50_000, 500_000
PEERS = {
    "scrapy": ("Scrapy", "from scrapy.utils.sitemap import Sitemap; found = list(Sitemap(path.read_bytes()))"),
    "advertools": ("advertools", "import advertools; found = advertools.sitemap_to_df(path.as_uri())"),
    "usp": (
        "ultimate-sitemap-parser",
        "from usp.tree import sitemap_from_str; found = list(sitemap_from_str(path.read_text()).all_pages())",
    ),
}
PEER_READ = "import pathlib, sys; path = pathlib.Path(sys.argv[1]); {}; assert len(found) == {}"
EMPTY_WINDOW = "from PySide6.QtWidgets import *; app = QApplication([]); window = QMainWindow(); window.show()"
OUR_WINDOW = "from editor.ui.app import *; app, windows = start([]); window = windows.open[0]"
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
PAINTED = "; app.processEvents(); window.repaint(); import os; os._exit(0)"


def start(folder):
    report(
        "The window is up, against an empty one", against([OUR_WINDOW + PAINTED], [EMPTY_WINDOW + PAINTED], 15)[0], 2.5
    )


def opening(folder):
    """First, because a child process starts with its parent's peak memory."""
    ten, _ = shapes.write(folder, "plain", 10)
    report("10 URLs: check, against importing lxml", against([CHECK, ten], [BARE_PARSE, ten], 15)[0], 3)
    huge, _ = shapes.write(folder, "plain", HUGE)
    time, memory = against([CHECK, huge], [BARE_PARSE, huge])
    report("500,000 plain URLs and an emoji: check", time, 1.5)
    report("Its peak memory", memory, 0.5)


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


def steps(folder):
    """Where the time of a check goes, in the files that are furthest from their targets."""
    files = [("plain", 10), *((shape, FULL) for shape in ("plain", "addresses", "shop", "faulty")), ("plain", HUGE)]
    columns = []
    for shape, count in files:
        path, sound = shapes.write(folder, shape, count)
        command = [sys.executable, "-m", "tests.benchmarks.steps", path]
        outputs = (subprocess.check_output(command, stderr=subprocess.DEVNULL, text=True) for _ in range(REPEATS))
        runs = [dict(line.split("\t") for line in output.splitlines()) for output in outputs]
        unit = min(whole_process(BARE_PARSE, sound)[0] for _ in range(REPEATS))
        columns.append({step: min(float(run[step]) for run in runs) / unit for step in runs[0]})
    titles = ["Step", *(f"{count:,} {shape}" for shape, count in files)]
    report_table([titles, *([step, *(f"{column[step]:.2f}" for column in columns)] for step in columns[0])])


def crawl(folder):
    """Before any part with a window, because a child process starts with its parent's peak memory."""

    def ours(site, pages, connections):
        out = Path(tempfile.mkdtemp(dir=folder))  # or the crawl would update the last one's sitemap
        return CRAWL, site, pages, connections, out / "sitemap.xml"

    pages, delay = 5000, 0.05
    with shop(pages, delay) as site:
        for connections, target in ((4, 0.8), (8, 0.8), (32, None)):
            rate = pages * delay / connections / whole_process(*ours(site, pages, connections))[0]
            report(f"Crawling 5,000 pages on {connections} connections, against the ideal rate", rate, at_least=target)
    if find_spec("scrapy"):
        with shop(pages, 0) as site:
            time, memory = against(ours(site, pages, 8), [SCRAPY_CRAWL, site, pages, 8], 1)
        report("Crawling 5,000 pages with no delay, against Scrapy's CrawlSpider", time, 1)
        report("Its peak memory, against Scrapy's", memory)
    with shop(100_000, 0) as site:
        report("Crawling 100,000 pages: peak memory in MB", whole_process(*ours(site, 100_000, 8))[1] * 1024 / 1e6, 300)


def growth(folder):
    """Many files should cost in proportion, and input past a limit should cost little."""
    edit = CHECK.replace("'check', sys.argv[1]", "'edit', *sys.argv[1:], '--whole-site', '--set', 'priority=0.31'")
    indexes = {files: samples.write_site(folder / f"{files} files", files, 10) for files in (500, 8000)}
    few, many = (whole_process(edit, index, "-o", index)[0] / files for files, index in indexes.items())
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


def window(folder):
    """Each row has its own unit, measured right after it, since a machine's speed drifts."""
    from editor.base.collector import collector_paused
    from editor.checks.checker import Checker
    from editor.files.file_reader import read_file
    from editor.formats.common.read_result import ReadOptions
    from tests.benchmarks.window import Window

    huge, _ = shapes.write(folder, "plain", HUGE)
    unit = parse_seconds(huge)
    with collector_paused():
        warm = seconds(lambda: Checker(read_file(huge, ReadOptions()).reading.document))
    report("500,000 URLs: open and validate, both warm in one process", warm / unit)
    with Window(huge) as shown:
        for name, measure, target in (
            ("a cell edit, the slowest column", shown.edit_cell, 0.05),
            ("its undo", shown.undo_cell, 0.05),
            ("scrolling", shown.scroll, 0.05),
            ("select all", shown.select_all, 0.05),
            ("sort, the slowest column", shown.sort, 0.6),
            ("a filter with its charts, the slowest term", shown.filter, 0.3),
            ("the same right after a URL is edited", shown.filter_after_an_edit, 0.3),
            ("set every priority", shown.set_every_priority, 1),
            ("undo that", shown.undo_every_priority, 1),
            ("raise, by depth or by rules, the slowest", shown.other_priority_operations, None),
            ("Move Site", shown.move_site, None),
            ("save after one edit", shown.save_one, 0.5),
            ("save after editing every row", shown.save_all, 1.5),
        ):
            report(f"500,000 URLs in the window: {name}", measure() / parse_seconds(huge), target)


def views(folder):
    from tests.benchmarks.window import Window

    def come_up(path, view):
        with Window(path) as shown:
            return shown.come_up(view)

    plain = samples.write(folder / "plain.xml", FULL, "?a=1&amp;b=2")
    shapes = {
        "plain": plain.read_text(),
        "on one line": re.sub(r">\s+<", "><", plain.read_text()),
        "with an image and three alternates": samples.with_extensions(FULL),
        "with a bare & in each": plain.read_text().replace("&amp;", "&"),
    }
    for name, text in shapes.items():
        (path := folder / "shape.xml").write_text(text)
        sound = plain if "&" in name else path
        for view in ("table", "xml", "changes"):
            taken = min(come_up(path, view) for _ in range(3))
            report(f"50,000 URLs, {name}, all edited: the {view} view comes up", taken / parse_seconds(sound), 2)
    with Window(huge := samples.write(folder / "huge.xml", HUGE)) as shown:
        for name, measure in (
            ("scrolling the XML", shown.scroll_xml),
            ("scrolling 500,000 changes", shown.scroll_changes),
            ("typing in the table", shown.type_in_the_table),
            ("typing in the XML and applying it, the slowest step", shown.type_xml),
        ):
            report(f"500,000 URLs in the window: {name}", measure() / parse_seconds(huge), 0.05)


def extensions(folder):
    from tests.benchmarks.window import Window

    (path := folder / "extended.xml").write_text(samples.with_extensions(FULL))
    name = "50,000 URLs with an image and three alternates"
    report(f"{name}: open and validate, whole process", against([CHECK, path], [BARE_PARSE, path])[0], 5)
    with Window(path) as shown:
        report(f"{name}: Move Site", shown.move_site() / parse_seconds(path), 5)


def shapes_shown(folder):
    from tests.benchmarks.window import Window, longest_stall, opening_times

    rows = [["In the window", "First rows", "Problems", "Edit", "Sort", "Filter", "Longest stall"]]
    for shape in shapes.NAMES:
        path, sound = shapes.write(folder, shape, FULL)
        unit = min(whole_process(BARE_PARSE, sound)[0] for _ in range(3))
        figures = [min(times) / unit for times in zip(*(opening_times(path) for _ in range(3)), strict=True)]
        path, sound = shapes.write(folder, shape, HUGE)
        unit = parse_seconds(sound)
        with Window(path, repeats=2) as shown:
            edit = shown.edit_cell()
        with Window(path, repeats=1) as shown:  # a second time, the columns that they need would be at hand
            with longest_stall() as stall:
                sort, filtering = shown.sort(), shown.filter()
            figures += [taken / unit for taken in (edit, sort, filtering, stall())]
        rows.append([shape, *(f"{figure:.2g}" for figure in figures)])
    report_table(rows)


def million(folder):
    from tests.benchmarks.window import whole_job

    small, large = (samples.write_site(folder / str(files), files, FULL) for files in (1, 20))
    unit = 20 * parse_seconds(large.with_name("part-0.xml"))
    each = min(whole_job(small).seconds for _ in range(5))
    jobs = [whole_job(large) for _ in range(2)]
    name = "1,000,000 URLs in 20 files"
    report(f"{name}: open, set every priority and save", min(job.seconds for job in jobs) / unit)
    report(f"{name}: its cost for each URL, against 50,000", min(job.seconds for job in jobs) / 20 / each, 1.5)
    report(f"{name}: the longest stall of the window", max(job.stall for job in jobs) / unit)
    report(f"{name}: the longest wait for Cancel", max(job.cancel for job in jobs) / unit)


def live(folder):
    from tests.benchmarks.live import check_while_editing

    rate, slowdown = check_while_editing(folder, pages=2000, delay=0.05, connections=8)
    report("Checking 2,000 pages on 8 connections, against the ideal rate", rate, at_least=0.8)
    report("A cell edit meanwhile, against one at rest", slowdown)


WHOLE_PROCESSES = (start, opening, readers, steps, crawl, growth, repair)
PARTS = {part.__name__: part for part in (*WHOLE_PROCESSES, extensions, window, shapes_shown, views, million, live)}

if __name__ == "__main__":
    print("| Measure | Ratio | Target |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"QT_QPA_PLATFORM": "offscreen", "SITEMAP_EDITOR_HOME": scratch, "PYTHONPYCACHEPREFIX": scratch}
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
        for name in sys.argv[1:] or PARTS:
            PARTS[name](Path(scratch))
