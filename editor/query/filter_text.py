"""A filter as text that is being typed or clicked together."""

import re

from editor.base.errors import SitemapError
from editor.checks.rule_list import RULES_BY_NAME
from editor.model.protocol import FREQUENCIES
from editor.query.filters import COUNTED, STATES, TERM, Filter, choices_in, term_in
from editor.site.verdict import STATE_TITLES


def sound_part(text: str) -> tuple[Filter, str]:
    """The filter of the terms that have no mistake, and the first mistake."""
    sound, mistakes = [], []
    for word in terms_of(text):
        try:
            sound.append(Filter(word).text)
        except SitemapError as refusal:
            mistakes.append(str(refusal))
    return Filter(" ".join(sound)), next(iter(mistakes), "")


def completions() -> list[str]:
    return [
        *("path:/", "regex:", "depth>", "depth<", "depth:", "priority>=", "priority<", "lastmod<", "lastmod>="),
        *(f"{field}:{blank}" for field in ("priority", "changefreq", "lastmod") for blank in ("none", "invalid")),
        *(f"changefreq:{value}" for value in FREQUENCIES),
        *(f"is:{state}" for state in (*STATES, "changed")),
        *(f"has:{what}" for what in COUNTED),
        *("lang:", "file:", "images>", "videos>", "languages>", "clicks>", "impressions>", "position<"),
        *("clickdepth>", "clickdepth:none", "inlinks<", "inlinks>"),
        *("title:", "title:none", "title:duplicate"),
        *(f"status:{state}" for state in (*STATE_TITLES, "none")),
        *(f"rule:{name}" for name in RULES_BY_NAME),
    ]


def spelt(key: str, *values: str) -> str:
    """A term for any of these values, each in quotes if it needs them."""
    doubled = (value.replace('"', '""') for value in values)
    return f"{key}:" + "|".join(f'"{value}"' if re.search(r'[\s"|]', value) else value for value in doubled)


def folder_term(path: str) -> str:
    return spelt("path", f"{path}*")


def folder_of_filter(text: str) -> str:
    """The folder whose pages the filter picks, if that is all that it does. Otherwise ''."""
    path = value_of(text, "path") or ""
    return path[:-1] if len(terms_of(text)) == 1 and re.fullmatch(r"(/[^*]*)?/\*", path) else ""


def folder_path(typed: str) -> str:
    """A folder's path with both its slashes."""
    return "".join(f"/{name}" for name in typed.strip().split("/") if name) + "/"


def has_term(text: str, term: str) -> bool:
    """Whether the filter has this term, alone or as one of several choices."""
    key = term.partition(":")[0]
    return term in terms_of(text) or value_of(term, key) in values_of(text, key)


def terms_of(text: str) -> list[str]:
    return TERM.findall(text)


def values_of(text: str, key: str) -> list[str]:
    """The values of the filter's first term of this kind, as `spelt` was given them."""
    term = next((term for term in terms_of(text) if term.startswith(f"{key}:")), None)
    return [] if term is None else choices_in(key, term.removeprefix(f"{key}:"))


def value_of(text: str, key: str) -> str | None:
    """The value of the filter's first term of this kind, unless that has several."""
    values = values_of(text, key)
    return values[0] if len(values) == 1 else None


def without_key(text: str, key: str) -> str:
    """The filter without its terms about this key, whatever their signs."""
    return " ".join(term for term in terms_of(text) if not re.match(rf"-?{re.escape(key)}[:<>=!]", term))


def toggled(text: str, term: str) -> str:
    """Removes the term from the filter if it is there. Otherwise adds it, replacing other terms with its key."""
    words = terms_of(text)
    others = [word for word in words if not word.startswith(term[: term.index(":") + 1])]
    return " ".join(others if term in words else [*others, term])


def with_choice_toggled(text: str, term: str) -> str:
    """Adds the term's value to those that the filter allows for its key, or takes it out again."""
    key = term.partition(":")[0]
    old, value = values_of(text, key), value_of(term, key) or ""
    new = [other for other in old if other != value] if value in old else [*old, value]
    return " ".join([without_key(text, key), spelt(key, *new) if new else ""]).strip()


def about_pages(text: str) -> str:
    """The filter without its plain words and its terms about images, videos or news, which suit only one tab."""
    return " ".join(term for term in terms_of(text) if (key := term_in(term).key) and "." not in key)
