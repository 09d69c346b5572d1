"""The addresses in a list as people send it: an export, cells of a spreadsheet, or a mail."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from editor.base.errors import SitemapError
from editor.base.patterns import lazy_pattern
from editor.base.progress import Progress, batches, no_progress
from editor.base.translation import tr, trn
from editor.base.words import quoted
from editor.formats.file_format import Loaded
from editor.formats.tables.column_map import ColumnMap, columns_of, guess_mapping
from editor.formats.tables.column_names import named_columns
from editor.formats.tables.table import SAMPLE_ROWS, Row, Table, cell, is_address, is_comment, unguarded
from editor.model.pages.sites import begins_with_a_host
from editor.model.values import urls

IsListed = Callable[[str], bool]

_ARROW = lazy_pattern(r"\s*(?:-+>|=+>|→|⇒)\s*")
_WORD = lazy_pattern(r"""[^\s<>"“”«»]+""")
_MARKDOWN_LINK = lazy_pattern(r"\[[^\[\]]*\]\((?=https?://|/)")
_BACKWARD_ARROW = lazy_pattern(r"<-|<=|←")
_OLD = lazy_pattern(r"\b(?:old|from|source|current|alte?|기존|이전)\b", re.I)
_NEW = lazy_pattern(r"\b(?:new|target|destination|replacement|neue?|새|신규)\b|\bto$|^(?:to|redirect) ur[li]$", re.I)
_FILE_WITH_SPACES = lazy_pattern(r"[^\s,;]+(?: [^\s/]+)+\.(?:pdf|html?|php|aspx?|docx?|xlsx?|pptx?)", re.I)
_OPENING, _CLOSING = "([{'‘`", ".,;:!?'’`]}。"


class UrlList(NamedTuple):
    """The addresses of a list, each once, as they were written."""

    addresses: list[str]
    pairs: Sequence[tuple[str, str]] = ()  # if it has an old and a new address on each line. `addresses` are the old.
    notes: Sequence[str] = ()

    @property
    def text(self) -> str:
        """The list alone, as text that reads the same."""
        return "\n".join(map("\t".join, self.pairs) if self.pairs else self.addresses)


class _Line(NamedTuple):
    addresses: list[str]
    has_other_words: bool
    is_a_pair: bool  # by an arrow, or by having two cells of a spreadsheet


def url_list_of(loaded: Loaded, is_listed: IsListed, progress: Progress = no_progress) -> UrlList:
    """`is_listed` tells a final full stop or a space that belongs to an address from one that ends it."""
    if not isinstance(loaded, Table):
        found = UrlList(loaded.document.main_urls())
    else:
        found = _from_named_columns(loaded) or _from_lines(list(_lines_of(loaded, is_listed, progress)))
    if not found.addresses:
        raise SitemapError(tr("It holds no addresses. They begin with https:// or, for a path, with a slash."))
    return found._replace(addresses=list(dict.fromkeys(found.addresses)), pairs=list(dict.fromkeys(found.pairs)))


def _from_named_columns(table: Table) -> UrlList | None:
    """In a table with headings, other columns may hold addresses too, such as the canonical or a comment's."""
    mapping = None
    with suppress(SitemapError):
        mapping = guess_mapping(table)
    if mapping is None or table.is_list or table.separator == " " or sum(map(bool, mapping.header)) < 2:
        return None
    rows = [row for row in table.rows[mapping.first_row :] if not is_comment(row)]
    sample = [[text.strip() for text in row] for row in rows[:SAMPLE_ROWS]]
    places = columns_of(sample, is_address)
    if mapping.columns["loc"] not in places or (table.separator == "," and _is_a_letter(mapping, sample)):
        return None
    titles = {place: cell(mapping.header, place).replace("_", " ") for place in places}
    old = next((place for place in places if _OLD.search(titles[place])), None)
    new = next((place for place in places if place != old and _NEW.search(titles[place])), None)
    if old is None:
        old = next((place for place in (mapping.columns["loc"], *places) if place != new), mapping.columns["loc"])
    if new is None and len(places) == 2 and not mapping.columns.keys() & {"canonical", "images", "alternates"}:
        new = next(place for place in places if place != old)
    filled = [row for row in rows if _text_at(row, old)]
    addresses = [_text_at(row, old) for row in filled]
    if new is None or new == old:
        return UrlList(addresses)
    pairs = [(_text_at(row, old), _text_at(row, new)) for row in filled if is_address(_text_at(row, new))]
    note = tr(
        "The pages are those under {old}. Their new addresses are under {new}.",
        old=quoted(titles[old]),
        new=quoted(titles[new]),
    )
    return UrlList(addresses, pairs, [note, *_about_lines_without_a_pair(len(filled) - len(pairs))])


