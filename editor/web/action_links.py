"""Addresses that do something when they are asked, such as signing out or deleting a post.

An address can't prove that it is harmless. These are the ones that say what they do; for a visitor who is signed in,
a crawl leaves unknown queries alone too.
"""

import re
from itertools import pairwise
from urllib.parse import unquote, unquote_plus

from editor.model import urls
from editor.model.url_parameters import parameters_of

_SIGN_OUT = r"(?:(?:my|do|user|customer|account|session|auth|special:user)[-_]?)?(?:log|sign)[-_]?(?:out|off)"
_SIGN_OUT_ABROAD = r"abmelden|ausloggen|d[eé]connexion|cerrar[-_]sesi[oó]n|uitloggen|wyloguj"
_SHOPPING = r"(?:add|remove|empty|clear)[-_]?(?:to|from)?[-_]?(?:cart|basket|wishlist|compare|item)"
_CHANGES = (
    r"destroy|delete|remove|trash|untrash|purge|unsubscribe|unpublish|revoke|deactivate|disconnect|toggle|impersonate"
)
_VERB = re.compile(rf"(?:{_SIGN_OUT}|{_SIGN_OUT_ABROAD}|{_SHOPPING}|{_CHANGES})(?:[-_]?(?:id|all))?")
# These name ordinary pages too, unless an id or a query says what they are done to.
_VERB_WITH_AN_OBJECT = re.compile(
    r"approve|reject|publish|activate|enable|disable|cancel|ban|(?:up|down)?vote|(?:un)?(?:like|follow)|duplicate|del"
)
_SCRIPT_ENDING = re.compile(r"\.(?:php\d?|aspx?|ashx|jsp|cfm|cgi|do|action|html?)\Z")
_ID = re.compile(r"\d+|[\da-f-]{24,}")
_CART = re.compile(r"/(?:cart|basket|wishlist)/(?:add|change|update|clear|empty)(?:\.\w+)?(?:/|\Z)")
_ADMIN = re.compile(r"_?admin\d*|administrator|admincp|wp-admin|wp-login|wp-cron|phpmyadmin|rails_admin")
_ARTICLES = re.compile(
    r"docs?|documentation|help|manual|guides?|ref|reference|commands|kb|blog|tags?|category|author|wiki"
)
_ACTION_NAME = re.compile(r"(?:\w+[-_])?action2?|_method")
_TOKEN_NAME = re.compile(r".*(?:nonce|csrf|xsrf|sesskey).*|(?!.*(?:page|next|continu)).*token")
_ROUTE_NAMES = ("do", "op", "act", "cmd", "task", "mode", "route", "controller", "method", "main_page", "rest_route")


def acts(url: str, *, signed_in: bool) -> bool:
    """A word counts only as a whole part of the path, so `/how-to-delete-an-account/` is a page."""
    path, query = unquote(urls.path_of(url)).lower(), parameters_of(url)
    parts = [_SCRIPT_ENDING.sub("", part.partition(";")[0]) for part in path.split("/") if part]
    if _CART.search(path) or any(_parameter_acts(name, value) for name, value in query):
        return True
    has_an_object = bool(query) or any(map(_ID.fullmatch, parts[-2:]))
    if has_an_object and any(map(_VERB_WITH_AN_OBJECT.fullmatch, parts[-2:])):
        return True
    may_be_an_article = not (signed_in or has_an_object or ":" in path)  # a wiki's own functions have a colon
    for before, part in pairwise(["", *parts]):
        if _ARTICLES.fullmatch(part) and may_be_an_article:
            return False  # `/docs/commands/destroy` only tells of it, and a stranger could do no harm there
        if (before, part) == ("author", "admin"):
            continue
        if _VERB.fullmatch(part) or _ADMIN.fullmatch(part):
            return True
    return False


def _parameter_acts(name: str, value: str) -> bool:
    name, words = unquote_plus(name).lower(), re.split("[/.]", unquote_plus(value).lower())
    if _ACTION_NAME.fullmatch(name) or _TOKEN_NAME.fullmatch(name) or _VERB.fullmatch(name):
        return True
    return name in _ROUTE_NAMES and any(_VERB.fullmatch(word) or word == "add" for word in words)
