"""Letters outside ASCII, emoji and prefixes come through repair as plain letters do."""

import random
import re

import pytest

from editor.model.protocol import NAMESPACE
from tests.formats.xml.repair.damage import DAMAGES, intact_sitemap
from tests.support import HEAD, SITE, entry, paths_of, reading_of, sitemap, text_of

A, B = entry("/가/🌿", "2024-05-01"), entry("/나", priority="0.8")
CLEAN = sitemap(A, B)


def with_prefix(text, prefix):
    own_tags = re.sub(r"<(/?)(urlset|url|loc|lastmod|priority)\b", rf"<\1{prefix}:\2", text)
    return own_tags.replace("xmlns=", f"xmlns:{prefix}=")


@pytest.mark.parametrize("name", DAMAGES)
def test_wide_characters_come_through_each_damage_as_plain_letters_do(name):
    def outcome(text):
        reading = reading_of(text)
        repairs = [
            f"{repair.kind} {repair.line} {repair.message} {repair.old} {repair.new}" for repair in reading.repairs
        ]
        return "\n".join([text_of(reading.document), *repairs])

    wide = str.maketrans("JZ", "한🌿")
    for seed in range(15):
        chance = random.Random(seed)
        text = DAMAGES[name](intact_sitemap(chance)[0], chance)
        marked = re.sub(r"(test/p|test/a|note|blog|by hand|-- a|Undefined)", r"\1JZ", text)
        assert outcome(marked.translate(wide)) == outcome(marked).translate(wide)


@pytest.mark.parametrize("prefix", ["sm", "지도"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text.replace("<", "&lt;").replace(">", "&gt;"),
        lambda text: re.sub(r"</\w+:loc>", "", text),
        lambda text: re.sub(r"(<\w+:priority)>", r"\1", text),
        lambda text: re.sub(r"<(\w+:lastmod)", r"\1", text),
        lambda text: text.replace(":loc>", ":Loc>"),
        lambda text: text.replace(f'"{NAMESPACE}"', f"“{NAMESPACE}”"),
    ],
)
def test_a_file_with_a_prefix_is_repaired_to_the_clean_one(prefix, damage):
    clean = with_prefix(CLEAN, prefix)
    reading = reading_of(damage(clean))
    assert reading.repairs
    assert text_of(reading.document) == clean


def test_a_value_that_mentions_loc_does_not_make_a_file_count_as_escaped():
    clean = with_prefix(sitemap("/what-is-&lt;loc&gt;", "/a?b&amp;c"), "sm")
    reading = reading_of(clean.replace("&amp;", "&"))
    assert [repair.kind for repair in reading.repairs] == ["bare-ampersand"]
    assert text_of(reading.document) == clean


def test_a_large_escaped_file_is_one_repair():
    clean = sitemap(*(entry(f"/{number}/🌿?a&amp;b") for number in range(1000)))
    reading = reading_of(clean.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
    assert [repair.kind for repair in reading.repairs] == ["escaped"]
    assert text_of(reading.document) == clean


@pytest.mark.parametrize(
    ("damaged", "mended"),
    [
        ('<메모 가="1" 나="2" 가="3"/>', '<메모 가="1" 나="2"/>'),
        ("<가>값<나>값</나>", "<가>값<나>값</나></가>"),
        ("<가>값<priority>0.8</priority><나>값</나>", "<가>값</가><priority>0.8</priority><나>값</나>"),
        ("<!– 메모 🌿 –>", "<!-- 메모 🌿 -->"),
        ("<!-- 가 -- 나 -->", "<!-- 가 - - 나 -->"),
    ],
)
def test_names_and_words_outside_ascii_are_told_apart(damaged, mended):
    def holding(part):
        return f"{HEAD}<url><loc>{SITE}/a</loc>{part}</url></urlset>"

    assert text_of(reading_of(holding(damaged)).document) == holding(mended)


def test_control_codes_that_xml_allows_are_kept():
    controls = "".join(map(chr, range(0x90, 0xA0)))
    assert paths_of(reading_of(sitemap(f"/{controls}\uffff?a&b")).document) == [f"/{controls}?a&b"]


def test_a_root_of_another_name_is_not_taken_for_an_element_as_long():
    page = entry("/a", "2024-05-01", extra="<标题>首页</标题>")
    assert text_of(reading_of(sitemap(page, B).replace("urlset", "网站")).document) == sitemap(page, B)


def test_two_prefixes_of_one_length_are_told_apart():
    clean = with_prefix(CLEAN, "지도")
    assert text_of(reading_of(clean.replace("</지도:loc>", "</사진:loc>")).document) == clean
