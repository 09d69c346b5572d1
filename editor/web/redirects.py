"""What a chain of redirects amounts to."""

from collections.abc import Callable
from typing import NamedTuple

from editor.base.words import shortened
from editor.model.page_facts import TEMPORARY, Answer
from editor.web.client import MOST_REDIRECTS

SETS_A_COOKIE = "It sets a cookie."


class Route(NamedTuple):
    """The answer for a page, with its redirects followed."""

    answer: Answer
    end: tuple[str, Answer] | None = None  # the address where they end and its answer, if something is there


def route_of(page: str, first: Answer, ask: Callable[[str, str], Answer]) -> Route:
    """`ask` is given each further address, and the one that led to it."""
    trail, answers = [page], [first]
    while (last := answers[-1]).state == "redirect" and (target := last.target):
        if target in trail or len(trail) > MOST_REDIRECTS:
            if any(answer.detail == SETS_A_COOKIE for answer in answers):
                return Route(Answer("unknown", last.code, "It redirects for as long as its cookie is not sent back."))
            return Route(Answer("loop", first.code, f"It goes round by way of {shortened(target, 200)}"))
        answers.append(ask(target, trail[-1]))
        trail.append(target)
    if len(trail) == 1:
        return Route(first)
    end = shortened(trail[-1], 300)
    if last.state in ("dead", "unknown"):
        return Route(last._replace(detail=f"It redirects to {end}. {last.detail}"))
    code = next((answer.code for answer in answers if answer.code in TEMPORARY), first.code)
    kind = "for the time being" if code in TEMPORARY else "for good"
    return Route(Answer("redirect", code, f"It redirects {kind} to {end}", trail[-1]), (trail[-1], last))
