"""A filter as text that is being typed or clicked together."""

import re

from editor.base.errors import SitemapError
from editor.checks.rule_list import RULES_BY_NAME
from editor.model.protocol import FREQUENCIES
from editor.query.filters import COUNTED, STATES, TERM, Filter, unquoted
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


def spelt(key: str, value: str) -> str:
    """A term for this value, in quotes if it needs them."""
    doubled = value.replace('"', '""')
    return f'{key}:"{doubled}"' if re.search(r'[\s"]', value) else f"{key}:{value}"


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
    return term in terms_of(text)


def terms_of(text: str) -> list[str]:
    return TERM.findall(text)


def value_of(text: str, key: str) -> str | None:
    """The value of the filter's first term of this kind, as `spelt` was given it."""
    term = next((term for term in terms_of(text) if term.startswith(f"{key}:")), None)
    return None if term is None else unquoted(term.removeprefix(f"{key}:"))


def without_key(text: str, key: str) -> str:
    """The filter without its terms about this key, whatever their signs."""
    return " ".join(term for term in terms_of(text) if not re.match(rf"-?{key}[:<>=!]", term))


def toggled(text: str, term: str) -> str:
    """Removes the term from the filter if it is there. Otherwise adds it, replacing other terms with its key."""
    words = terms_of(text)
    others = [word for word in words if not word.startswith(term[: term.index(":") + 1])]
    return " ".join(others if term in words else [*others, term])
