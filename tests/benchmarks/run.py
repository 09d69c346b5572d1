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


def seconds(work, undo=lambda: None, repeats=REPEATS):
    """The best of several runs, since noise only ever adds."""
    times = []
    for _ in range(repeats):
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


def ratios(one, other):
    """Time and peak memory of two pieces of work, each with its file and in a process of its own.

    They take turns, so that a slow spell of the machine hits both.
    """

    def measured(work, path):
        command = [sys.executable, "-m", __spec__.name, work.__name__, str(path)]
        return [float(word) for word in subprocess.run(command, capture_output=True, check=True).stdout.split()]

    runs = [measured(*one) + measured(*other) for _ in range(REPEATS)]
    time_of_one, memory_of_one, time_of_other, memory_of_other = map(min, zip(*runs, strict=True))
    return time_of_one / time_of_other, memory_of_one / memory_of_other


def opening(path):
    return ratios((open_and_validate, path), (parse, path))


def report(name, figure, target=None):
    verdict = "" if target is None else f"{target}" + ("" if figure <= target else " MISSED")
    print(f"| {name} | {figure:.3g} | {verdict} |", flush=True)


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

    name = "50,000 URLs with an image and three alternates"
    window = Window(path, seconds)
    report(f"{name}: Move Site", window.move_site() / seconds(lambda: parse(path)), 5)
    window.close()
    report(f"{name}: open and validate", opening(path)[0], 5)


def main(folder):
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "SITEMAP_EDITOR_HOME": str(folder)}
    full, huge, other = (folder / name for name in ("full.xml", "huge.xml", "other.xml"))
    with huge.open("w") as file:
        file.writelines(generated(HUGE, in_pieces=True))
    print("| Measure | Ratio | Target |\n|---|---|---|")
    # First, because a child process starts with its parent's peak memory.
    slower, larger = opening(huge)
    report("500,000 URLs: open and validate", slower, 2.5)
    report("500,000 URLs: peak memory", larger, 0.8)
    report(
        "500,000 URLs: open and validate, both warm",
        seconds(lambda: open_and_validate(huge)) / seconds(lambda: parse(huge)),
        2.5,
    )
    full.write_text(generated(FULL))
    report("50,000 URLs: open and validate", opening(full)[0])
    in_the_window(full, huge)
    other.write_text(with_extensions(FULL))
    extended(other)
    full.write_text(generated(FULL, "?a=1&amp;b=2"))
    for name, damage in DAMAGE.items():
        other.write_text(damage(full.read_text()))
        report(
            f"Repair, against the clean file: {name}",
            ratios((open_and_validate, other), (open_and_validate, full))[0],
            3,
        )


def measure_here(work, path):
    """Imports are done by a first run on a small file."""
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "small.xml").write_text(with_extensions(30))
        work(Path(scratch) / "small.xml")
    print(seconds(lambda: work(path), repeats=1), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        measure_here(globals()[sys.argv[1]], Path(sys.argv[2]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(scratch))
