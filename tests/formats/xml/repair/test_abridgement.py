"""Repair leaves a large file's sound entries out of sight. The result must be that of repairing the whole text."""

import random

import pytest

from editor.base.progress import no_progress
from editor.formats.common.read_result import Unrepairable
from editor.formats.xml.repair import abridgement, pipeline
from editor.formats.xml.repair.abridgement import AbridgedText
from editor.formats.xml.repair.patches import Source
from tests.benchmarks import shapes
from tests.formats.xml.repair.damage import DAMAGES, intact_sitemap
from tests.support import entry, reading_of, sitemap, text_of

ENTRIES = [entry(f"/{number}/🌿", "2024-05-01") for number in range(30)]


@pytest.fixture
def short_runs(monkeypatch):
    for name, value in (("_FEWEST_IN_A_RUN", 1), ("_MOST_IN_A_RUN", 3), ("_LEAST_PASSED_OVER", 1)):
        monkeypatch.setattr(abridgement, name, value)


def outcome(text, worth_abridging):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pipeline, "_WORTH_ABRIDGING", worth_abridging)
        try:
            reading = reading_of(text)
        except Unrepairable as refusal:
            return str(refusal)
    written, trail = text_of(reading.document), reading.trail
    repairs = [
        (
            repair.kind,
            repair.line,
            repair.message,
            repair.before,
            repair.after,
            trail.repaired(repair.text, repair.start),
        )
        for repair in reading.repairs
    ]
    on_disk = list(map(trail.on_disk, range(0, len(written), 50)))
    return written, repairs, reading.entry_lines(), on_disk, [one.text[:] for one in trail.passes]


def assert_abridging_changes_nothing(text):
    assert outcome(text, worth_abridging=0) == outcome(text, worth_abridging=2**30)


@pytest.mark.usefixtures("short_runs")
@pytest.mark.parametrize("name", DAMAGES)
def test_each_damage_alone_and_with_others_is_repaired_as_in_the_whole_text(name):
    for seed in range(12):
        chance = random.Random(f"{name} {seed}")
        text = intact_sitemap(chance, most=30)[0].replace("/p1", "/한🌿1")
        for damage in (name, *chance.choices(list(DAMAGES), k=seed % 3)):
            text = DAMAGES[damage](text, chance)
        assert_abridging_changes_nothing(text)


@pytest.mark.usefixtures("short_runs")
@pytest.mark.parametrize(
    "middle",
    [
        pytest.param(["<!--", *ENTRIES[10:20], "-->"], id="entries in a comment"),
        pytest.param(["<!-- -- ", *ENTRIES[10:20], "-->"], id="a patch over what is left out"),
        pytest.param([entry("/a", extra="<loc>https://shop.test/b</loc>")], id="damage that looks sound"),
        pytest.param([entry("/a", extra="<video:video/>")], id="a prefix that one entry uses"),
        pytest.param(["https://shop.test/5/🌿"], id="a stray URL that an entry lists"),
        pytest.param(["<url><loc><![CDATA[/a</loc></url><url><loc>/b]]></loc></url>"], id="CDATA that runs on"),
        pytest.param(
            [entry("/a", extra='<g:x xmlns:g="urn:g"/>'), *ENTRIES[10:20], entry("/b", extra="<g:x/>")],
            id="a prefix that another entry declares",
        ),
        pytest.param(["<xmlns:c/>"], id="beyond repair"),
    ],
)
def test_so_is_what_depends_on_the_entries_that_are_left_out(middle):
    for place in range(4):
        assert_abridging_changes_nothing("\n" + sitemap(*ENTRIES[place:10], *middle, *ENTRIES[20:]))


@pytest.mark.parametrize("shape", [name for name in shapes.NAMES if name != "faulty"])
def test_the_passes_see_little_of_a_file_that_is_cut_off(shape, monkeypatch):
    def noted(data):
        sizes.append(len(data))
        return Source(data)

    *whole_entries, last, _end_of_the_root = shapes.chunks_of(shape, 3000)
    intact, sizes = "".join(whole_entries), []
    text = intact + last[:-20]
    monkeypatch.setattr(pipeline, "Source", noted)
    assert text_of(reading_of(text).document).startswith(intact.rstrip())
    assert max(sizes) < len(text) / 20


def test_entries_are_left_out_once_they_are_mended():
    damaged = "".join(shapes.chunks_of("faulty", 1000)).encode()
    assert AbridgedText(damaged).shortened(no_progress).data == damaged
    mended = damaged.replace(b"&", b"&amp;")
    abridged = AbridgedText(mended).shortened(no_progress)
    assert len(abridged.data) < len(mended) / 20
    assert abridged.shortened(no_progress).whole() == mended
