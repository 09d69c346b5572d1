"""Every rule, in the order in which their fixes are tried.

Markup comes first, since it may hide a value. Duplicates come late, so that rows are mended before they are merged.
"""

from editor.checks.rules import (
    date_rules,
    duplicate_rules,
    extension_name_rules,
    extension_rules,
    field_element_rules,
    file_rules,
    hint_rules,
    host_rules,
    hreflang_rules,
    index_rules,
    live_rules,
    namespace_rules,
    news_rules,
    path_rules,
    scope_rules,
    stray_markup_rules,
    url_character_rules,
    url_rules,
    video_rules,
    visitor_rules,
)
from editor.checks.rules.extension_addresses import covering_extensions

_FOR_URLS = (*url_character_rules.RULES, *url_rules.RULES, *visitor_rules.RULES, *host_rules.RULES, *path_rules.RULES)
RULES = (
    *namespace_rules.RULES,
    *field_element_rules.RULES,
    *stray_markup_rules.RULES,
    *map(covering_extensions, _FOR_URLS),
    *date_rules.RULES,
    *hint_rules.RULES,
    *extension_name_rules.RULES,
    *extension_rules.RULES,
    *video_rules.RULES,
    *news_rules.RULES,
    *hreflang_rules.RULES,
    *duplicate_rules.RULES,
    *index_rules.RULES,
    *scope_rules.RULES,
    *live_rules.RULES,
    *file_rules.RULES,
)
RULES_BY_NAME = {rule.name: rule for rule in RULES}
