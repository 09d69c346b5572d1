"""Edits that outlive the generator."""

import errno
import os

import pytest

from editor.cli.main import main
from editor.ui.table.columns import PRIORITY, URL
from tests.support import SITE
from tests.ui.commands.memory.builds import built, click, kept, priorities_in, rebuild, reopen, save, today
from tests.ui.driver import choosing, clicking, fill, filling, named, said

OFFER = ". 3 of your edits are gone."


@pytest.fixture
def path(app):
    """A file that was saved with a rule for a folder, a search with Select All and Delete, and one page's edit."""
    path = app.open(built())
    app.edit(1, PRIORITY, "0.9")
    app.click_item("Folders", "blog/")
    app.bulk_bar("Priority", "0.3")
    app.filter("tag")
    app.keys("Ctrl+A")
    app.keys("Del")
    app.filter("")
    save(app)
    return path


def test_a_save_keeps_bulk_edits_as_rules_and_the_rest_page_by_page(app, path):
    rules, (page,) = kept(app)[:2], kept(app)[2:]
    assert rules == ["Priority 0.3 for /blog/ 2 pages, in place", "Leave out URLs with “tag” 2 pages, in place"]
    assert page.startswith("Priority 0.9 for /about")


def test_one_click_puts_them_back_as_one_step_and_writes_nothing(launch, path):
    rebuild(path, text := built("/blog/new", "/tag/new"))
    reopen(app := launch(), path)
    assert f"Changed on {today()}{OFFER}" in app.notices
    click(app, "Put Them Back")
    assert "Your edits leave out 1 new page: /tag/new" in app.notices
    assert "are gone" not in app.notices
    assert path.read_text("utf-8") == text
    app.keys("Ctrl+Z")
    app.remember()
    assert (app.text, OFFER in app.notices) == (text, True)
    app.keys("Ctrl+Y")
    save(app)
    assert priorities_in(path) == {"/": "0.5", "/about": "0.9", "/blog/a": "0.3", "/blog/b": "0.3", "/blog/new": "0.3"}
    assert kept(app)[0] == "Priority 0.3 for /blog/ 3 pages, in place"
    reopen(app, path)
    assert app.notices == ""


def test_a_build_while_the_file_is_open_is_offered_them_too(app, path):
    rebuild(path, built("/blog/new"))
    app.qtbot.waitUntil(lambda: OFFER in app.notices)
    click(app, "Put Them Back")
    assert list(zip(app.paths, app.column("priority"), strict=True))[-1] == ("/blog/new", "0.3")


def test_an_older_version_that_comes_back_is_named(app, path):
    rebuild(path, built())
    app.qtbot.waitUntil(lambda: "back to the version of" in app.notices)
    reopen(app, path)
    assert "back to the version of" in app.notices


def test_another_sites_file_at_the_same_path_is_offered_nothing(app, path):
    rebuild(path, built().replace(SITE, "https://other.test"))
    app.qtbot.waitUntil(lambda: "has changed on disk" in app.notices)
    app.remember()
    click(app, "Reload")
    assert app.notices == ""


def test_ignoring_the_offer_forgets_nothing_and_a_later_edit_wins(app, path):
    rebuild(path, built())
    reopen(app, path)
    app.edit(1, PRIORITY, "0.7")
    save(app)
    reopen(app, path)
    assert "This file lacks 2 of your kept edits" in app.notices
    app.edit(2, PRIORITY, "0.1")
    click(app, "Put Them Back")
    assert app.column("priority") == ["0.5", "0.7", "0.1", "0.3"]


def test_keep_this_file_switches_them_off_until_they_are_switched_on(app, path):
    rebuild(path, built())
    reopen(app, path)
    click(app, "Keep This File")
    reopen(app, path)
    assert app.notices == ""
    assert all(line.endswith("Switched off") for line in kept(app))
    click(app, "Priority 0.3 for /blog/")
    click(app, "Put Them Back")
    assert app.column("priority") == ["0.5", "0.5", "0.3", "0.3", "0.5", "0.5"]


