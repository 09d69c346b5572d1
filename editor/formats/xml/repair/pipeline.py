"""Runs the passes in order, for as long as the text still needs them."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from editor.base.progress import Progress
from editor.formats.common.read_result import Unrepairable
from editor.formats.xml.judge import Damage
from editor.formats.xml.repair import (
    characters,
    comments,
    elements,
    entry_tags,
    feed_items,
    leftovers,
    omissions,
    roots,
    surroundings,
    tags,
)
from editor.formats.xml.repair.patches import Pass, Source
from editor.formats.xml.repair.repair_log import RepairLog

T = TypeVar("T")

# Each pass may rely on those before it. Cheap ones come early, since reading is tried after every change.
TEXT_PASSES: tuple[Pass, ...] = (
    characters.control_characters,
    leftovers.conflict_markers,
    leftovers.front_matter,
    surroundings.escaped_as_a_whole,
    comments.sections,
    leftovers.server_code,
    leftovers.fold_marks,
    surroundings.doctype,
)
FEED_PASSES = (*TEXT_PASSES, surroundings.before_the_root, characters.references, feed_items.links_and_dates_only)
SITEMAP_PASSES = (
    *TEXT_PASSES,
    surroundings.urls_before_the_root,
    surroundings.before_the_root,
    surroundings.after_the_root,
    characters.references,
    omissions.omitted_tags,
    comments.botched_comments,
    characters.section_ends,
    tags.letter_case,
    tags.malformed_tags,
    tags.missing_brackets,
    tags.malformed_prefixes,
    tags.urls_in_attributes,
    roots.inner_declarations,
    roots.one_root,
    elements.whole_elements,
    entry_tags.whole_entries,
    roots.malformed_namespaces,
    roots.undeclared_prefixes,
    tags.repeated_attributes,
)
_ROUNDS = 4  # one fault can hide another


def read_repairing(
    original: str, read: Callable[[str], T], passes: Sequence[Pass], progress: Progress
) -> tuple[T, RepairLog]:
    """`read` raises Damage for as long as the text needs repair."""
    log = RepairLog()
    source = Source(log.apply(original, surroundings.declared_encoding(Source(original))))
    try:
        return read(source.text), log
    except Damage as damage:
        reason, line = damage.reason, damage.line  # the exception itself holds this frame, and so every text
    for _ in range(_ROUNDS):
        before_the_round = source
        for number, mend in enumerate(passes):
            progress(number / len(passes))
            text = log.apply(source.text, mend(source))
            if text != source.text:
                source = Source(text)
                try:
                    return read(text), log
                except Damage as damage:
                    reason, line = damage.reason, damage.line
        if source is before_the_round:
            break
    raise Unrepairable(reason, log.disk_line(line), original)
