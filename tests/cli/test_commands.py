import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

from editor.cli.main import main
from editor.files import originals
from tests.support import SITE, entry, image, sitemap, write_text

FAULTY = sitemap("/a?x&y", entry("/b#top", priority="0,8"))


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def cli(content, *arguments):
        write_text(Path("in.xml"), content)
        code = main([arguments[0], "in.xml", *arguments[1:]])
        return code, *capsys.readouterr()

    return cli


def test_check_lists_repairs_and_problems_by_line(cli):
    code, out, _ = cli(FAULTY, "check")
    assert code == 1
    assert [line.split(": ")[:2] for line in out.splitlines()] == [
        ["in.xml:4", "repair bare-ampersand"],
        ["in.xml:6", "warning url-fragment"],
        ["in.xml:6", "error priority-invalid"],
    ]


def test_check_as_json(cli):
    report = json.loads(cli(FAULTY, "check", "--json", "--ignore", "url-fragment")[1])
    assert report["files"] == [{"path": "in.xml", "kind": "urlset", "entries": 2, "encoding": "UTF-8"}]
    assert report["repairs"] == [
        {"path": "in.xml", "kind": "bare-ampersand", "line": 4, "message": "A bare & was escaped as &amp;."}
    ]
    (problem,) = report["problems"]
    assert (
        problem.items()
        >= {"rule": "priority-invalid", "severity": "error", "row": 2, "field": "priority", "line": 6}.items()
    )


def test_warnings_fail_only_when_strict(cli):
    assert [cli(sitemap("/a#top"), "check", *flags)[0] for flags in ([], ["--strict"])] == [0, 1]


def test_convert_changes_no_value_and_the_ending_picks_the_format(cli):
    assert cli(FAULTY, "convert", "-o", "out.xml.gz")[0] == 0
    assert gzip.decompress(Path("out.xml.gz").read_bytes()).decode() == FAULTY.replace("&", "&amp;")
    assert cli(FAULTY, "convert", "--to", "csv", "-o", "-")[1].splitlines()[::2] == [
        "loc,lastmod,changefreq,priority",
        f'{SITE}/b#top,,,"0,8"',
    ]


def test_convert_joins_several_inputs_and_says_what_a_format_leaves_out(cli):
    write_text(Path("list.txt"), f"{SITE}/b\n")
    _, out, err = cli(sitemap(entry("/a", extra=image("x"))), "convert", "list.txt", "--to", "txt", "-o", "-")
    assert out == f"{SITE}/a\n{SITE}/b\n"
    assert "extensions of 1 URL are left out" in err


def test_fix_exits_with_1_while_errors_are_left(cli):
    text = sitemap(entry("/a", changefreq="Daily", priority="7"))
    assert cli(text, "fix", "-o", "-")[:2] == (1, text.replace("Daily", "daily"))
    assert cli(text, "fix", "--unsafe", "-o", "-")[:2] == (0, text.replace("Daily", "daily").replace(">7", ">1.0"))


def test_edit_sets_fields_where_the_filter_matched_at_first(cli):
    arguments = "edit", "--where", "priority:none", "--set", "priority=0,3", "--set", "changefreq=daily"
    text = sitemap("/a", entry("/b", priority="1"))
    assert cli(text, *arguments, "-o", "-")[:2] == (
        0,
        sitemap(entry("/a", None, "daily", "0.3"), entry("/b", priority="1")),
    )
    _, out, _ = cli(text, *arguments, "--dry-run", "-o", "out.xml")
    assert out == f"{SITE}/a: Frequency, Priority: (not set), (not set) -> daily, 0.3\n"
    assert not Path("out.xml").exists()


def test_front_matter_is_kept_only_in_its_own_file(cli):
    text = "---\n---\n" + sitemap("/a")
    assert cli(text, "convert", "-o", "-")[1] == sitemap("/a")
    cli(text, "convert", "-o", "in.xml")
    assert Path("in.xml").read_text("utf-8") == text


