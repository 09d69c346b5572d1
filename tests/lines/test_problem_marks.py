"""Each problem is marked where it lies."""

import pytest

from editor.checks.checker import Checker
from editor.checks.fix_offers import offers_for_entry
from editor.lines.problem_marks import flagged_segments, problem_marks
from editor.lines.segments import Segments
from tests.checks.rules.cases import CASES
from tests.support import SITE, entry, image, reading_of, sitemap


def marked(text):
    checker = Checker(reading_of(text).document)
    segments = Segments(checker.document)
    flagged = [segment for _, segment in flagged_segments(checker, bool)]
    assert flagged == [segment for segment in range(segments.tail + 1) if problem_marks(checker, segments, segment)]
    return [
        (mark.rule.name, segments.text(segment)[mark.start : mark.end])
        for segment in flagged
        for mark in problem_marks(checker, segments, segment)
    ]


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ([entry("/a", "14/03/2025", "weekly")], ("date-format", "14/03/2025")),
        (["/a b"], ("url-whitespace", f"{SITE}/a b")),
        ([entry("/a", priority="")], ("element-empty", "<priority></priority>")),
        (["/a", "<!-- sale --> spring sale\n", "/b"], ("stray-text", "spring sale")),
        (["/a", "the end\n"], ("stray-text", "the end")),
        ([entry("/a", priority="1", extra="<colour>red</colour>")], ("element-unknown", "<colour>red</colour>")),
        ([entry("/a", extra=image(f"{SITE}/p.jpg") + image("/q.jpg"))], ("extension-url", "/q.jpg</image:loc>")),
    ],
)
def test_the_mark_is_on_what_is_wrong(entries, expected):
    ((rule, text),) = marked(sitemap(*entries))
    assert rule == expected[0]
    assert text.endswith(expected[1])
    assert len(text) <= len(expected[1]) + len(SITE)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule)
def test_no_problem_lacks_a_mark(case):
    found = {rule.name for rule in Checker(reading_of(case.text).document).counts()}
    marks = marked(case.text)
    assert {rule for rule, _ in marks} == found
    assert all(text.strip() for _, text in marks)


def test_a_fix_is_named_by_its_result():
    checker = Checker(reading_of(sitemap(entry("/a b", "03/04/2024"))).document)
    (row,) = checker.document.entries
    offers = [offers_for_entry(row, *fault, checker.context) for fault in checker.faults_of(row)]
    assert [[offer.label for offer in some] for some in offers] == [
        [f"Change to {SITE}/ab", f"Change to {SITE}/a%20b"],
        ["Change to 2024-04-03", "Change to 2024-03-04", "Clear the date"],
    ]