def _is_a_letter(mapping: ColumnMap, rows: Sequence[Row]) -> bool:
    """Whether the headings are only a greeting with a comma. Then a line without an address follows, or no cells do."""
    if "loc" in named_columns(mapping.header):
        return False
    filled = [row for row in rows if any(row)]
    return not all(any(map(is_address, row)) for row in filled) or all(sum(map(bool, row)) == 1 for row in filled)


def _text_at(row: Row, place: int) -> str:
    return unguarded(cell(row, place))


def _lines_of(table: Table, is_listed: IsListed, progress: Progress) -> Iterator[_Line]:
    """The reader has made several rows of a line with several addresses, so they are put together again."""
    numbered = (pair for batch in batches(list(zip(table.lines, table.rows, strict=True)), progress) for pair in batch)
    for _, of_the_line in groupby(numbered, key=lambda pair: pair[0]):
        cells = [unguarded(text.strip()) for _, row in of_the_line for text in row if text.strip()]
        if not cells or is_comment(cells):
            continue
        are_cells = table.separator == "\t" or bool(table.sheet)
        addresses, has_other_words = [], False
        for text in cells:
            if _is_one_address(text, is_listed, is_a_cell=are_cells):
                addresses.append(text)
                continue
            for word in _WORD.findall(_MARKDOWN_LINK.sub(" ", _ARROW.sub(" ", text))):
                if address := _address_in(word, is_listed):
                    addresses.append(address)
                else:
                    has_other_words |= word[:1].isalpha()
        is_backward = len(addresses) == 2 and any(map(_BACKWARD_ARROW.search, cells))
        is_marked = are_cells or is_backward or any(map(_ARROW.search, cells))
        yield _Line(addresses[::-1] if is_backward else addresses, has_other_words, is_marked and len(addresses) == 2)


def _is_one_address(text: str, is_listed: IsListed, *, is_a_cell: bool) -> bool:
    """Whether all the text is the address, with its spaces and punctuation. Its start alone may be another page."""
    has_a_second = any(map(is_address, text.split()[1:])) or _ARROW.search(text)
    return is_address(text) and (
        is_listed(text) or (not has_a_second and (is_a_cell or bool(_FILE_WITH_SPACES.fullmatch(text))))
    )


def _address_in(word: str, is_listed: IsListed) -> str | None:
    """The word without the punctuation around it, if it is an address."""
    word = (word.strip("*") if word.startswith("*") else word).lstrip(_OPENING)
    if not (urls.is_absolute(word) or word.startswith("/") or begins_with_a_host(word.rstrip(_CLOSING))):
        return None
    if word.endswith(".."):  # it has been cut short, and what is left is a folder
        return word
    while not is_listed(word) and (word[-1] in _CLOSING or (word[-1] == ")" and word.count(")") > word.count("("))):
        word = word[:-1]
    return word


def _from_lines(lines: Sequence[_Line]) -> UrlList:
    filled = [line for line in lines if line.addresses]
    if filled and all(len(line.addresses) == 2 for line in filled) and len(filled) > 1:
        paired = filled
    else:
        paired = [line for line in filled if line.is_a_pair]
    if len(paired) * 2 > len(filled):
        pairs = [(line.addresses[0], line.addresses[1]) for line in paired]
        note = tr("Each line has two addresses. The first is taken for the page, and the second for its new address.")
        return UrlList(
            [old for old, _ in pairs], pairs, [note, *_about_lines_without_a_pair(len(filled) - len(paired))]
        )
    addresses: list[str] = []
    follows_words, has_a_signature = False, False
    for line in lines:
        is_in_a_sentence = line.has_other_words or (follows_words and bool(addresses))
        meant = [one for one in line.addresses if not (is_in_a_sentence and _is_a_home_page(one))]
        has_a_signature |= meant != line.addresses
        addresses += meant
        follows_words = line.has_other_words
    note = tr("The home page is left out, since it stands in a sentence or a signature.")
    return UrlList(addresses, (), [note] if has_a_signature else [])


def _is_a_home_page(address: str) -> bool:
    return urls.address_on_site(address) == "/"


def _about_lines_without_a_pair(count: int) -> list[str]:
    note = trn(
        "{count} line has no pair of an old and a new address, and renames nothing.",
        "{count} lines have no pair of an old and a new address, and rename nothing.",
        count,
    )
    return [note] if count else []
