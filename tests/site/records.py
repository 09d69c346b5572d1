"""Records of pages for tests, made from the verdict that they are to give."""

import msgspec

from editor.site.page_record import Directive, PageRecord

_FACTS = {
    "ok": {"code": 200},
    "redirect": {"code": 301, "redirect": "https://elsewhere.test/"},
    "noindex": {"code": 200, "directives": (Directive("tag", "noindex"),)},
    "canonical": {"code": 200, "canonical": "https://elsewhere.test/"},
    "blocked": {"trouble": "blocked"},
    "dead": {"code": 404},
    "soft-404": {"code": 200, "likeness": "not-found"},
    "loop": {
        "code": 301,
        "redirect": "https://loop.test/",
        "chain": (PageRecord("https://loop.test/", 301, redirect="https://loop.test/"),),
    },
    "server-error": {"code": 500},
    "unknown": {"trouble": "no-answer"},
}


def answer(state, code=None, target=None, **facts):
    """A record that still lacks its URL."""
    leading = {"canonical" if state == "canonical" else "redirect": target} if target else {}
    return PageRecord("", **_FACTS[state] | ({"code": code} if code else {}) | leading | facts)


def records(answers):
    return [msgspec.structs.replace(page, url=url) for url, page in answers.items()]
