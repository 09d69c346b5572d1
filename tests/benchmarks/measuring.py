"""Clocks, and the rows of the table."""

import os
import subprocess
import sys
import time
from typing import NamedTuple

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


class Cost(NamedTuple):
    seconds: float
    memory: float  # at its peak, in the system's unit: kB on Linux
    processor_seconds: float


def python(code, *arguments):
    return [sys.executable, "-c", code, *arguments]


def best_costs(*commands, repeats=REPEATS):
    """The commands take turns, so that a slow spell of the machine hits them all."""
    rounds = [[cost_of(command) for command in commands] for _ in range(repeats)]
    return [Cost(*map(min, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def against(one, other, repeats=REPEATS):
    """Time and peak memory of one whole process against another's. Each is Python code and its arguments."""
    ours, theirs = best_costs(python(*one), python(*other), repeats=repeats)
    return ours.seconds / theirs.seconds, ours.memory / theirs.memory


def cost_of(command):
    start, memory, processor = time.perf_counter(), float("nan"), float("nan")
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        if hasattr(os, "wait4"):
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            memory, processor = usage.ru_maxrss, usage.ru_utime + usage.ru_stime
    if process.returncode:
        raise ChildProcessError(command)
    return Cost(time.perf_counter() - start, memory, processor)


def report(name, figure, at_most=None, at_least=None):
    target = f"≥ {at_least}" if at_least else f"≤ {at_most}" if at_most else ""
    is_missed = figure > (at_most or figure) or figure < (at_least or figure)
    print(f"| {name} | {figure:{'.2g' if figure < 100 else '.0f'}} | {target}{' MISSED' * is_missed} |", flush=True)


def report_table(rows):
    titles, *figures = rows
    for row in (titles, ["---"] * len(titles), *figures):
        print(f"| {' | '.join(row)} |", flush=True)
