"""The filter language of the window's box, the command line and recipes."""

import operator
import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import cache
from itertools import compress, repeat
from typing import Any, get_args

from editor.base.errors import SitemapError
from editor.base.patterns import lazy_pattern
from editor.base.progress import Progress, batches, no_progress
from editor.base.translation import tr
from editor.base.words import quoted
from editor.checks.checker import Checker
from editor.checks.rule_list import RULES_BY_NAME
from editor.checks.rules.rule import Rule
from editor.model.entry import column
from editor.model.extensions.elements import Counted, count_of, href_among, links_of
from editor.model.extensions.item_kinds import Detail
from editor.model.extensions.items import items_of
from editor.model.pages.figures import Figures
from editor.model.protocol import FREQUENCIES, Field
from editor.model.severity import Severity
from editor.model.values import dates, priorities, urls
from editor.model.values.page_key import decoded, page_key, without_punycode
from editor.query.item_terms import DETAILS, item_test, value_test
from editor.query.page_terms import figure_test, link_figure_test, status_test, title_test
from editor.query.terms import COMPARISONS, Rows, Term, Test, at_rows, glob_of, require
from editor.working.working_copy import WorkingCopy

TERM = lazy_pattern(r'(?:[^\s"]|"(?:[^"]|"")*+"?)++')
_PARTS = lazy_pattern(r"((?i:image|video|news|hreflang)\.[\w-]+|[a-zA-Z]+)(<=|>=|!=|[:<>=])(.*)", re.S)
_CHOICE = lazy_pattern(r'(?:[^|"]|"(?:[^"]|"")*+"?)++')
_PATH_CHOICE = lazy_pattern(r'(?:[^|"]|"(?:[^"]|"")*+"?|\|(?!"?/))++')  # a path may hold a bar itself
_ABOUT_ADDRESSES = ("", "path", "regex", "depth", "file")  # the keys that read only a page's URL or its file's name
FROM_A_LIST = "is:from-list"
COUNTED: tuple[Counted, ...] = get_args(Counted)
STATES: dict[str, Callable[[Rule], bool]] = {
    "error": lambda rule: rule.severity is Severity.ERROR,
    "warning": lambda rule: rule.severity is Severity.WARNING,
    "problem": lambda rule: rule.severity > Severity.NOTE,
}


class Filter:
    """A parsed filter, which picks the rows that match all its terms."""

    def __init__(self, text: str) -> None:
        """Raises a SitemapError that explains the first mistake."""
        self.text = text.strip()
        words = [word for word in TERM.findall(text) if word not in ("and", "AND")]
        self._tests = list(map(_test_for, words))
        self.goes_by_address = all(_key_of(word.removeprefix("-")) in _ABOUT_ADDRESSES for word in words)
        self.is_repeatable = FROM_A_LIST not in (word.removeprefix("-").lower() for word in words)  # as by a recipe
        self._needing_pages = [word for word in words if _needs_pages(word.removeprefix("-"))]

    @property
    def is_empty(self) -> bool:
        return not self._tests

    def rows(self, working: WorkingCopy, among: Rows | None = None, progress: Progress = no_progress) -> Rows:
        if self._needing_pages and not working.checker.pages:
            raise SitemapError(
                tr("Filtering by {term} needs a check of the live pages.", term=quoted(self._needing_pages[0]))
            )
        rows = working.all_rows if among is None else among
        for test in self._tests:
            verdicts, matching = iter(test(working, rows)), list[int]()
            for batch in batches(rows, progress):
                matching += compress(batch, verdicts)  # takes one verdict for each row of the batch
            rows = matching
        return rows


def _test_for(word: str) -> Test:
    if word.startswith("-") and word != "-":
        positive = _positive_test(word[1:])
        if _needs_pages(word[1:]) and word[1:].lower() != "status:none":  # a page that wasn't asked may be either
            unasked = status_test(Term("status", ":", "none"))
            return lambda working, rows: (
                not (matches or is_unasked)
                for matches, is_unasked in zip(positive(working, rows), unasked(working, rows), strict=True)
            )
        return lambda working, rows: map(operator.not_, positive(working, rows))
    return _positive_test(word)


def term_in(word: str) -> Term:
    """A word of a filter in its parts, without a leading minus. Its value is as it was written."""
    word = word.removeprefix("-") or word
    parts = _PARTS.fullmatch(word)
    return Term(parts[1].lower(), parts[2], parts[3]) if parts and _key_of(word) else Term("", "", word)


def _key_of(word: str) -> str:
    parts = _PARTS.fullmatch(word)
    return parts[1].lower() if parts and _parser_of(parts[1].lower()) else ""


def _parser_of(key: str) -> Callable[[Term], Test] | None:
    return _language_link if key.startswith("hreflang.") else _KEYS.get(key)


