"""Every rule, in the order in which their fixes are tried."""

from editor.checks import (
    date_rules,
    file_rules,
    hint_rules,
    hreflang_rules,
    index_rules,
    media_rules,
    structure_rules,
    url_rules,
)

RULES = (
    *url_rules.RULES,
    *date_rules.RULES,
    *hint_rules.RULES,
    *structure_rules.RULES,
    *media_rules.RULES,
    *hreflang_rules.RULES,
    *index_rules.RULES,
    *file_rules.RULES,
)
RULES_BY_NAME = {rule.name: rule for rule in RULES}
