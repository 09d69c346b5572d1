"""Rules for the markup of entries, and for what stands between them."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import lru_cache
from itertools import compress

from editor.checks.rules.leavings import holds_an_address
from editor.checks.rules.rule import Context, Finder, Fix, Rule, Screen, where
from editor.formats.xml.tag_names import meant
from editor.model.entry import Entry, column
from editor.model.field_values import best_of, is_valid
from editor.model.frame import Frame
from editor.model.layout import Child, Layout, Role, in_schema_order
from editor.model.markup import ATTRIBUTE, SPACE, TOKEN, as_value, is_text, nodes, tag_name, unescape
from editor.model.protocol import FIELDS, FREQUENCIES, NAMESPACE, OLD_NAMESPACE
from editor.model.severity import Severity

_PUNCTUATION = re.compile(r"(?:[^\w&<]|\\[nrt]|&(?:amp|lt|gt|quot|apos);)*+")
_FIELD_VALUE = re.compile(rf"\d{{4}}-\d\d-\d\d|\b[01]\.\d|\b(?:{'|'.join(FREQUENCIES)})\b")
_SIMPLE_ELEMENT = re.compile(r"<[^<>]*>([^<]*)</[^<>]*>|<[^<>]*/>")


NodeTest = Callable[[str], object]


def _with_odd_markup(entries: Collection[Entry], _: Context) -> list[Entry]:
    """Most entries share a few Layouts, so those are asked."""
    odd = set(filter(_is_odd, set(column(entries, "layout"))))
    return list(compress(entries, map(odd.__contains__, column(entries, "layout")))) if odd else []


# Clears an entry whose elements are the protocol's own, in order, with no attributes and nothing between them.
_PLAIN_MARKUP = Screen("entry", _with_odd_markup)


def _is_odd(layout: Layout) -> bool:
    has_extras = any(child.role in (Role.REPEAT, Role.UNKNOWN, Role.TEXT) for child in layout.children)
    return (
        has_extras
        or _has_attributes(layout)
        or layout.outside_namespace
        or not layout.in_order
        or _has_padded_frequency(layout)
    )


def _having(role: Role) -> Finder:
    return where(lambda entry: entry.layout.having(role))


def _content(element: str) -> str | None:
    """The value of an element that holds text only."""
    match = _SIMPLE_ELEMENT.fullmatch(element)
    return unescape(match[1] or "").strip(SPACE) if match else None


def _without_children(entry: Entry, unwanted: Callable[[Child], object]) -> Entry:
    doomed = tuple(filter(unwanted, entry.layout.children))
    return entry._replace(layout=_without(entry.layout, doomed)) if doomed else entry


@lru_cache(maxsize=256)  # entries that shared a Layout go on sharing one
def _without(layout: Layout, doomed: tuple[Child, ...]) -> Layout:
    return layout.with_children(child for child in layout.children if child not in doomed)


def _is_stray_text(node: str) -> bool:
    return is_text(node) and bool(node.strip(SPACE))


def _is_stray_punctuation(node: str) -> bool:
    return _is_stray_text(node) and bool(_PUNCTUATION.fullmatch(node))


def _is_unknown_element(node: str) -> bool:
    name = tag_name(node)
    return bool(name) and ":" not in name


def _holds(test: NodeTest) -> NodeTest:
    return lambda gap: any(map(test, nodes(gap)))


def _gap_without(gap: str, unwanted: NodeTest) -> str:
    kept = ""
    for node in nodes(gap):
        kept = kept.rstrip(SPACE) + node[len(node.rstrip(SPACE)) :] if unwanted(node) else kept + node
    return kept


def _removing(name: str, label: str, role: Role, in_entry: NodeTest, between: NodeTest, *, safe: bool = False) -> Fix:
    """A fix that takes nodes out wherever they stand: in an entry, before it, or after the last."""

    def mend(entry: Entry, _: Context) -> Entry:
        entry = _without_children(entry, lambda child: child.role is role and in_entry(child.opening))
        return entry._replace(gap=_gap_without(entry.gap, between))

    def hides_an_address(gap: str) -> bool:
        return any(map(holds_an_address, filter(between, nodes(gap))))

    def would_lose_data(entry: Entry, _: Context) -> bool:
        doomed = [child.opening for child in entry.layout.having(role) if in_entry(child.opening)]
        return (
            any(map(holds_an_address, doomed)) or any(map(_FIELD_VALUE.search, doomed)) or hides_an_address(entry.gap)
        )

    return Fix(
        name,
        label,
        mend,
        lambda frame: replace(frame, tail=_gap_without(frame.tail, between)),
        safe,
        needs_a_person=would_lose_data,
        frame_needs_a_person=lambda frame: hides_an_address(frame.tail),
    )


def _is_out_of_order(entry: Entry) -> bool:
    absent = {field for field in FIELDS if entry.value(field) is None}
    return not in_schema_order(c for c in entry.layout.children if c.role is not Role.FIELD or c.name not in absent)


@lru_cache(maxsize=256)
def _ordered(layout: Layout) -> Layout:
    """Elements are sorted, each with the comments that follow it. The indentation stays where it was.

    A repeat stays behind the element that it repeats, or it would become the one that counts.
    """

    def rank_of(child: Child) -> int | None:
        return layout.fields[child.name].rank if child.role is Role.REPEAT else child.rank

    groups: list[list[Child]] = [[]]
    for child in layout.children:
        if rank_of(child) is not None:
            groups.append([])
        groups[-1].append(child)
    ordered = sorted(groups[1:], key=lambda group: rank_of(group[0]) or 0)
    for group, lead in zip(ordered, [group[0].lead for group in groups[1:]], strict=True):
        group[0] = group[0]._replace(lead=lead)
    return layout.with_children(child for group in (groups[0], *ordered) for child in group)


def _without_harmless_repeats(entry: Entry, _: Context) -> Entry:
    return _without_children(
        entry, lambda child: child.role is Role.REPEAT and _content(child.opening) in ("", getattr(entry, child.name))
    )


def _with_the_better_repeats(entry: Entry, _: Context) -> Entry:
    for field in FIELDS[1:]:
        repeats = [child for child in entry.layout.having(Role.REPEAT) if child.name == field]
        best = best_of(field, [entry.value(field), *(_content(child.opening) for child in repeats)])
        if best and best != entry.value(field):
            entry = _without_children(entry.with_value(field, best), repeats.__contains__)
    return entry


def _repeat_may_be_the_right_one(entry: Entry, _: Context) -> bool:
    repeated = {child.name for child in entry.layout.having(Role.REPEAT)}
    return "loc" in repeated or any(not is_valid(field, entry.value(field)) for field in FIELDS if field in repeated)


def _without_empty_elements(entry: Entry, _: Context) -> Entry:
    repeated = {child.name for child in entry.layout.having(Role.REPEAT) if _content(child.opening) != ""}
    for field in FIELDS[1:]:
        if entry.value(field) == "" and field not in repeated:
            entry = entry.with_value(field, None)
    return entry


def _with_misspelt_fields(entry: Entry, context: Context) -> Entry:
    for child in entry.layout.having(Role.UNKNOWN):
        name = meant(child.name.lower().replace("modified", "mod").replace("frequency", "freq"), FIELDS)
        value = as_value(_content(child.opening) or "")
        for field in context.frame_of(entry).kind.fields:
            if field == name and value and not entry.value(field):
                entry = _without_children(entry.with_value(field, value), child.__eq__)
    return entry


@lru_cache(maxsize=256)
def _has_padded_frequency(layout: Layout) -> bool:
    child = layout.fields.get("changefreq")
    if child is None:
        return False
    element = child.holding(child.read_as[0] if child.read_as else "daily")
    content = unescape(element[element.index(">") + 1 : max(0, element.rfind("</"))])
    return content != content.strip(SPACE)


def _unpadded(entry: Entry, _: Context) -> Entry:
    def plain(child: Child) -> Child:
        is_frequency = child.role is Role.FIELD and child.name == "changefreq"
        return Child.for_field(child.name, child.lead, entry.layout.prefix) if is_frequency else child

    layout = entry.layout
    has_comment = "<!--" in layout.fields["changefreq"].holding(entry.changefreq)
    return entry if has_comment else entry._replace(layout=layout.with_children(map(plain, layout.children)))


def _in_the_namespace(entry: Entry, context: Context) -> Entry:
    layout, prefix = entry.layout, context.frame_of(entry).prefix

    def respelt(markup: str) -> str:
        own = rf"<(/?)(?:[\w.-]+:)?((?:url|sitemap|{'|'.join(FIELDS)})\b)"
        return re.sub(r"""\s+xmlns\s*=\s*(?:"[^"]*"|'[^']*')""", "", re.sub(own, rf"<\1{prefix}\2", markup))

    children = tuple(
        child._replace(opening=respelt(child.opening), closing=respelt(child.closing), read_as=None)
        if child.role is Role.FIELD
        else child
        for child in layout.children
    )
    start_tag, end_tag = respelt(layout.start_tag), respelt(layout.end_tag)
    return entry._replace(layout=Layout(start_tag, children, layout.end_lead, end_tag, layout.remark))