def _needs_pages(word: str) -> bool:
    parts = _PARTS.fullmatch(word)
    key, value = (parts[1].lower(), unquoted(parts[3])) if parts else ("", "")
    return key == "status" or (key == "rule" and value in RULES_BY_NAME and RULES_BY_NAME[value].needs_pages)


def _positive_test(word: str) -> Test:
    parts = _PARTS.fullmatch(word)
    if parts and (parse := _parser_of(key := parts[1].lower())):
        return _any_of([parse(Term(key, parts[2], value)) for value in choices_in(key, parts[3])])
    if parts and parts[2] != "=" and not re.match(r"//|\d{2,5}(?:/|$)", parts[3]) and key not in ("http", "https"):
        near = get_close_matches(key, [*_KEYS, "frequency"], n=1)
        hint = (
            tr("Did you mean {near}?", near=near[0].replace("frequency", "changefreq"))
            if near
            else tr("There are {names}.", names=", ".join(name for name in _KEYS if name not in DETAILS))
        )
        raise SitemapError(
            tr("{key} is not a filter. {hint} To find it as text, put it in quotes.", key=quoted(key), hint=hint)
        )
    text = _as_in_a_key(unquoted(word)).lower()
    if "*" in text and not word.startswith('"'):
        return _path(Term("path", ":", word)) if word.startswith("/") else _anywhere_in_the_url(text)
    return lambda working, rows: (text in url for url in at_rows(working.urls.searched(), rows))


def choices_in(key: str, text: str) -> list[str]:
    """The values of a term, of which a row must have one. A bar divides them, except in a pattern or a title."""
    if key in ("regex", "title", "is", "rule") or "|" not in text:
        return [unquoted(text)]
    return list(map(unquoted, (_PATH_CHOICE if key == "path" else _CHOICE).findall(text))) or [""]


def _any_of(tests: list[Test]) -> Test:
    if len(tests) == 1:
        return tests[0]
    return lambda working, rows: map(any, zip(*(test(working, rows) for test in tests), strict=True))


def _having_an_item(term: Term) -> Test:
    (kind, _), matches = DETAILS[term.key], item_test(term)
    return lambda working, rows: (
        any(map(matches, items_of(entry, kind))) for entry in at_rows(working.document.entries, rows)
    )


def _anywhere_in_the_url(text: str) -> Test:
    """A pattern that ends in a word, as `*.pdf` does, is for the end of the URL."""
    pattern = glob_of(f"*{text}")
    return lambda working, rows: (pattern.match(key.lower()) for key in at_rows(working.urls.keys, rows))


def _as_in_a_key(text: str) -> str:
    """Any part of a URL, as page keys spell it. A host alone gets no slash, since it may be half typed."""
    url = urls.split(text)
    return page_key(text) if url and url.path else without_punycode(decoded(text))


def unquoted(text: str) -> str:
    return text[1:].removesuffix('"').replace('""', '"') if text.startswith('"') else text


def _path(term: Term) -> Test:
    require(term, term.value, "path:/blog/*")
    glob = decoded(term.value if term.value.startswith(("/", "*")) else f"/{term.value}")
    if glob.find("*") == len(glob) - 1:
        # It runs on every row as the user types, and a generator expression is 40% slower.
        return lambda working, rows: map(str.startswith, at_rows(working.urls.paths(), rows), repeat(glob[:-1]))
    pattern = glob_of(glob)
    return lambda working, rows: map(pattern.match, at_rows(working.urls.paths(), rows))


def _regex(term: Term) -> Test:
    require(term, term.value, r"regex:/\d{4}/")
    from editor.query.user_pattern import UserPattern  # its library is slow to import

    as_typed, with_letters = UserPattern(term.value), UserPattern(urls.readable(term.value))

    def test(working: WorkingCopy, rows: Rows) -> Iterator[object]:
        texts, keys = list(at_rows(working.urls.texts, rows)), list(at_rows(working.urls.keys, rows))
        if texts == keys and "%" not in term.value:
            return as_typed.found_in(texts)
        found_as_spelt = list(as_typed.found_in(texts))  # one after the other, since each has its own time limit
        found_in_keys = with_letters.found_in(keys)
        return (in_text or in_key for in_text, in_key in zip(found_as_spelt, found_in_keys, strict=True))

    return test


def _depth(term: Term) -> Test:
    require(term, re.fullmatch(r"[0-9]{1,4}", term.value), "depth>2", COMPARISONS)
    compare, wanted = COMPARISONS[term.sign], int(term.value)
    return lambda working, rows: (compare(depth, wanted) for depth in at_rows(working.urls.depths(), rows))