@pytest.mark.parametrize(("choice", "priority"), [("Mine, 0.9: /about", "0.9"), ("The new, 0.2: /about", "0.2")])
def test_a_conflict_is_decided_once(app, path, choice, priority):
    rebuild(path, built(about="0.2"))
    reopen(app, path)
    click(app, "Review")
    assert "Priority: you changed it from 0.5 to 0.9. The file now has 0.2." in said(app.views)
    click(app, choice)
    click(app, "Put Them Back")
    save(app)
    assert priorities_in(path)["/about"] == priority

    rebuild(path, built("/blog/new", about="0.2"))
    reopen(app, path)
    click(app, "Review")
    assert "you changed it" not in said(app.views)
    assert "It has 1 new page." in said(app.views)
    click(app, "Put Them Back")
    assert app.column("priority")[1] == priority


def test_an_edit_waits_for_its_page(app, path):
    rebuild(path, built(without=["/about"]))
    reopen(app, path)
    click(app, "Review")
    click(app, "1 edit is waiting for a page that is no longer listed")
    click(app, "Put Them Back")
    save(app)
    rebuild(path, built())
    reopen(app, path)
    click(app, "Put Them Back")
    assert app.column("priority")[1] == "0.9"


def test_an_edit_that_is_undone_after_a_save_is_not_kept(app, path):
    app.keys("Ctrl+Z")
    app.keys("Ctrl+Z")
    save(app)
    assert [line[:23] for line in kept(app)] == ["Priority 0.9 for /about"]


def test_a_save_that_is_taken_back_keeps_nothing(app):
    app.open(built())
    app.edit(1, PRIORITY, "0.9")
    save(app)
    app.click("Undo", within=app.toasts)
    assert kept(app) == []


def test_a_later_edit_replaces_an_earlier_one(app, path):
    app.edit(1, PRIORITY, "0.8")
    save(app)
    app.bulk_bar("Priority", "0.6")
    save(app)
    assert [line.partition(" 2 pages")[0].partition(" 4 pages")[0] for line in kept(app)] == [
        "Leave out URLs with “tag”",
        "Priority 0.6 for all pages",
    ]


def test_a_kept_edit_can_be_changed_or_forgotten(app, path):
    kept(app)
    click(app, "Change: Priority 0.3 for /blog/", lambda dialog: fill(dialog, "Pages", "path:/blog/a\n"))
    click(app, "Change: Priority 0.9 for /about", lambda dialog: fill(dialog, "Priority", "0.8\n"))
    assert app.column("priority")[1] == "0.8"
    click(app, "Forget: Leave out URLs with “tag”")
    save(app)
    rebuild(path, built())
    reopen(app, path)
    click(app, "Put Them Back")
    assert app.column("priority") == ["0.5", "0.8", "0.3", "0.5", "0.5", "0.5"]


def test_forgetting_can_be_undone(app, path):
    before = kept(app)
    click(app, "Forget: Priority 0.3 for /blog/")
    assert kept(app) == before[1:]
    app.click("Undo", within=app.toasts)
    assert kept(app) == before


def test_a_changed_rule_must_go_by_addresses(app, path):
    def answer(dialog):
        fill(dialog, "Pages", "priority<0.4\n")
        assert "by their URL, folder or file" in said(dialog)
        dialog.reject()

    kept(app)
    click(app, "Change: Priority 0.3 for /blog/", answer)


def test_the_exported_recipe_does_the_same_in_a_build(app, path, tmp_path, monkeypatch):
    saved = path.read_bytes()
    kept(app)
    click(app, "Export as Recipe", choosing(recipe := tmp_path / "kept.toml"))
    monkeypatch.setenv("SITEMAP_EDITOR_HOME", str(tmp_path / "build server"))
    generated = app.write(built(), "generated.xml")
    assert main(["edit", str(generated), "--recipe", str(recipe), "-o", str(generated)]) == 0
    assert generated.read_bytes() == saved


def test_save_names_what_it_cannot_keep(app):
    app.open(built())
    app.click_cell(1)
    app.keys("Ctrl+Shift+Down")
    save(app)
    assert "except for the order of the rows" in app.notices


