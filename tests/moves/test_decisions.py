"""What the user decides, and what becomes of it later."""

import pytest

from editor.base.errors import SitemapError
from editor.formats.loader import load_text
from editor.model.values.page_key import page_key
from editor.moves.decisions import DecisionChange, keep, kept_decisions
from editor.moves.side import Side, as_published
from editor.moves.site_move import SiteMove
from editor.operations.exchange.decision_table import decisions_in
from editor.site.site_folder import SiteFolder
from tests.moves.plans import full
from tests.support import SITE

OLD, NEW = ["/", "/people", "/jobs", "/sale"], ["/", "/team", "/careers"]


def side(*addresses):
    return Side("sitemap.xml", list(map(full, addresses)))


def move_of(old=OLD, new=NEW):
    return SiteMove(side(*old), side(*new), kept_decisions(SITE))


def decide(move, path, action, target=""):
    change = DecisionChange({page_key(full(path)): move.decision(full(path), action, full(target))}, {})
    move.apply(change)
    keep(SITE, change)


def redirects_of(move):
    targets = move.plan().redirects().targets
    return {old.removeprefix(SITE): new and new.removeprefix(SITE) for old, new in targets.items()}


def imported(text, move):
    change, notes = decisions_in(load_text(text), move)
    move.apply(change)
    return " ".join(notes)


def test_decisions_of_two_windows_are_kept_until_the_site_is_forgotten():
    one, other = move_of(), move_of()
    decide(one, "/people", "redirect", "/team")
    decide(other, "/sale", "gone")
    assert redirects_of(move_of()) == {"/people": "/team", "/sale": None}
    SiteFolder(SITE).forget()
    assert redirects_of(move_of()) == {}


def test_a_newer_sitemap_keeps_what_still_fits():
    move = move_of()
    decide(move, "/people", "redirect", "/team")
    decide(move, "/jobs", "redirect", "/careers")
    decide(move, "/sale", "gone")
    newer = move_of(new=["/", "/team/", "/sale"])
    assert redirects_of(newer) == {"/people": "/team/"}
    assert "You chose /careers, which is no longer listed." in [one.why for one in newer.outcomes.values()]
    assert redirects_of(move_of()) == {"/people": "/team", "/jobs": "/careers", "/sale": None}


def test_a_chosen_page_that_had_stayed_and_then_goes_is_asked_about_again():
    decide(move_of(["/x", "/services"], ["/services"]), "/x", "redirect", "/services")
    newer = move_of(["/x", "/services"], ["/other"])
    assert redirects_of(newer) == {} and "1 page is no longer listed" in newer.about_lost_choices()


def test_an_edited_url_outranks_an_earlier_decision_and_other_moves_stay_out():
    decide(move := move_of(), "/people", "gone")
    decide(move, "/ancient", "redirect", "/team")
    edit = SiteMove(side(*OLD), side(*NEW), kept_decisions(SITE), edited={full("/people"): full("/team")})
    assert redirects_of(edit) == {"/people": "/team"}
    assert not edit.plan().is_of_a_whole_site
    decide(edit, "/people", "redirect", "/careers")
    again = SiteMove(side(*OLD), side(*NEW), kept_decisions(SITE), edited={full("/people"): full("/team")})
    assert redirects_of(again) == {"/people": "/careers"}


def test_a_table_may_spell_the_pages_otherwise_and_name_the_staging_site():
    old = side(*OLD)
    move = SiteMove(
        old, as_published(side(*(f"https://staging.shop.test{path}" for path in NEW)), old), kept_decisions(SITE)
    )
    imported("from,to\nhttp://www.shop.test/people/,https://staging.shop.test/team\n/jobs,/careers/\n", move)
    assert redirects_of(move) == {"/people": "/team", "/jobs": "/careers"}
    assert "1 replaces an earlier decision" in imported("from,to\n/people,/team\n/jobs,/team\n", move)


def test_decisions_about_other_pages_of_the_site_stay_out_of_a_move():
    decide(move_of(), "/people", "redirect", "/team")
    assert redirects_of(move_of(["/a"], ["/b"])) == {}


def test_a_pattern_is_switched_for_all_its_pages_but_those_decided_singly():
    move = move_of([f"/{top}/{name}" for top in ("en", "de") for name in "abc"], [f"/en/{name}/" for name in "abc"])
    assert {name: move.is_on(name) for name in move.patterns} == {"/* → /*/": True, "/de/ → /en/": False}
    decide(move, "/de/a", "leave")
    move.apply(DecisionChange({}, {"/* → /*/": False, "/de/ → /en/": True}))
    assert redirects_of(move) == {"/de/b": "/en/b/", "/de/c": "/en/c/"}


@pytest.mark.parametrize(
    "text",
    [
        f"from,to\n{SITE}/people,{SITE}/team\n{SITE}/sale,410\n",
        "Redirects for the relaunch\n\nNew URL;Old URL\n/team;/people\n\n410;/sale\n",
        "source,target,regex,code\n/people,/team,0,301\n/sale,,0,410\n",
        "/people\t/team\n/sale\tgone\n",
    ],
)
def test_tables_as_people_make_them(text):
    assert imported(text, move := move_of()) == "Took 2 decisions."
    assert redirects_of(move) == {"/people": "/team", "/sale": None}


def test_an_earlier_table_is_flattened_and_its_bad_rows_are_named():
    text = (
        "from,to\n/staff,/people\n/people,/team\n/,/team\n/x,/y\n/y,/x\n/jobs,/team\n/jobs,/careers\n/sale,/typo\n/z,\n"
    )
    notes = imported(text, move := move_of())
    assert redirects_of(move) == {"/staff": "/team", "/people": "/team", "/sale": "/typo"}
    for words in (
        "Took 3",
        "still exists",
        "2 redirects are refused",
        "more than one target",
        "1 line has no",
        "1 target is not",
    ):
        assert words in notes


def test_a_list_without_targets_is_refused():
    with pytest.raises(SitemapError, match="two columns"):
        imported("/people\n/jobs\n", move_of())


@pytest.mark.parametrize(
    ("listed", "site", "published"),
    [
        ("http://localhost:1313", None, SITE),
        ("https://staging.shop.test", None, SITE),
        ("https://shop.netlify.app", None, SITE),
        ("https://shop.netlify.app", "https://shop.netlify.app", "https://shop.netlify.app"),
        ("http://localhost:1313", "https://brand.test", "https://brand.test"),
        ("https://brand.test", None, "https://brand.test"),
    ],
)
def test_no_visitor_is_sent_to_a_staging_site(listed, site, published):
    assert as_published(side(f"{listed}/a"), side("/b"), site).urls == [f"{published}/a"]