def _comparing(field: Field, term: Term, valid: Callable[[str], Any], wanted: Any, example: str) -> Test:
    """Compares a field. `valid` gives the value to compare, or None. Unset and bad values fail comparisons."""
    blank = term.value.lower() if term.value.lower() in ("none", "invalid") else None
    require(term, blank or wanted is not None, example, ":=" if blank or field == "changefreq" else COMPARISONS)

    def matches(text: str | None) -> bool:
        value = valid(text) if text else None
        if blank or value is None:
            return value is None and blank == ("invalid" if text else "none")
        return COMPARISONS[term.sign](value, wanted)

    def test(working: WorkingCopy, rows: Rows) -> Iterator[bool]:
        if field == "lastmod":  # only its day counts
            return map(cache(matches), at_rows(working.dates.days(), rows))
        return map(cache(matches), column(at_rows(working.document.entries, rows), field))

    return test


def _priority(term: Term) -> Test:
    wanted = priorities.number(priorities.with_point(term.value))
    return _comparing("priority", term, priorities.valid, wanted, tr("priority>=0.8 or priority:none"))


def _frequency(text: str) -> str | None:
    return text if text in FREQUENCIES else None


def _changefreq(term: Term) -> Test:
    example = tr("changefreq:daily, with one of {names} or none", names=", ".join(FREQUENCIES))
    return _comparing("changefreq", term, _frequency, _frequency(term.value.lower()), example)


def _lastmod(term: Term) -> Test:
    length = len(term.value)
    wanted = term.value if length in (4, 7, 10) and dates.day_of(f"{term.value}-01-01") else None
    example = tr("lastmod<2024-01-01, lastmod:2024 or lastmod:none")
    return _comparing("lastmod", term, lambda text: text[:length] if dates.day_of(text) else None, wanted, example)


def _flagged(ids_in: Callable[[Checker], set[int]]) -> Test:
    def test(working: WorkingCopy, rows: Rows) -> Iterator[bool]:
        ids = ids_in(working.checker)
        return (entry.id in ids for entry in at_rows(working.document.entries, rows))

    return test


def _state(term: Term) -> Test:
    state = term.value.lower()
    if "".join(term).lower() == FROM_A_LIST:
        return lambda working, rows: (
            entry.id in working.ids_from_a_list for entry in at_rows(working.document.entries, rows)
        )
    require(term, state in (*STATES, "changed"), tr("is:error, is:warning, is:problem or is:changed"))
    if state == "changed":
        return lambda working, rows: map(working.baseline.is_changed, at_rows(working.document.entries, rows))
    return _flagged(lambda checker: checker.ids_at_fault(STATES[state]))


def _rule(term: Term) -> Test:
    nearest = get_close_matches(term.value, RULES_BY_NAME, n=1, cutoff=0)[0]
    require(term, term.value in RULES_BY_NAME, f"rule:{nearest}")
    return _flagged(lambda checker: checker.ids_with(lambda rule: rule.name == term.value))


def _counting(what: Counted) -> Callable[[Term], Test]:
    def parse(term: Term) -> Test:
        require(term, re.fullmatch(r"[0-9]{1,6}", term.value), f"{term.key}>1", COMPARISONS)
        compare, wanted = COMPARISONS[term.sign], int(term.value)
        return lambda working, rows: (
            compare(count_of(entry, what), wanted) for entry in at_rows(working.document.entries, rows)
        )

    return parse


def _has(term: Term) -> Test:
    what = next((what for what in COUNTED if what == term.value.lower().replace("alternate", "hreflang")), None)
    require(term, what, tr("has:image, has:video, has:news or has:hreflang"))
    return _counting(what or "image")(Term("", ">", "0"))


def _language(term: Term) -> Test:
    require(term, term.value, "lang:de")
    wanted = re.compile(rf"{re.escape(term.value)}(?:-|\Z)", re.I).match
    return lambda working, rows: (
        any(wanted(code) for code, _ in links_of(entry)) for entry in at_rows(working.document.entries, rows)
    )


def _language_link(term: Term) -> Test:
    code = term.key.partition(".")[2]
    matches = value_test(Detail(code, code, "address"), term)
    return lambda working, rows: (
        matches(href_among(links_of(entry), code)) for entry in at_rows(working.document.entries, rows)
    )


def _file(term: Term) -> Test:
    require(term, term.value, "file:sitemap-blog.xml")

    def test(working: WorkingCopy, rows: Rows) -> Iterator[bool]:
        files = {number for number, file in enumerate(working.document.files) if glob_of(term.value).match(file.name)}
        return (entry.file in files for entry in at_rows(working.document.entries, rows))

    return test


_KEYS: dict[str, Callable[[Term], Test]] = {
    "path": _path,
    "regex": _regex,
    "depth": _depth,
    "priority": _priority,
    "changefreq": _changefreq,
    "lastmod": _lastmod,
    "is": _state,
    "rule": _rule,
    "file": _file,
    "has": _has,
    "lang": _language,
    "images": _counting("image"),
    "videos": _counting("video"),
    "languages": _counting("hreflang"),
    "status": status_test,
    "title": title_test,
    "clickdepth": link_figure_test("depth"),
    "inlinks": link_figure_test("inlinks"),
    **dict.fromkeys(DETAILS, _having_an_item),
    **dict.fromkeys(Figures._fields, figure_test),
}
