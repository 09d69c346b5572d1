"""Tells a page's address from a template or a route that was never filled in."""

from editor.base.patterns import lazy_pattern
from editor.model.values import urls

_NAME = r"[a-z_]\w*+(?:-\w++)*+"
# Once they are encoded, brackets are as likely to be part of a page's name, so only the usual names count.
_USUAL_NAME = r"(?:\.\.\.\w++|(?:[a-z]++[_-]?)??(?:[Ss]lug|I[Dd]|_id)|u?u?id|slug|lang|locale|category|name|page|tag)"
_GUID = r"[0-9A-Fa-f]{8}-[0-9A-Fa-f-]{27}\}"  # some systems put a GUID in braces
_IN_THE_PATH = lazy_pattern(
    "|".join(
        [
            rf"\[(?:(?:\.\.\.)?{_NAME}(?:=\w++)?|(?i:{_USUAL_NAME}))\]",
            rf"\{{(?!{_GUID})\*{{0,2}}[\w.-]++(?::[^/{{}}]*+)?\}}",
            r"<(?:\w++:)?\w++>",
            rf"/:{_NAME}[*+]?(?![^/.(])",
            rf"%5[Bb]{_USUAL_NAME}%5[Dd]|%7[Bb]{_USUAL_NAME}%7[Dd]|/%3[Aa]{_USUAL_NAME}(?![^/.])",
        ]
    )
)
_AS_A_VALUE = lazy_pattern(rf"=(?:\{{{_NAME}\}}|\[{_USUAL_NAME}\])(?![^&#])")
_OBJECT = lazy_pattern(r"(?:\[|%5[Bb])object(?:[ +]|%20)?[A-Z]\w*+(?:\]|%5[Dd])")  # JavaScript's `[object Object]`
_ENDS_IN_CODE = lazy_pattern(r"(?:\}|[?%]>)(?:/|\.\w{3,4})?\Z")
_PAGE_AMONG_CODE = lazy_pattern(r"""["']/\w|\w\?\w|\w(?:\{[{%]|\$\{|<[?%])""")


def is_code(loc: str) -> bool:
    return bool(urls.PLACEHOLDER.search(loc) or _OBJECT.search(loc))


def is_template(loc: str) -> bool:
    """Whether it holds a generator's code, or a route's parameter such as `[slug]`, `{id}` or `:name`."""
    return is_code(loc) or bool(_IN_THE_PATH.search(urls.path_of(loc)) or _AS_A_VALUE.search(loc))


def names_no_page(loc: str) -> bool:
    """True for `/blog/{{ slug }}`. `{{ site.url }}/about` and `{{ "/about" | absolute_url }}` still name a page."""
    return bool(urls.PLACEHOLDER.search(loc) and _ENDS_IN_CODE.search(loc) and not _PAGE_AMONG_CODE.search(loc))
