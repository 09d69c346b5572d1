"""Checks one file, and prints the seconds of each step: `python -m tests.benchmarks.steps FILE`."""

import os
import sys
import time
from contextlib import redirect_stdout
from functools import partial
from importlib import import_module
from pathlib import Path

FILE_STEPS = {
    "Decoding": ("editor.formats.loader", "decode"),
    "lxml judging the XML": ("editor.formats.xml.scanner", "require_well_formed"),
    "Making the entries": ("editor.formats.xml_format", "scan"),
    "Repair": ("editor.formats.xml_format", "read_repairing"),
    "Every rule": ("editor.working.working_copy", "Checker"),
}
_seconds = {}


def _timed(step, work, *arguments, **options):
    """A step within another is not counted twice."""
    start, counted = time.process_time(), sum(_seconds.values())
    try:
        return work(*arguments, **options)
    finally:
        of_inner_steps = sum(_seconds.values()) - counted
        _seconds[step] = _seconds.get(step, 0) + time.process_time() - start - of_inner_steps


def seconds_by_step(path):
    for library in ("click", "lxml.etree"):
        import_module(library)
    _seconds["Starting Python, click and lxml"] = time.process_time()
    _timed("Loading the program", lambda: [import_module(f"editor.cli.{name}") for name in ("main", "commands.check")])
    for step, (module, name) in FILE_STEPS.items():
        _seconds[step] = 0
        setattr(sys.modules[module], name, partial(_timed, step, getattr(sys.modules[module], name)))
    with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        _timed("Reading the file, printing and ending", sys.modules["editor.cli.main"].main, ["check", path])
    return _seconds


if __name__ == "__main__":
    for step, seconds in seconds_by_step(sys.argv[1]).items():
        print(step, seconds, sep="\t")
