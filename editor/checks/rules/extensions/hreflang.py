"""Rules for language alternates."""

import re
from collections.abc import Callable

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.checks.rules.extensions.builders import removal_of, removing
from editor.checks.rules.extensions.language_sets import complete_sets
from editor.checks.rules.extensions.prefilter import PLAIN_EXTENSIONS
from editor.checks.rules.rule import AcrossRows, Context, Fix, Mend, Rule, where
from editor.model.entry import Entry
from editor.model.extensions.edits import edited, markup_of, with_attributes
from editor.model.extensions.elements import Element, Extensions, Link, parse
from editor.model.severity import Severity
from editor.model.values.language_codes import LANGUAGE_OF_COUNTRY, X_DEFAULT, is_language_code
from editor.model.values.page_key import page_key

_MEANT = LANGUAGE_OF_COUNTRY | {"default": X_DEFAULT}
_MISSPELT_NAME = lazy_pattern(r"(?<=\s)(?!hreflang\s*=)(?i:href[-_]?lang(?:uage)?|hrelang|herflang)(?=\s*=)")


def _hyphenated(code: str) -> str:
    return code.strip().replace("_", "-")


def _meant(code: str) -> str:
    language, hyphen, rest = _hyphenated(code).partition("-")
    country = "UA" if language.lower() in ("uk", "ua") else "GB"
    return _MEANT.get(language.lower(), language) + hyphen + re.sub(r"(?i)\buk\b", country, rest)


def _recoding(recode: Callable[[str], str]) -> Mend:
    def mend(entry: Entry, context: Context) -> Entry:
        found = parse(entry, context.frame_of(entry)).alternates
        better = ((element, recode(link.code)) for element, link in found if not is_language_code(link.code))
        splices = (with_attributes(entry, element, hreflang=code) for element, code in better if is_language_code(code))
        return edited(entry, splices)

    return mend


def _repeats(extensions: Extensions, same: Callable[[Link], object]) -> list[Element]:
    firsts: dict[object, Element] = {}
    return [element for element, link in extensions.alternates if firsts.setdefault(same(link), element) is not element]


def _same_code(extensions: Extensions) -> list[Element]:
    return _repeats(extensions, lambda link: link.code.lower())


def _same_link(extensions: Extensions) -> list[Element]:
    return _repeats(extensions, lambda link: (link.code.lower(), page_key(link.href)))


def _incomplete(extensions: Extensions) -> list[Element]:
    return [
        element for element, link in extensions.alternates if not link.href or element.attribute("rel") != "alternate"
    ]


def _with_rel(entry: Entry, context: Context) -> Entry:
    found = _incomplete(parse(entry, context.frame_of(entry)))
    return edited(entry, (with_attributes(entry, link, rel="alternate") for link in found if link.attribute("href")))


def _misnamed(extensions: Extensions) -> list[Element]:
    links = (link for link in extensions.of("xhtml") if link.attribute("hreflang") is None)
    return [link for link in links if _MISSPELT_NAME.search(link.start_tag)]


def _with_the_right_name(entry: Entry, context: Context) -> Entry:
    links = _misnamed(parse(entry, context.frame_of(entry)))
    return edited(entry, ((link, _MISSPELT_NAME.sub("hreflang", markup_of(entry, link), count=1)) for link in links))


def _miscoded(extensions: Extensions) -> list[Element]:
    return [element for element, link in extensions.alternates if not is_language_code(link.code)]


_COMPLETE = Fix("complete-set", tr("Complete the language set"), together=complete_sets)


RULES = (
    Rule(
        "hreflang-misspelt",
        Severity.ERROR,
        tr("Language alternate misspells “hreflang”"),
        tr("XML tells capitals from small letters, so search engines ignore the link."),
        {"extensions": where(_misnamed)},
        (Fix("respell", tr("Write it as hreflang"), _with_the_right_name, safe=True),),
        prefilters=(PLAIN_EXTENSIONS,),
    ),
    Rule(
        "hreflang-incomplete",
        Severity.ERROR,
        tr("Language alternate is incomplete"),
        tr('It needs rel="alternate" and an href.'),
        {"extensions": where(_incomplete)},
        (Fix("add-rel", tr('Set rel="alternate"'), _with_rel), removal_of(_incomplete, tr("Remove the link"))),
        prefilters=(PLAIN_EXTENSIONS,),
    ),
    Rule(
        "hreflang-code",
        Severity.ERROR,
        tr("Language code is not valid"),
        tr("Use a two-letter language and, if you like, a hyphen and a country: de, pt-BR, en-GB. Or x-default."),
        {"extensions": where(_miscoded)},
        (
            Fix("hyphen", tr("Write it with a hyphen"), _recoding(_hyphenated), safe=True),
            Fix("correct", tr("Use the code that was probably meant"), _recoding(_meant)),
            removal_of(_miscoded, tr("Remove the link")),
        ),
        prefilters=(PLAIN_EXTENSIONS,),
    ),
    Rule(
        "hreflang-repeated",
        Severity.ERROR,
        tr("Language code is used twice"),
        tr("Each language can have one page only."),
        {"extensions": where(_same_code)},
        (
            Fix("remove-identical", tr("Remove identical links"), removing(_same_link), safe=True),
            Fix("keep-first", tr("Keep the first"), removing(_same_code), by_hand=True),
        ),
        prefilters=(PLAIN_EXTENSIONS,),
    ),
    Rule(
        "hreflang-same-page",
        Severity.WARNING,
        tr("Every language points at the page itself"),
        tr(
            "Give each language the address of its own version. Regions of one language and x-default may share a page."
        ),
        across_rows=AcrossRows("links", lambda context: context.links.untranslated),
    ),
    Rule(
        "hreflang-no-self",
        Severity.WARNING,
        tr("Language alternates leave out the page itself"),
        tr(
            "Each version must list all versions, its own URL included. If no page gives its language, add "
            "that link first."
        ),
        across_rows=AcrossRows("links", lambda context: context.links.selfless),
        fixes=(_COMPLETE,),
    ),
    Rule(
        "hreflang-no-return",
        Severity.WARNING,
        tr("Language alternate does not link back"),
        tr("Google ignores a pair of pages unless each lists the other."),
        across_rows=AcrossRows("links", lambda context: context.links.unreturned),
        fixes=(_COMPLETE,),
    ),
)
