"""Every rule, in the order in which their fixes are tried.

Markup comes first, since it may hide a value. Duplicates come late, so that rows are mended before they are merged.
"""

from editor.checks.rules.extensions import general, hreflang, names, news, videos
from editor.checks.rules.extensions.addresses import covering_extensions
from editor.checks.rules.file import index, scope, whole_file
from editor.checks.rules.markup import fields, namespaces, strays
from editor.checks.rules.site import live_pages
from editor.checks.rules.urls import characters, duplicates, host, path, validity, visitor_parts
from editor.checks.rules.values import hints, lastmod

_FOR_URLS = (*characters.RULES, *validity.RULES, *visitor_parts.RULES, *host.RULES, *path.RULES)
RULES = (
    *namespaces.RULES,
    *fields.RULES,
    *strays.RULES,
    *map(covering_extensions, _FOR_URLS),
    *lastmod.RULES,
    *hints.RULES,
    *names.RULES,
    *general.RULES,
    *videos.RULES,
    *news.RULES,
    *hreflang.RULES,
    *duplicates.RULES,
    *index.RULES,
    *scope.RULES,
    *live_pages.RULES,
    *whole_file.RULES,
)
RULES_BY_NAME = {rule.name: rule for rule in RULES}
