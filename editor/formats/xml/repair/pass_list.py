"""Every repair pass, in the order in which they run."""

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
from editor.formats.xml.repair.patches import Pass

# Each pass may rely on those before it. Cheap ones come early, since reading is tried after every change.
# In a large file, a pass may not see every sound entry: see `abridgement.py`.
_LINE_PASSES: tuple[Pass, ...] = (characters.control_characters, leftovers.conflict_markers, leftovers.front_matter)
_SECTION_PASSES: tuple[Pass, ...] = (
    comments.sections,
    leftovers.server_code,
    leftovers.fold_marks,
    surroundings.doctype,
)
FEED_PASSES = (
    *_LINE_PASSES,
    *_SECTION_PASSES,
    surroundings.before_the_root,
    characters.references,
    feed_items.links_and_dates_only,
)
SITEMAP_PASSES = (
    *_LINE_PASSES,
    surroundings.escaped_as_a_whole,
    *_SECTION_PASSES,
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
    tags.sections_in_attributes,
    tags.urls_in_attributes,
    roots.inner_declarations,
    roots.one_root,
    elements.whole_elements,
    entry_tags.whole_entries,
    roots.malformed_namespaces,
    roots.undeclared_prefixes,
    tags.repeated_attributes,
)
