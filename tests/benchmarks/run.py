"""The benchmark: `python -m tests.benchmarks.run`. Every figure is a ratio of two measurements of this run."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.samples import DAMAGE, generated, with_extensions

REPEATS = 7
FULL, HUGE = 50_000, 500_000


def seconds(work, undo=lambda: None):
    """The best of several runs, since noise only ever adds."""
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
        del result
        undo()
    return min(times)


def parse(path):
    from lxml import etree

    return etree.fromstring(path.read_bytes())


def open_and_validate(path):
    from editor.checks.checker import Checker
    from editor.formats.loading import read
    from editor.formats.reading import ReadOptions
    from editor.model.work import collector_paused

    with collector_paused():
        return Checker(read(path, ReadOptions()).document)


def peak_memory(work, path):
    """Of a process that does nothing else, its start-up included."""
    command = [sys.executable, "-m", __spec__.name, work.__name__, str(path)]
    return int(subprocess.run(command, capture_output=True, check=True).stdout)


def report(name, ratio, target=None):
    verdict = "" if target is None else f"{target}" + ("" if ratio <= target else " MISSED")
    print(f"| {name} | {ratio:.3g} | {verdict} |", flush=True)


def in_the_window(full, huge):
    from tests.benchmarks.window import Window

    window = Window(full, seconds)
    for name, measure, target in (
        ("select all", window.select_all, 1.5),
        ("sort, the slowest column", window.sort, 1.5),
        ("a filter keystroke with its charts, the slowest term", window.filter, 0.5),
        ("set every priority", window.set_every_priority, 1.5),
        ("undo that", window.undo, 1.5),
        ("raise, by depth or by rules, the slowest", window.other_priority_operations, 1.5),
        ("Move Site", window.move_site, 2),
    ):
        report(f"50,000 URLs: {name}", measure() / seconds(lambda: parse(full)), target)
    edit = window.edit_cell()
    window.close()
    window = Window(huge, seconds)
    report("A cell edit at 500,000 URLs, against one at 50,000", window.edit_cell() / edit)
    window.close()


def extended(path):
    from tests.benchmarks.window import Window

    path.write_text(with_extensions(FULL))
    name = "50,000 URLs with an image and three alternates"
    report(f"{name}: open and validate", seconds(lambda: open_and_validate(path)) / seconds(lambda: parse(path)), 5)
    window = Window(path, seconds)
    report(f"{name}: Move Site", window.move_site() / seconds(lambda: parse(path)), 5)
    window.close()


def main(folder):
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "SITEMAP_EDITOR_HOME": str(folder)}
    full, huge, damaged = (folder / name for name in ("full.xml", "huge.xml", "damaged.xml"))
    full.write_text(generated(FULL))
    with huge.open("w") as file:
        file.writelines(generated(HUGE, in_pieces=True))
    print("| Measure | Ratio | Target |\n|---|---|---|")
    report("500,000 URLs: peak memory", peak_memory(open_and_validate, huge) / peak_memory(parse, huge), 0.8)
    report(
        "500,000 URLs: open and validate", seconds(lambda: open_and_validate(huge)) / seconds(lambda: parse(huge)), 2.5
    )
    unit = seconds(lambda: parse(full))
    report("50,000 URLs: open and validate", seconds(lambda: open_and_validate(full)) / unit)
    in_the_window(full, huge)
    extended(full)
    full.write_text(generated(FULL, "?a=1&amp;b=2"))
    for name, damage in DAMAGE.items():
        damaged.write_text(damage(full.read_text()))
        ratio = seconds(lambda: open_and_validate(damaged)) / seconds(lambda: open_and_validate(full))
        report(f"Repair, against the clean file: {name}", ratio, 3)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        globals()[sys.argv[1]](Path(sys.argv[2]))
        print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(scratch))
