"""Clocks, and the rows of the table."""

import os
import subprocess
import sys
import time

REPEATS = 5
BARE_PARSE = "import os, sys; from lxml import etree; tree = etree.parse(sys.argv[1]); os._exit(0)"
CHECK = "import sys; from editor.cli.main import main; main(['check', sys.argv[1]])"


def seconds(work, reset=lambda: None, repeats=REPEATS):
    """The best of several runs, since noise only ever adds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
        del result
        reset()
    return min(times)


def parse_seconds(path):
    """Warm, which makes it the smallest unit that could be chosen."""
    from lxml import etree

    data = path.read_bytes()
    return seconds(lambda: etree.fromstring(data))


def against(one, other, repeats=REPEATS):
    """Time and peak memory of one whole process against another's. Each is Python code and its arguments.

    They take turns, so that a slow spell of the machine hits both.
    """
    runs = [(*whole_process(*one), *whole_process(*other)) for _ in range(repeats)]
    time_of_one, memory_of_one, time_of_other, memory_of_other = map(min, zip(*runs, strict=True))
    return time_of_one / time_of_other, memory_of_one / memory_of_other


def whole_process(code, *arguments):
    """Its seconds, and its peak memory in the system's unit: kB on Linux."""
    start, memory = time.perf_counter(), float("nan")
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", code, *map(str, arguments)], **quiet) as process:
        if hasattr(os, "wait4"):
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode, memory = os.waitstatus_to_exitcode(status), usage.ru_maxrss
    if process.returncode:
        raise ChildProcessError(code)
    return time.perf_counter() - start, memory


def report(name, figure, at_most=None, at_least=None):
    target = f"≥ {at_least}" if at_least else f"≤ {at_most}" if at_most else ""
    is_missed = figure > (at_most or figure) or figure < (at_least or figure)
    print(f"| {name} | {figure:{'.2g' if figure < 100 else '.0f'}} | {target}{' MISSED' * is_missed} |", flush=True)


def report_table(rows):
    titles, *figures = rows
    for row in (titles, ["---"] * len(titles), *figures):
        print(f"| {' | '.join(row)} |", flush=True)
