"""The fast path: a run of entries that are spelt alike is read by one pattern, a column at a time.

The pattern is the inverse of writing with that Layout, so what it reads is written back byte for byte.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import compress, islice, repeat, takewhile
from operator import attrgetter, methodcaller, not_
from sys import intern

from editor.formats.xml.entry_reader import REMARK
from editor.model.entry import Entry, from_columns, new_ids
from editor.model.frame import Frame
from editor.model.layout import Child, Layout, Role
from editor.model.markup import ATTRIBUTES, CDATA, COMMENT, SPACE, escape, unescape
from editor.model.protocol import FIELDS, SITEMAP_LIKE_NAMESPACE

_LONGEST_RUN = 512
_NOT_VERBATIM = "&>'\"" + SPACE
_SIMPLE_NESTING = 4
_matched = attrgetter("lastindex")


def can_repeat(entry: Entry) -> bool:
    """Whether other entries could share this one's Layout, and a pattern can tell that they do."""
    layout = entry.layout
    odd = layout.bare or layout.remark or "xmlns" in layout.start_tag or len(entry.extensions) > 1
    return not odd and not any(child.read_as for child in layout.children) and bool(entry.loc)


class RunReader:
    """Reads a run of entries that share one Layout. The scanner makes one for each common Layout."""

    def __init__(self, model: Entry, frame: Frame, read_slowly: Callable[[int], Entry]) -> None:
        """Reads entries spelt like `model`. `read_slowly` takes the one at a position whose value is spelt oddly."""
        self._layout, self._file, self._read_slowly = model.layout, model.file, read_slowly
        # The empty alternative ends the run where an entry differs, instead of searching on.
        self._pattern = re.compile(_pattern(model, frame) + "|")
        self._known: dict[str, dict[str | None, str | None]] = {}  # field -> spelling -> value
        self._columns = {name: group - 1 for name, group in self._pattern.groupindex.items()}

    def read(self, text: str, position: int) -> tuple[list[Entry], int]:
        matches = list(islice(takewhile(_matched, self._pattern.finditer(text, position)), _LONGEST_RUN))
        if not matches:
            return [], position
        found = list(zip(*map(re.Match.groups, matches), strict=True))
        odd: set[int] = set()
        columns: list[Iterable[object]] = [
            self._values(field, found[self._columns[field]], odd) if field in self._columns else repeat(None)
            for field in FIELDS
        ]
        runs = self._columns.get("extensions")
        extensions = repeat(()) if runs is None else [(run,) if run else () for run in found[runs]]
        gaps = map(intern, found[0])
        entries = from_columns(
            new_ids(len(matches)), *columns, extensions, repeat(self._layout), gaps, repeat(self._file)
        )
        for place in odd:
            entries[place] = self._read_slowly(matches[place].start())
        return entries, matches[-1].end()

    def _values(self, field: str, spelt: Sequence[str | None], odd: set[int]) -> Iterable[str | None]:
        """The column's values, with equal ones shared. Places that the Layout can't reproduce go into `odd`."""
        cdata = self._layout.fields[field].cdata
        if field == "loc":
            joined = "".join(spelt)  # type: ignore[arg-type]  # the pattern requires a loc
            if not any(character in joined for character in _NOT_VERBATIM):
                return spelt
            if not cdata and _spells_only_ampersands(joined) and not any(space in joined for space in SPACE):
                return map(methodcaller("replace", "&amp;", "&"), spelt)
        known = {} if field == "loc" else self._known.setdefault(field, {})
        known.update({text: text and _value(text, cdata) for text in set(spelt).difference(known)})
        values = list(map(known.__getitem__, spelt))
        if not all(values) and any(compress(spelt, map(not_, values))):
            odd.update(place for place, text in enumerate(spelt) if text and not values[place])
        return values


def _spells_only_ampersands(text: str) -> bool:
    return "'" not in text and '"' not in text and ">" not in text and text.count("&") == text.count("&amp;")


def _value(text: str, cdata: bool) -> str | None:
    """The value that the writer spells this way, if there is one."""
    if text.strip(SPACE) != text or "\r" in text:
        return None
    if cdata:
        return text
    if _spells_only_ampersands(text):
        return text.replace("&amp;", "&")
    value = unescape(text).strip(SPACE)
    return value if escape(value) == text else None


def _pattern(model: Entry, frame: Frame) -> str:
    layout: Layout = model.layout
    pieces = [rf"([ \t\r\n]*+(?:(?>{COMMENT})[ \t\r\n]*+)*+){re.escape(layout.start_tag)}"]
    for child in layout.children:
        if child.rank is None:
            pieces.append(re.escape(child.lead + child.opening))
            continue
        name = child.name or "extensions"
        hole = _value_hole(child) if child.role is Role.FIELD else _extensions_hole(frame)
        element = f"{re.escape(child.lead + child.opening)}(?P<{name}>{hole}){re.escape(child.closing)}"
        if layout.in_order and name != "loc":
            pieces.append(f"(?:{element}|)")
        elif getattr(model, name) is not None:
            pieces.append(element)
    return "".join(pieces) + re.escape(layout.end_lead + layout.end_tag) + f"(?!{REMARK.pattern})"


def _value_hole(child: Child) -> str:
    start = "(?![]<])" if child.name == "loc" else ""  # an entry with no URL may be hiding one
    if child.cdata:
        return start + r"[^\]<]*" + ("?" if child.closing[0] in SPACE else "+")
    return start + ("[^<]*" if child.closing[0] in SPACE else "[^<]*+")


def _extensions_hole(frame: Frame) -> str:
    """Prefixed elements, nested a few levels deep, with no text beside any of them."""
    foreign = [
        re.escape(prefix)
        for prefix, namespace in frame.namespaces.items()
        if prefix and namespace != frame.namespace and not SITEMAP_LIKE_NAMESPACE.fullmatch(namespace)
    ]
    name = rf"(?:{'|'.join(foreign) or '(?!)'}):[\w.-]++"
    element = "(?!)"
    for _ in range(_SIMPLE_NESTING):
        content = rf"(?:[^<]++|(?>{CDATA})|{element})*+"
        element = rf"<{name}(?:>|(?![^>]*xmlns){ATTRIBUTES}/?>)(?:(?<=/>)|{content}</[^>]++>)"
    return rf"{element}(?:[ \t\r\n]*+{element})*+"
