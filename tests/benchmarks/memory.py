"""Timings of remembering and of putting back, in a real window."""

import shutil
from unittest.mock import patch

from lxml import etree

from editor.base.data_folder import data_folder
from editor.operations.recipes.steps import Step
from editor.operations.rows.removal import DeleteRows
from editor.operations.urls.rewrites import MoveSite
from editor.operations.values.fields import Set
from editor.operations.values.priority import Adjust
from editor.ui.state.job_queue import JobQueue
from tests.benchmarks.measuring import seconds
from tests.benchmarks.samples import SITE
from tests.benchmarks.window import Window, wait_until

CASES = {
    "two rules and 100 page edits": [
        Step(Set("priority", "0.35"), r"regex:[01]\D*$"),
        Step(DeleteRows(), "77"),
        Step(Adjust("0.01"), r"regex:\D4\d\d\D*$"),
    ],
    "a rule for every page": [Step(Set("priority", "0.35"))],
    "a move to another host": [Step(MoveSite(SITE, "https://live.shop.test"))],
    "an edit of each page": [Step(Adjust("0.01"))],
}


def putting_back(path, steps):
    """In lxml parses: from the click to the repaint, and working the offer out."""
    shutil.rmtree(data_folder() / "sitemaps", ignore_errors=True)
    generated = path.read_bytes()
    with Window(path) as shown:
        for step in steps:
            shown.do(lambda step=step: shown.perform(step))
        shown.do(shown.command("save"))
        shown.rest()
    path.write_bytes(generated)
    with Window(path) as shown:
        memory = shown.context.memory

        def plan():
            memory.refresh()
            wait_until(lambda: memory.review)

        def undo():
            shown.do(shown.command("undo"))
            shown.rest()
            assert memory.review.gone

        planning = seconds(plan, shown.rest, 3)
        click = seconds(lambda: shown.do(shown.page.commands.kept.put_back), undo, 3)
    parse = seconds(lambda: etree.fromstring(generated))
    return click / parse, planning / parse


def added_waits(path):
    """With an edit of every page kept already. Without the queue's work, nothing is remembered."""

    generated = path.read_bytes()

    def waits():
        path.write_bytes(generated)
        with Window(path) as shown:
            opening = seconds(lambda: shown.do(lambda: shown.page.commands.opener.load([path])), shown.rest)
            return opening, shown.save_all()

    remembering = waits()
    with patch.object(JobQueue, "add"):
        forgetting = waits()
    return {task: one / other for task, one, other in zip(("an open", "a save"), remembering, forgetting, strict=True)}
