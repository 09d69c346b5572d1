"""Every `sitemap-cli` command that the manual shows is run, with local servers in place of example.com."""

import io
import re
import shlex
import sys
from pathlib import Path

import pytest

from editor.cli.main import commands, main
from tests.servers.sftp import PASSWORD
from tests.servers.site import html, linking
from tests.support import SITE, entry, index_of, sitemap, write_text

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "".join(page.read_text("utf-8") for page in sorted(DOCS.glob("*.md")))


@pytest.mark.parametrize("line", re.findall(r"^sitemap-cli (.*)", MANUAL, re.M))
@pytest.mark.usefixtures("qapp")  # or a PDF report would start a Qt without widgets, which the other tests need
def test_example(line, site, sftp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.StringIO(PASSWORD))
    text = site.own(sitemap("/", entry("/blog/a", "2019-01-01")))
    files = {
        "sitemap.xml": text,
        "huge.xml": text,
        "index.xml": site.own(index_of("sitemap.xml")),
        "broken.xml": text.replace("</url>", ""),
    }
    files |= {
        "old.xml": sitemap("/a.html"),
        "new.xml": sitemap("/a/"),
        "remove.txt": "/blog/a",
        "moves.csv": "old,new\n/blog/a,/news/a",
        "pages.csv": f"URL,Date\n{SITE}/a,03/04/2024",
        "sitemap-recipe.toml": re.search("```toml(.*?)```", MANUAL, re.S)[1],
    }
    for name, content in files.items():
        write_text(Path(name), content)
    Path("public").mkdir()
    write_text(Path("public/index.html"), "<p>Home")
    site.pages = {"/": linking("/blog/a"), "/blog/a": html()}
    site.put("sitemap.xml", text.replace("2019", "2018"))
    line = re.sub(r"sftp://\S+", f"{sftp.url} --yes --password-stdin --fingerprint {sftp.fingerprint}", line)
    if "--reapply" in line or line.startswith("history"):
        main(["edit", "sitemap.xml", "--set", "priority=0.9", "--keep", "-o", "saved.xml"])
    if "--review" in line:
        main(["convert", "sitemap.xml", "--to", "review", "-o", "review.xlsx"])
    assert main(shlex.split(line.replace("https://www.example.com", site.url))) == 0


def test_every_command_and_flag_is_in_the_manual():
    def words(group):
        for name in group.list_commands(None):
            command = group.get_command(None, name)
            yield name
            yield from (
                words(command)
                if hasattr(command, "commands")
                else (one.opts[0] for one in command.params if one.opts[0][0] == "-")
            )

    page = (DOCS / "command-line.md").read_text("utf-8")
    assert [word for word in words(commands) if not re.search(rf"[`\[ ]{word}\b", page)] == []
