"""Rules for news."""

import re
from collections.abc import Callable

from editor.base.translation import tr
from editor.checks.rules.extensions.builders import is_full_date, is_stale, lacking, objecting_to, respelling
from editor.checks.rules.extensions.prefilter import PLAIN_EXTENSIONS
from editor.checks.rules.rule import Fix, Rule
from editor.model.extensions.elements import Element, Extensions
from editor.model.protocol import MAX_NEWS
from editor.model.severity import Severity
from editor.model.values import dates
from editor.model.values.language_codes import LANGUAGE_OF_COUNTRY, is_language_code


def _is_a_news_language(code: str) -> bool:
    if re.fullmatch("[a-z]{2}", code):
        return is_language_code(code)
    return bool(re.fullmatch("[a-z]{3}|zh-cn|zh-tw|", code))


_NEWS_VALUES: dict[str, Callable[[str], object]] = {
    "language": _is_a_news_language,
    "publication_date": lambda text: not text or is_full_date(re.sub(r"(?<=T\d\d:\d\d)(?=[Z+-])", ":00", text)),
}


def _bad_news_values(extensions: Extensions) -> list[Element]:
    parts = (part for news in extensions.of("news") for part in news.descendants())
    return [part for part in parts if part.name in _NEWS_VALUES and not _NEWS_VALUES[part.name](part.text)]


def _same_meaning(part: Element) -> str | None:
    if part.name == "language":
        code = part.text.lower().replace("_", "-")
        return code if _NEWS_VALUES["language"](code) else None
    return dates.to_w3c(part.text)


def _language_alone(part: Element) -> str | None:
    """The language code without its country. None for Chinese, where the country tells the script."""
    language = re.split("[-_]", part.text.lower())[0]
    return language if part.name == "language" and language != "zh" and _NEWS_VALUES["language"](language) else None


def _language_of_the_country(part: Element) -> str | None:
    language = LANGUAGE_OF_COUNTRY.get(part.text.lower()) if part.name == "language" else None
    return "zh-cn" if language == "zh" else language


def _stale_news(extensions: Extensions) -> list[Element]:
    return [news for news in extensions.of("news") if is_stale(dates.to_w3c(news.text_of("publication_date")) or "")]


RULES = (
    objecting_to(
        "news-incomplete",
        Severity.ERROR,
        tr("News lacks a required part"),
        tr("It needs the publication's name and language, publication_date and title."),
        lacking("news", "name", "language", "publication_date", "title"),
        remove=tr("Remove the news part"),
        prefilters=(PLAIN_EXTENSIONS,),
    ),
    objecting_to(
        "news-value",
        Severity.ERROR,
        tr("News has an invalid language or date"),
        tr("The language is a lower-case code such as en or ja, not a country such as jp. The date is in W3C format."),
        _bad_news_values,
        Fix("respell", tr("Respell it"), respelling(_bad_news_values, _same_meaning), safe=True),
        Fix("language-only", tr("Drop the country"), respelling(_bad_news_values, _language_alone)),
        Fix(
            "correct",
            tr("Use the code that was probably meant"),
            respelling(_bad_news_values, _language_of_the_country),
        ),
        prefilters=(PLAIN_EXTENSIONS,),
    ),
    objecting_to(
        "news-stale",
        Severity.WARNING,
        tr("News is more than two days old"),
        tr("Google News wants recent articles only. The URL itself may stay."),
        _stale_news,
        remove=tr("Remove the news part"),
        is_worthless=lambda _: True,  # Google itself asks for old news to be removed
        prefilters=(PLAIN_EXTENSIONS,),
    ),
    Rule(
        "news-too-many",
        Severity.ERROR,
        tr("File has more than 1,000 news articles"),
        tr("Remove the old ones, or split the file."),
        in_file=lambda facts: facts.news > MAX_NEWS,
        splitting_helps=True,
    ),
)
