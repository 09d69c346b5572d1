import subprocess
import sys

import pytest

from editor.base.errors import SitemapError
from editor.base.progress import Cancelled
from editor.files.guarded_write import Purpose, write_files
from tests.support import write_text

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions and links")


@pytest.fixture
def old(tmp_path):
    write_text(tmp_path / "sitemap.xml", "old")
    return tmp_path / "sitemap.xml"


@pytest.mark.parametrize(
    ("failure", "raised"), [(OSError(28, "No space left on device"), SitemapError), (Cancelled(), Cancelled)]
)
def test_a_failure_halfway_leaves_the_old_file_and_nothing_else(old, failure, raised):
    def chunks():
        yield b"new"
        raise failure

    with pytest.raises(raised):
        write_files({old: chunks()})
    assert [path.read_text("utf-8") for path in old.parent.iterdir()] == ["old"]


def test_a_process_killed_halfway_leaves_the_old_file(old):
    script = (
        "import sys, pathlib; from editor.files.guarded_write import write_files\n"
        "def chunks(): yield b'new' * 99999; print(flush=True); input()\n"
        "write_files({pathlib.Path(sys.argv[1]): chunks()})"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, old], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        assert process.stdout.readline()
        process.kill()
    assert old.read_text("utf-8") == "old"


@posix_only
def test_permissions_and_links_are_kept(old):
    old.chmod(0o640)
    link = old.with_name("link.xml")
    link.symlink_to(old)
    write_files({link: [b"new"]})
    assert (link.is_symlink(), old.read_text("utf-8"), old.stat().st_mode & 0o777) == (True, "new", 0o640)


def test_a_folder_that_takes_no_file_is_named(old):
    with pytest.raises(SitemapError, match="can't be written"):
        write_files({old / "below.xml": [b"new"]})


def test_any_file_that_holds_code_is_protected(old):
    write_files({old: [b"new"]})
    write_text(old, "<?php echo 1;")
    with pytest.raises(SitemapError, match="never overwritten"):
        write_files({old: [b"new"]})


def test_the_programs_own_copies_may_hold_code(old):
    for text in ("<?php echo 1;", "<?php echo 2;"):
        write_files({old: [text.encode()]}, purpose=Purpose.COPY)
    assert old.read_text("utf-8") == "<?php echo 2;"