@pytest.mark.parametrize(
    ("content", "arguments", "cause"),
    [
        ("<html>", "convert -o out.xml", "HTML"),
        (f"url,lastmod\n{SITE}/,03/04/2024", "convert -o out.xml", "--date-order"),
        (f"url,owner\n{SITE}/,me", "convert --to csv -o in.xml", "not read"),
        ("/a\n/b\n", "convert -o out.xml", "--base-url"),
        (sitemap("/a"), "convert missing.xml -o out.xml", "missing.xml: The file can't be read"),
        (sitemap("/a"), "convert -o out.doc", "--to"),
        (sitemap("/a"), "convert", "Missing option"),
        (sitemap("/a"), "check --ignore nothing", "no rule"),
        (sitemap("/a"), "edit --set priority=7 -o out.xml", "not a priority"),
        (sitemap("/a"), "edit --set colour=red -o out.xml", "FIELD=VALUE"),
        (sitemap("/a"), "edit --where depth>x --set priority=1 -o out.xml", "depth>2"),
        (sitemap("/a", "<?php more() ?>"), "convert -o in.xml", "never overwritten"),
    ],
)
def test_a_refusal_is_one_line_with_exit_2_and_nothing_written(cli, content, arguments, cause):
    code, out, err = cli(content, *arguments.split())
    assert (code, out) == (2, "")
    assert cause in err
    assert len(err.splitlines()) == 1
    assert [(path.name, path.read_text("utf-8")) for path in Path().iterdir()] == [("in.xml", content)]


def test_it_starts_without_qt():
    script = "import sys, editor.cli.main; print([name for name in sys.modules if 'PySide' in name])"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"


def test_the_manuals_rule_table_is_the_one_that_the_rules_give(capsys):
    main(["rules"])
    assert capsys.readouterr().out in (Path(__file__).parents[2] / "docs" / "rules.md").read_text("utf-8")


def test_diff_never_writes_over_a_sitemap_that_it_compares(cli):
    assert cli(FAULTY, "diff", "in.xml", "--csv", "in.xml")[0] == 2
    assert Path("in.xml").read_text("utf-8") == FAULTY


def test_split_files_are_named_after_an_index_in_any_letter_case(cli):
    cli(sitemap("/a"), "convert", "--split", "-o", "OUT.XML")
    assert Path("OUT-1.xml").exists()


@pytest.mark.parametrize("arguments", [["--set", "loc="], ["--set", "LOC= ", "--where", "nothing"]])
def test_urls_are_never_cleared(cli, arguments):
    code, _, notes = cli(sitemap("/a"), "edit", *arguments, "-o", "in.xml")
    assert (code, Path("in.xml").read_text("utf-8")) == (2, sitemap("/a"))
    assert "A URL can't be cleared" in notes


@pytest.mark.parametrize("arguments", [["convert"], ["fix"], ["edit", "--set", "priority=0.5"]])
def test_writing_over_a_damaged_input_keeps_its_original(cli, arguments):
    damaged = "Warning: no database\n" + sitemap("/a")
    cli(damaged, *arguments, "-o", "elsewhere.xml")
    assert originals.latest(Path("in.xml")) is None
    code, _, notes = cli(damaged, *arguments, "-o", "in.xml")
    kept = originals.latest(Path("in.xml"))
    assert (code, kept.read_text("utf-8")) == (0, damaged)
    assert str(kept) in notes


def test_fix_counts_the_rows_that_it_deletes_and_refuses_to_delete_all(run, tmp_path):
    write_text(tmp_path / "some.xml", sitemap("/a", entry("undefined"), entry("/a", priority="0.1")))
    assert "deleted 2 rows" in run("fix", "some.xml", "--unsafe", "-o", "-")[2]
    write_text(tmp_path / "all.xml", sitemap(entry("undefined"), entry("null")))
    code, _, notes = run("fix", "all.xml", "--unsafe", "-o", "out.xml")
    assert (code, "without any of its 2 rows" in notes, (tmp_path / "out.xml").exists()) == (2, True, False)
