"""Rules for elements, attributes and text that the protocol has no place for."""

from collections.abc import Callable
from dataclasses import replace

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.checks.rules.hidden_addresses import holds_an_address
from editor.checks.rules.markup.builders import (
    bare_of_attributes,
    has_attributes,
    having,
    text_in,
    without_attributes,
    without_children,
)
from editor.checks.rules.markup.prefilter import PLAIN_GAPS, PLAIN_MARKUP
from editor.checks.rules.rule import Context, Fix, Rule, where
from editor.formats.xml.tag_names import meant
from editor.model.entry import Entry
from editor.model.layout import Role
from editor.model.markup import SPACE, as_value, is_text, nodes, tag_name, without_nodes
from editor.model.protocol import FIELDS, FREQUENCIES
from editor.model.severity import Severity

_PUNCTUATION = lazy_pattern(r"(?:[^\w&<]|\\[nrt]|&(?:amp|lt|gt|quot|apos);)*+")
_FIELD_VALUE = lazy_pattern(rf"\d{{4}}-\d\d-\d\d|\b[01]\.\d|\b(?:{'|'.join(FREQUENCIES)})\b")


NodeTest = Callable[[str], object]


def _is_stray_text(node: str) -> bool:
    return is_text(node) and bool(node.strip(SPACE))


def _is_stray_punctuation(node: str) -> bool:
    return _is_stray_text(node) and bool(_PUNCTUATION.fullmatch(node))


def _is_unknown_element(node: str) -> bool:
    name = tag_name(node)
    return bool(name) and ":" not in name


def _holds(test: NodeTest) -> NodeTest:
    return lambda gap: any(map(test, nodes(gap)))


def _removing(name: str, label: str, role: Role, in_entry: NodeTest, between: NodeTest, *, safe: bool = False) -> Fix:
    """A fix that takes nodes out wherever they stand: in an entry, before it, or after the last."""

    def mend(entry: Entry, _: Context) -> Entry:
        entry = without_children(entry, lambda child: child.role is role and in_entry(child.opening))
        return entry._replace(gap=without_nodes(entry.gap, between))

    def hides_an_address(gap: str) -> bool:
        return any(holds_an_address(node) for node in nodes(gap) if between(node))

    def would_lose_data(entry: Entry, _: Context) -> bool:
        doomed = [child.opening for child in entry.layout.having(role) if in_entry(child.opening)]
        holds_data = any(holds_an_address(markup) or _FIELD_VALUE.search(markup) for markup in doomed)
        return holds_data or hides_an_address(entry.gap)

    return Fix(
        name,
        label,
        mend,
        lambda frame: replace(frame, tail=without_nodes(frame.tail, between)),
        safe,
        needs_a_person=would_lose_data,
        frame_needs_a_person=lambda frame: hides_an_address(frame.tail),
    )


def _with_misspelt_fields(entry: Entry, context: Context) -> Entry:
    for child in entry.layout.having(Role.UNKNOWN):
        name = meant(child.name.lower().replace("modified", "mod").replace("frequency", "freq"), FIELDS)
        value = as_value(text_in(child.opening) or "")
        for field in context.frame_of(entry).kind.fields:
            if field == name and value and not entry.value(field):
                entry = entry.with_value(field, value)
                entry = without_children(entry, lambda other: other == child)  # noqa: B023 (it is called at once)
    return entry


def _has_data_in_attributes(entry: Entry, _: Context) -> bool:
    tags = [entry.layout.start_tag, *(child.opening for child in entry.layout.fields.values())]
    return any(holds_an_address(tag) or _FIELD_VALUE.search(tag) for tag in tags)


RULES = (
    Rule(
        "element-unknown",
        Severity.ERROR,
        tr("Element is not part of the protocol"),
        tr("Correct its name, or remove it."),
        {"entry": having(Role.UNKNOWN), "gap": where(_holds(_is_unknown_element))},
        (
            Fix("rename", tr("Correct its name"), _with_misspelt_fields),
            _removing("remove", tr("Remove the element"), Role.UNKNOWN, bool, _is_unknown_element),
        ),
        in_file=lambda facts: _holds(_is_unknown_element)(facts.file.frame.tail),
        prefilters=(PLAIN_MARKUP, PLAIN_GAPS),
    ),
    Rule(
        "attribute-unknown",
        Severity.ERROR,
        tr("Attribute is not part of the protocol"),
        tr("The schema allows none on the sitemap's own elements. Remove it."),
        {"entry": where(lambda entry: has_attributes(entry.layout))},
        (
            Fix(
                "remove",
                tr("Remove the attribute"),
                lambda entry, _: entry._replace(layout=bare_of_attributes(entry.layout)),
                lambda frame: replace(frame, root_tag=without_attributes(frame.root_tag)),
                needs_a_person=_has_data_in_attributes,
            ),
        ),
        in_file=lambda facts: without_attributes(facts.file.frame.root_tag) != facts.file.frame.root_tag,
        prefilters=(PLAIN_MARKUP,),
    ),
    Rule(
        "stray-text",
        Severity.ERROR,
        tr("Stray text stands between the tags"),
        tr("Only elements and comments may stand there. Remove it."),
        {"entry": having(Role.TEXT), "gap": where(_holds(_is_stray_text))},
        (
            _removing(
                "remove-punctuation",
                tr("Remove stray punctuation"),
                Role.TEXT,
                _is_stray_punctuation,
                _is_stray_punctuation,
                safe=True,
            ),
            _removing("remove", tr("Remove the text"), Role.TEXT, bool, _is_stray_text),
        ),
        in_file=lambda facts: _holds(_is_stray_text)(facts.file.frame.tail),
        prefilters=(PLAIN_MARKUP, PLAIN_GAPS),
    ),
)
