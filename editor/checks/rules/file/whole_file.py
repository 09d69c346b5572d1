"""Rules for a file as a whole."""

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.checks.rules.rule import Rule
from editor.model.document import SitemapFile
from editor.model.extensions.elements import family_of
from editor.model.protocol import MAX_BYTES, MAX_ENTRIES
from editor.model.severity import Severity

_PLACEHOLDER_SITE = lazy_pattern(
    r"https?://(?:www\.)?(?:(?:your|my)-?(?:web)?(?:domain|site|company|app|url)(?:-?name|-?here)?|example|domain)\.\w+(?![\w.])"
)


def _is_for_news(file: SitemapFile) -> bool:
    """Whether it is a news sitemap. The namespace alone doesn't tell, as some generators always declare them all."""
    families = {family_of("", namespace) for namespace in file.frame.namespaces.values()}
    return "news" in families and ("news" in file.name.lower() or families.isdisjoint(("video", "xhtml")))


RULES = (
    Rule(
        "no-entries",
        Severity.ERROR,
        tr("Sitemap is empty"),
        tr("It needs at least one URL. Add or import some."),
        in_file=lambda facts: not facts.file.entry_count and not _is_for_news(facts.file),
    ),
    Rule(
        "no-news",
        Severity.WARNING,
        tr("News sitemap is empty"),
        tr("Google warns of that, but it does no harm when nothing was published in the last two days."),
        in_file=lambda facts: not facts.file.entry_count and _is_for_news(facts.file),
    ),
    Rule(
        "too-many-entries",
        Severity.ERROR,
        tr("File has more than 50,000 entries"),
        tr("Search engines refuse it. Split it into several files."),
        in_file=lambda facts: facts.file.entry_count > MAX_ENTRIES,
        splitting_helps=True,
    ),
    Rule(
        "file-too-large",
        Severity.ERROR,
        tr("File is larger than 50 MB"),
        tr("The limit is 52,428,800 bytes, unpacked. Split it into several files."),
        in_file=lambda facts: facts.file.size > MAX_BYTES,
        splitting_helps=True,
    ),
    Rule(
        "placeholder-site",
        Severity.NOTE,
        tr("Site address looks like a placeholder"),
        tr("Names such as yourdomain.com and example.com come from templates. Use the site's real address."),
        in_file=lambda facts: _PLACEHOLDER_SITE.match(facts.site or ""),
    ),
)