def _without_attributes(markup: str) -> str:
    """Takes them off the first tag, but for namespace declarations and `xsi:` attributes, which the schema allows."""
    end = markup.find(">") + 1
    tag = TOKEN.match(markup) if "=" in markup[:end] else None
    if tag is None:
        return markup
    for attribute in ATTRIBUTE.finditer(tag[0]):
        if not re.fullmatch(r"xmlns(?::.*)?|.*:(?:schemaLocation|noNamespaceSchemaLocation)", attribute["name"]):
            markup = markup.replace(attribute[0], "", 1)
    return markup


@lru_cache(maxsize=256)
def _bare_of_attributes(layout: Layout) -> Layout:
    children = tuple(
        child._replace(opening=opening, read_as=None)
        if child.role is Role.FIELD and (opening := _without_attributes(child.opening)) != child.opening
        else child
        for child in layout.children
    )
    start_tag = _without_attributes(layout.start_tag)
    is_same = (start_tag, children) == (layout.start_tag, layout.children)
    return layout if is_same else replace(layout, start_tag=start_tag, children=children, bare="")


def _has_attributes(layout: Layout) -> bool:
    return _bare_of_attributes(layout) is not layout


def _has_data_in_attributes(entry: Entry, _: Context) -> bool:
    tags = [entry.layout.start_tag, *(child.opening for child in entry.layout.fields.values())]
    return any(holds_an_address(tag) or _FIELD_VALUE.search(tag) for tag in tags)


