"""What a chain of redirects amounts to."""

from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import unquote

from editor.base.translation import tr
from editor.base.words import shortened
from editor.model.pages.facts import TEMPORARY, Answer
from editor.model.values.url_parameters import parameters_of
from editor.model.values.urls import path_of
from editor.web.transport.client import MOST_REDIRECTS

SETS_A_COOKIE = tr("It sets a cookie.")


class Route(NamedTuple):
    """The answer for a page, with its redirects followed."""

    answer: Answer
    end: tuple[str, Answer] | None = None  # the final address and its answer, if something is there


def route_of(page: str, first: Answer, ask: Callable[[str, str], Answer]) -> Route:
    """Follows a page's redirects. `ask` is called with each further address and the address that led to it."""
    trail, answers = [page], [first]
    while (last := answers[-1]).state == "redirect" and (target := last.target):
        if target in trail or len(trail) > MOST_REDIRECTS:
            if any(answer.detail == SETS_A_COOKIE for answer in answers):
                return Route(
                    Answer("unknown", last.code, tr("It redirects for as long as its cookie is not sent back."))
                )
            return Route(
                Answer("loop", first.code, tr("It goes round by way of {target}", target=shortened(target, 200)))
            )
        answers.append(ask(target, trail[-1]))
        trail.append(target)
    if len(trail) == 1:
        return Route(first)
    end = shortened(trail[-1], 300)
    if last.state in ("dead", "unknown"):
        return Route(last._replace(detail=tr("It redirects to {end}. {detail}", end=end, detail=last.detail)))
    if has_the_way_back(trail[-1], page):
        return Route(Answer("unknown", first.code, tr("It redirects to a sign-in or the like: {end}", end=end)))
    code = next((answer.code for answer in answers if answer.code in TEMPORARY), first.code)
    if code in TEMPORARY:
        detail = tr("It redirects for the time being to {end}", end=end)
    else:
        detail = tr("It redirects for good to {end}", end=end)
    return Route(Answer("redirect", code, detail, trail[-1]), (trail[-1], last))


def has_the_way_back(target: str, page: str) -> bool:
    """Whether `target` is like `/login?next=/page`, which is not the page's new address whatever the status code."""
    values = (unquote(value) for _, value in parameters_of(target))
    ways_back = (path_of(value) for value in values if value.startswith(("/", "http")))
    return path_of(target) != path_of(page) and unquote(path_of(page)) in ways_back