def test_unsaved_edits_are_merged_into_a_file_that_has_changed(app):
    path = app.open(built())
    app.edit(1, PRIORITY, "0.9")
    app.edit(2, URL, f"{SITE}/blog/renamed")
    app.edit(4, PRIORITY, "0.1")
    rebuild(path, built("/new", without=["/tag/x"], about="0.2"))

    def decide(dialog):
        assert "Priority 0.1 for /tag/x" in said(dialog)
        clicking("The new, 0.2")(dialog)
        clicking("Merge")(dialog)

    app.keys("Ctrl+S", clicking("Merge", "changed by another program"), decide)
    save(app)
    assert priorities_in(path) == dict.fromkeys(["/", "/blog/renamed", "/blog/b", "/tag/y", "/new"], "0.5") | {
        "/about": "0.2"
    }
    assert [line[:29] for line in kept(app)] == ["URL /blog/renamed for /blog/a"]


def test_putting_back_after_a_build_keeps_the_unsaved_edits_too(app, path):
    app.edit(1, PRIORITY, "0.7")
    app.edit(0, PRIORITY, "1.0")
    rebuild(path, built())
    app.qtbot.waitUntil(lambda: "of your edits are gone" in app.notices)
    click(app, "Put Them Back")
    assert app.column("priority") == ["1.0", "0.7", "0.3", "0.3"]


def test_two_windows_lose_none_of_each_others_edits(launch, tmp_path):
    one = launch()
    path = one.open(built())
    one.remember()
    one.edit(1, PRIORITY, "0.9")
    other = launch()
    other.open(built(), name="download.xml")
    other.edit(0, PRIORITY, "1.0")
    save(other)
    save(one)
    rebuild(path, built())
    reopen(other, path)
    click(other, "Put Them Back")
    assert other.column("priority")[:2] == ["1.0", "0.9"]


def test_a_full_disk_stops_no_save_and_its_edits_are_kept_once_there_is_room(app, launch, home, monkeypatch):
    def replace_outside_the_home(old, new, replace=os.replace):
        if str(new).startswith(str(home / "sitemaps")):
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(old, new)

    path = app.open(built())
    app.remember()
    app.edit(1, PRIORITY, "0.9")
    with monkeypatch.context() as full:
        full.setattr(os, "replace", replace_outside_the_home)
        save(app)
    assert priorities_in(path)["/about"] == "0.9"
    assert "can't be kept just now" in app.notices
    app.window.close()
    reopen(later := launch(), path)
    assert len(kept(later)) == 1


def test_damaged_kept_edits_are_set_aside_and_the_file_opens(app, path, home):
    next(home.rglob("edits.json")).write_bytes(b"\0" * 40)
    reopen(app, path)
    assert "The kept edits were damaged" in app.notices
    assert len(app.paths) == 4


def test_closing_right_after_a_save_keeps_its_edits(launch):
    app = launch()
    path = app.open(built())
    app.edit(1, PRIORITY, "0.9")
    app.do(app.window.close, clicking("Save"))
    rebuild(path, built())
    reopen(later := launch(), path)
    assert "1 of your edits is gone" in later.notices


def test_a_sitemap_from_the_web_is_offered_the_edits_of_its_saved_copy(app, site, tmp_path):
    def open_it():
        app.menu("File", "Open from the Web", filling({"Address": address}))
        app.remember()

    address = site.put("sitemap.xml", built())
    open_it()
    app.edit(1, PRIORITY, "0.9")
    app.keys("Ctrl+S", choosing(tmp_path / "sitemap.xml"))
    open_it()
    assert "This file lacks 1 of your kept edits" in app.notices


@pytest.mark.parametrize("button", ["Put Them Back", "Review"])
def test_unsaved_edits_that_build_on_kept_ones_survive_a_build(app, button):
    path = app.open(built())
    app.edit(1, PRIORITY, "0.9")
    app.paste(f"{SITE}/own\n{SITE}/gone")
    save(app)
    app.edit(1, PRIORITY, "0.5")
    app.edit(app.paths.index("/own"), PRIORITY, "0.1")
    app.click_cell(app.paths.index("/gone"))
    app.keys("Del")
    unsaved = dict(zip(app.paths, app.column("priority"), strict=True))
    rebuild(path, built("/new"))
    app.qtbot.waitUntil(lambda: "of your edits are gone" in app.notices)
    click(app, button, *[clicking("Merge")] * (button == "Review"))
    save(app)
    assert priorities_in(path) == unsaved | {"/new": "0.5"}
    assert [line[:8] for line in kept(app)] == ["Add /own"]


