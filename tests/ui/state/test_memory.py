"""Jobs put off the cyclic collector, so what is large must be freed without it."""

import gc
import threading
import tracemalloc
import weakref

import pytest

from editor.base.collector import collector_paused
from editor.base.errors import SitemapError
from editor.files.file_reader import read_file
from editor.formats.common.read_result import ReadOptions
from editor.ui.state.jobs import Jobs
from tests.benchmarks import samples
from tests.support import sitemap, write_text


class Built:
    pass


def test_a_closed_window_lets_go_of_its_document(app, windows, qtbot):
    windows.start([app.write(sitemap("/a"), "a.xml")])
    qtbot.waitUntil(lambda: windows.open[0].page.state.is_open)
    state = weakref.ref(windows.open[0].page.state)
    with collector_paused():
        windows.open[0].close()
        qtbot.waitUntil(lambda: state() is None)


@pytest.mark.parametrize("end", [Jobs.finish, Jobs.drop])
@pytest.mark.parametrize("is_refused", [False, True])
def test_a_job_that_ends_early_lets_go_of_what_it_built(app, end, is_refused):
    def work(progress):
        built = Built()
        alive.add(built)
        may_go_on.wait()
        while not is_refused:
            progress(0)
        raise SitemapError("No.")

    alive, may_go_on, jobs = weakref.WeakSet(), threading.Event(), Jobs(app.window, patience=0)
    with collector_paused():
        jobs.run("", work, pytest.fail, lambda _: None)
        app.qtbot.waitUntil(lambda: len(alive) == 1)
        may_go_on.set()
        end(jobs)
        assert not alive


@pytest.mark.parametrize("damage", [str, *samples.DAMAGE.values()], ids=["clean", *samples.DAMAGE])
def test_reading_leaves_no_copy_of_the_text(tmp_path, damage):
    path = samples.write(tmp_path / "sitemap.xml", 1000, "?a=1&amp;b=2")
    write_text(path, damage(path.read_text("utf-8")))
    with collector_paused():
        tracemalloc.start()
        read_file(path, ReadOptions())
        before, _ = tracemalloc.get_traced_memory()
        gc.collect(0)  # only a full collection empties Python's free lists, which would count too
        after, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert before - after < path.stat().st_size / 2