def _upgraded(frame: Frame) -> Frame:
    return frame.in_namespace(NAMESPACE)


RULES = (
    Rule(
        "namespace-old",
        Severity.WARNING,
        "File uses Google's old 0.84 format",
        "Today's search engines expect protocol 0.9, which has the same elements.",
        fixes=(Fix("upgrade", "Upgrade to 0.9", reframe=_upgraded, safe=True),),
        in_file=lambda facts: facts.file.frame.namespace == OLD_NAMESPACE,
    ),
    Rule(
        "namespace-wrong",
        Severity.ERROR,
        "Namespace is wrong or missing",
        f"It must be exactly {NAMESPACE}, declared once on the root element.",
        {"entry": where(lambda entry: entry.layout.outside_namespace)},
        (Fix("correct", "Use the 0.9 namespace", _in_the_namespace, _upgraded, safe=True),),
        in_file=lambda facts: facts.file.frame.namespace not in (NAMESPACE, OLD_NAMESPACE),
        screen=_PLAIN_MARKUP,
    ),
    Rule(
        "element-order",
        Severity.ERROR,
        "Elements are out of order",
        "The schema wants loc, lastmod, changefreq and priority, and then any extensions.",
        {"entry": where(lambda entry: not entry.layout.in_order and _is_out_of_order(entry))},
        (Fix("sort", "Put them in order", lambda entry, _: entry._replace(layout=_ordered(entry.layout)), safe=True),),
        screen=_PLAIN_MARKUP,
    ),
    Rule(
        "element-repeated",
        Severity.ERROR,
        "Entry has an element twice",
        "The table shows the first. Remove the other.",
        {"entry": _having(Role.REPEAT)},
        (
            Fix("remove-identical", "Remove identical repeats", _without_harmless_repeats, safe=True),
            Fix("keep-valid", "Keep the one that is valid", _with_the_better_repeats),
            Fix(
                "keep-first",
                "Keep the first",
                lambda entry, _: _without_children(entry, lambda child: child.role is Role.REPEAT),
                needs_a_person=_repeat_may_be_the_right_one,
            ),
        ),
        screen=_PLAIN_MARKUP,
    ),
    Rule(
        "element-empty",
        Severity.ERROR,
        "Element is empty",
        "Give it a value, or leave it out.",
        dict.fromkeys(FIELDS[1:], where(lambda blank: blank == "")),
        (Fix("remove", "Remove the element", _without_empty_elements, safe=True),),
        of_blanks=True,
    ),
    Rule(
        "element-unknown",
        Severity.ERROR,
        "Element is not part of the protocol",
        "Correct its name, or remove it.",
        {"entry": _having(Role.UNKNOWN), "gap": where(_holds(_is_unknown_element))},
        (
            Fix("rename", "Correct its name", _with_misspelt_fields),
            _removing("remove", "Remove the element", Role.UNKNOWN, bool, _is_unknown_element),
        ),
        in_file=lambda facts: _holds(_is_unknown_element)(facts.file.frame.tail),
        screen=_PLAIN_MARKUP,
    ),
    Rule(
        "attribute-unknown",
        Severity.ERROR,
        "Attribute is not part of the protocol",
        "The schema allows none on the sitemap's own elements. Remove it.",
        {"entry": where(lambda entry: _has_attributes(entry.layout))},
        (
            Fix(
                "remove",
                "Remove the attribute",
                lambda entry, _: entry._replace(layout=_bare_of_attributes(entry.layout)),
                lambda frame: replace(frame, root_tag=_without_attributes(frame.root_tag)),
                needs_a_person=_has_data_in_attributes,
            ),
        ),
        in_file=lambda facts: _without_attributes(facts.file.frame.root_tag) != facts.file.frame.root_tag,
        screen=_PLAIN_MARKUP,
    ),
    Rule(
        "stray-text",
        Severity.ERROR,
        "Stray text stands between the tags",
        "Only elements and comments may stand there. Remove it.",
        {"entry": _having(Role.TEXT), "gap": where(_holds(_is_stray_text))},
        (
            _removing(
                "remove-punctuation",
                "Remove stray punctuation",
                Role.TEXT,
                _is_stray_punctuation,
                _is_stray_punctuation,
                safe=True,
            ),
            _removing("remove", "Remove the text", Role.TEXT, bool, _is_stray_text),
        ),
        in_file=lambda facts: _holds(_is_stray_text)(facts.file.frame.tail),
        screen=_PLAIN_MARKUP,
    ),
    Rule(
        "frequency-padded",
        Severity.ERROR,
        "Frequency has spaces around it",
        "The schema allows none inside <changefreq>.",
        {"entry": where(lambda entry: entry.changefreq and _has_padded_frequency(entry.layout))},
        (Fix("trim", "Remove the spaces", _unpadded, safe=True),),
        screen=_PLAIN_MARKUP,
    ),
)
