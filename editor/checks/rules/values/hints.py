"""Rules for the two hints to crawlers: frequency and priority."""

import re
from decimal import Decimal
from difflib import get_close_matches

from editor.base.translation import tr
from editor.checks.rules.rule import Fix, Rule, clearing, rewriting, where
from editor.model.protocol import FREQUENCIES
from editor.model.severity import Severity
from editor.model.values import priorities
from editor.model.values.frequencies import in_protocol_words


def _lower_case(text: str) -> str | None:
    return text.lower() if text.lower() in FREQUENCIES else None


def _reworded(text: str) -> str | None:
    return None if _lower_case(text) else in_protocol_words(text)


def _nearest_frequency(text: str) -> str | None:
    return next(iter(get_close_matches(text[:20].lower(), FREQUENCIES, n=1, cutoff=0.7)), None)


def _with_point(text: str) -> str | None:
    pointed = priorities.with_point(text)
    return pointed if priorities.valid(pointed) is not None else None


def _in_range(text: str) -> str | None:
    if re.fullmatch(r"\d{1,3} ?%", text, re.A):
        return priorities.spelt(Decimal(text.rstrip(" %")) / 100)
    number = priorities.number(priorities.with_point(text))
    return None if number is None else priorities.spelt(number)


RULES = (
    Rule(
        "frequency-invalid",
        Severity.ERROR,
        tr("Frequency is not one of the seven values"),
        tr("Use always, hourly, daily, weekly, monthly, yearly or never, in lower case."),
        {"changefreq": where(lambda text: text not in FREQUENCIES)},
        (
            Fix("lower-case", tr("Write it in lower case"), rewriting("changefreq", _lower_case), safe=True),
            Fix("reword", tr("Use the protocol's word for it"), rewriting("changefreq", _reworded), safe=True),
            Fix("nearest", tr("Use the value spelt most like it"), rewriting("changefreq", _nearest_frequency)),
            Fix("clear", tr("Clear the frequency"), clearing("changefreq")),
        ),
    ),
    Rule(
        "priority-invalid",
        Severity.ERROR,
        tr("Priority is not a number from 0 to 1"),
        tr("Use a decimal with a point, such as 0.8."),
        {"priority": where(lambda text: priorities.valid(text) is None)},
        (
            Fix("point", tr("Use a decimal point"), rewriting("priority", _with_point), safe=True),
            Fix("clamp", tr("Bring it into range"), rewriting("priority", _in_range)),
            Fix("clear", tr("Clear the priority"), clearing("priority")),
        ),
    ),
    Rule(
        "priorities-all-same",
        Severity.NOTE,
        tr("Every priority is the same"),
        tr("Priority only ranks a site's pages against each other, so equal values say nothing."),
        in_file=lambda facts: "priority" in facts.uniform,
    ),
)
