"""Addresses that do something when they are requested, such as signing out or deleting a post.

No address can be proved harmless. This module finds the addresses whose words name an action; while signed in,
a crawl also skips unknown queries. A word counts only as a whole part of the path, so
`/how-to-delete-an-account/` is a page.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise
from urllib.parse import unquote, unquote_plus

from editor.model.values import urls
from editor.model.values.url_parameters import parameters_of


class _Risk(IntEnum):
    """How likely an anonymous request is to trigger an action. Being signed in raises any risk by one step."""

    NONE = 0
    SLIGHT = 1
    LIKELY = 2
    SURE = 3


_SIGN_OUT = (
    r"(?:(?:my|do|user|customer|account|session|auth|special:user)[-_]?)?(?:log|sign)[-_]?(?:out|off)(?:[-_]?user)?"
    r"|abmelden|ausloggen|d[eé]connexion|cerrar[-_]sesi[oó]n|uitloggen|wyloguj"
)
_SHOPPING = r"(?:add|remove|empty|clear)[-_]?(?:to|from)?[-_]?(?:cart|basket|wishlist|compare|item)"
_DESTRUCTIVE = r"destroy|delete|unsubscribe|unpublish|untrash|revoke|impersonate"
# These name ordinary pages too, as in `/services/trash/`.
_EVERYDAY = (
    r"remove|trash|purge|flush|toggle|disconnect|approve|reject|publish|(?:de)?activate|enable|disable|cancel|ban"
    r"|(?:up|down)?vote|(?:un)?(?:like|follow)|duplicate|del"
)
_NOUN = r"(?:id|all|post|comment|account|user|page|file|entry|product|order|message|record|image|photo|cache|session)s?"
_VERB = rf"(?:{_DESTRUCTIVE}|{_EVERYDAY})"

_NEEDS_NO_OBJECT = re.compile(rf"(?:{_SIGN_OUT}|{_SHOPPING})(?:[-_]?(?:id|all))?")
_ANY_VERB = re.compile(rf"{_VERB}(?:[-_]?{_NOUN})?|{_NOUN}[-_]?{_VERB}")
_SELDOM_A_PAGE = re.compile(rf"{_DESTRUCTIVE}|_?admin\d*|admincp|phpmyadmin|rails_admin")
_ADMIN_AT_THE_TOP = ("administrator", "backend")
_VERB_AFTER_AN_ID = re.compile(r"archive|refund|reset|restore|close|lock|pin|hide|resend|send|confirm|accept|decline")
_WORDPRESS = ("wp-admin", "wp-login", "wp-cron")
_CART = re.compile(r"/(?:cart|basket|wishlist)/(?:add|change|update|clear|empty)(?:\.\w+)?(?:/|\Z)")
_SCRIPT_ENDING = re.compile(r"\.(?:php\d?|aspx?|ashx|jsp|cfm|cgi|do|action|html?)\Z")
_ID = re.compile(r"\d+|[\da-f-]{24,}")
_DATE = re.compile(r"/(?:19|20)\d\d(?:/\d\d){0,2}(?=/)")
_LISTS_OF_ARTICLES = ("tag", "tags", "category", "author")
_MANUAL = re.compile(r"docs?|documentation|help|manual|guides?|ref|reference|commands|kb|wiki|learn|tutorials?")

_ACTION_NAME = re.compile(r"(?:\w+[-_])?action2?|_method")
_NONCE_NAME = re.compile(r".*(?:nonce|csrf|xsrf|sesskey).*")
_TOKEN_NAME = re.compile(r"(?!.*(?:page|next|continu)).*token")
_ROUTE_NAMES = ("do", "op", "act", "cmd", "task", "mode", "route", "controller", "method", "main_page", "rest_route")


def acts(url: str, *, signed_in: bool) -> bool:
    """Whether the URL surely triggers an action, and so must never be requested."""
    return _risk(url, signed_in) >= _Risk.SURE


def may_act(url: str, *, signed_in: bool) -> bool:
    """Whether the URL probably triggers an action, and so may be requested only if a sitemap lists it."""
    return _risk(url, signed_in) >= _Risk.LIKELY


def _risk(url: str, signed_in: bool) -> int:
    query = parameters_of(url)
    in_the_query = (_risk_of_a_parameter(name, value) for name, value in query)
    highest = max([_Risk.NONE, *in_the_query, *_risks_in_the_path(unquote(urls.path_of(url)).lower(), bool(query))])
    return highest + 1 if highest and signed_in else highest


def _risks_in_the_path(path: str, has_a_query: bool) -> Iterator[_Risk]:
    parts = _parts_of(path)
    has_an_id = any(map(_ID.fullmatch, _parts_of(_DATE.sub("", path))[-2:]))
    if _CART.search(path) or (has_an_id and any(map(_ANY_VERB.fullmatch, parts[-2:]))):
        yield _Risk.SURE
    if parts and parts[0] in _ADMIN_AT_THE_TOP:
        yield _Risk.LIKELY
    is_an_article = False
    for before, part in pairwise(["", *parts]):
        is_an_article |= bool(_MANUAL.fullmatch(before)) and ":" not in part  # a wiki's own functions have a colon
        risk = _risk_of_a_part(part, before, has_a_query)
        is_a_topic = before in _LISTS_OF_ARTICLES or (is_an_article and part not in _WORDPRESS)
        if (before, part) != ("author", "admin"):
            yield min(risk, _Risk.SLIGHT) if is_a_topic else risk


def _risk_of_a_part(part: str, before: str, has_a_query: bool) -> _Risk:
    if part in _WORDPRESS or _NEEDS_NO_OBJECT.fullmatch(part):
        return _Risk.SURE
    if _SELDOM_A_PAGE.fullmatch(part) or (has_a_query and _ANY_VERB.fullmatch(part)):
        return _Risk.LIKELY
    if _ANY_VERB.fullmatch(part) or part in _ADMIN_AT_THE_TOP:
        return _Risk.SLIGHT
    return _Risk.SLIGHT if _ID.fullmatch(before) and _VERB_AFTER_AN_ID.fullmatch(part) else _Risk.NONE


def _parts_of(path: str) -> list[str]:
    return [_SCRIPT_ENDING.sub("", part.partition(";")[0]) for part in path.split("/") if part]


def _risk_of_a_parameter(name: str, value: str) -> _Risk:
    name, words = unquote_plus(name).lower(), re.split("[/.]", unquote_plus(value).lower())
    is_an_action_name = bool(_ACTION_NAME.fullmatch(name))
    commands = words if is_an_action_name or name in _ROUTE_NAMES else []
    if _NONCE_NAME.fullmatch(name) or "add" in commands or any(map(_is_a_command, [name, *commands])):
        return _Risk.SURE
    return _Risk.LIKELY if is_an_action_name or _TOKEN_NAME.fullmatch(name) else _Risk.NONE


def _is_a_command(word: str) -> bool:
    return bool(_NEEDS_NO_OBJECT.fullmatch(word) or _ANY_VERB.fullmatch(word))