def test_an_unsaved_bulk_edit_conflicts_with_their_change_and_reaches_their_new_pages(app):
    def decide(dialog):
        assert "leave out 1 new page: /tag/new" in said(dialog)
        clicking("The new, 0.9")(dialog)
        clicking("Merge")(dialog)

    path = app.open(built())
    app.click_item("Folders", "blog/")
    app.bulk_bar("Priority", "0.3")
    app.click_item("Folders", "tag/")
    app.click_cell(0)
    app.keys("Ctrl+A")
    app.keys("Del")
    rebuild(path, built("/blog/new", "/tag/new", **{"blog/a": "0.9"}))
    app.qtbot.waitUntil(lambda: "has changed on disk" in app.notices)
    click(app, "Merge with My Edits", decide)
    assert dict(zip(app.paths[2:], app.column("priority")[2:], strict=True)) == {
        "/blog/a": "0.9",
        "/blog/b": "0.3",
        "/blog/new": "0.3",
    }


def test_unsaved_edits_are_not_merged_into_another_sites_file(app):
    path = app.open(built())
    app.edit(1, PRIORITY, "0.9")
    rebuild(path, built().replace(SITE, "https://other.test"))
    app.keys("Ctrl+S", clicking("Merge"), clicking("OK", "another site's pages"))
    assert app.column("priority")[1] == "0.9"


def test_a_file_that_was_only_saved_elsewhere_is_not_called_changed(app, tmp_path):
    path = app.open(built())
    app.edit(1, PRIORITY, "0.9")
    app.menu("File", "Save As", choosing(tmp_path / "edited.xml"))
    reopen(app, path)
    assert "This file lacks 1 of your kept edits" in app.notices
    assert "Changed on" not in app.notices


def test_a_build_while_the_list_is_shown_is_told_there_and_can_be_reviewed(app, path):
    kept(app)
    rebuild(path, built("/blog/new"))
    app.qtbot.waitUntil(lambda: OFFER in app.notices)
    app.remember()
    assert "Another program has just changed the file" in said(app.views)
    click(app, "Review")
    assert "3 of your edits are gone It has 1 new page" in said(app.views)


def test_what_is_forgotten_or_changed_after_putting_back_stays_so(app, path):
    rebuild(path, built("/blog/new", about="0.2"))
    reopen(app, path)
    click(app, "Put Them Back")
    assert "The file had changed /about too" in app.notices
    kept(app)
    click(app, "Change: Priority 0.3 for /blog/", lambda dialog: fill(dialog, "Priority", "0.2\n"))
    click(app, "Forget: Priority 0.9 for /about")
    save(app)
    assert priorities_in(path)["/blog/new"] == "0.2"
    assert kept(app) == ["Priority 0.2 for /blog/ 3 pages, in place", "Leave out URLs with “tag” 2 pages, in place"]


def test_the_arrows_go_from_line_to_line_and_all_can_be_switched_on_again(app, path):
    kept(app)
    named(app.views, "Priority 0.3 for /blog/").setFocus()
    for key in ("Space", "Down", "Space"):
        app.keys(key)
        app.remember()
    assert [line.endswith("Switched off") for line in kept(app)] == [True, True, False]
    click(app, "Switch All On")
    assert not any(line.endswith("Switched off") for line in kept(app))


def test_merging_on_save_brings_the_kept_edits_along(app, path):
    app.edit(0, PRIORITY, "1.0")
    rebuild(path, built())
    app.keys("Ctrl+S", clicking("Merge"))
    assert app.column("priority") == ["1.0", "0.9", "0.3", "0.3"]


def test_the_first_save_says_that_its_edits_are_kept(app):
    app.open(built())
    app.remember()
    for priority, is_said in (("0.9", True), ("0.8", False)):
        app.edit(1, PRIORITY, priority)
        save(app)
        assert ("Your edits are kept" in app.notices) == is_said


def test_merging_keeps_what_somebody_has_changed_in_the_saved_file(app, path):
    app.edit(0, PRIORITY, "1.0")
    rebuild(path, path.read_text("utf-8").replace("0.3", "0.6", 1))
    app.keys("Ctrl+S", clicking("Merge"))
    assert app.column("priority") == ["1.0", "0.9", "0.6", "0.3"]
