"""Rules for the sitemap as it stands on the web: where it may point, and what its pages answer."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from editor.checks.rule import REMOVE_ROW, Context, Fix, Mend, Rule
from editor.model import urls
from editor.model.entry import Entry
from editor.model.page_facts import TEMPORARY, State
from editor.model.severity import Severity


def suspects(entries: Sequence[Entry], context: Context) -> Sequence[Entry]:
    return entries if context.files[0].address else []


def _outside_their_folder(entries: Collection[Entry], context: Context) -> Iterator[Entry]:
    folders = [urls.folder_of(file.address) if file.address else "" for file in context.files]
    for entry in entries:
        loc, folder = entry.loc or "", folders[entry.file]
        if not loc.startswith(folder) and urls.origin_of(loc) and not urls.is_within(loc, folder):
            yield entry


def _at_the_target(*, temporary: bool = False) -> Mend:
    """Only a page that is known to be in order takes another's place."""

    def mend(entry: Entry, context: Context) -> Entry | None:
        answer = context.answers.get(entry.loc or "")
        there = context.answers.get(answer.target or "") if answer else None
        if not answer or not there or there.state != "ok" or (answer.code in TEMPORARY) != temporary:
            return entry
        return None if entry.id in context.spare_copies else entry._replace(loc=answer.target)

    return mend


def _dated_as_served(entry: Entry, context: Context) -> Entry:
    answer = context.answers.get(entry.loc or "")
    return entry._replace(lastmod=answer.modified) if answer and answer.modified else entry


_REMOVE_BY_HAND = replace(REMOVE_ROW, by_hand=True)  # the page works, and may be the only way to its content

OUT_OF_SCOPE = Rule(
    "url-out-of-scope",
    Severity.WARNING,
    "URL is outside the sitemap's folder or host",
    "A sitemap counts for its own folder and below, unless it is submitted in Search Console or named in robots.txt.",
    {"scope": _outside_their_folder},
    (REMOVE_ROW,),
)
OF_STATE: dict[State, Rule] = {
    "dead": Rule(
        "page-dead",
        Severity.ERROR,
        "Page is gone",
        "The server answers 404 or 410. Take it out of the sitemap, or bring the page back.",
        fixes=(REMOVE_ROW,),
    ),
    "loop": Rule(
        "page-redirect-loop",
        Severity.ERROR,
        "Page redirects in a loop",
        "Nobody can reach it. Mend the redirects on the server.",
        fixes=(REMOVE_ROW,),
    ),
    "redirect": Rule(
        "page-redirects",
        Severity.WARNING,
        "Page redirects",
        "List the address that it leads to.",
        fixes=(
            Fix("use-target", "Use the target of a permanent redirect", _at_the_target()),
            Fix(
                "use-temporary-target",
                "Use the target of a temporary redirect",
                _at_the_target(temporary=True),
                by_hand=True,
            ),
            _REMOVE_BY_HAND,
        ),
    ),
    "noindex": Rule(
        "page-noindex",
        Severity.WARNING,
        "Page says noindex",
        "It asks to be left out of search results. Take it out of the sitemap, or remove the noindex.",
        fixes=(REMOVE_ROW,),
    ),
    "canonical": Rule(
        "page-other-canonical",
        Severity.WARNING,
        "Page names another as its canonical",
        "List the canonical address.",
        fixes=(Fix("use-canonical", "Use the canonical", _at_the_target()), _REMOVE_BY_HAND),
    ),
    "blocked": Rule(
        "page-blocked",
        Severity.WARNING,
        "Page is blocked by robots.txt",
        "Google may not read it. Take it out of the sitemap, or allow it in robots.txt.",
        fixes=(REMOVE_ROW,),
    ),
    "server-error": Rule(
        "page-server-error",
        Severity.WARNING,
        "Page gives a server error",
        "It may pass. Check again, and look in the server's log if it doesn't.",
    ),
    "unknown": Rule(
        "page-not-checked",
        Severity.NOTE,
        "Page could not be checked",
        "A time-out or a block on robots says nothing about the page. Check it again later.",
    ),
}
OUTDATED = Rule(
    "page-newer-than-date",
    Severity.NOTE,
    "Page is newer than its date",
    "Its Last-Modified header is later, or the row has no date. Some servers give the day of the last upload.",
    fixes=(Fix("use-header", "Take the date from Last-Modified", _dated_as_served),),
)
OF_ANSWERS = (*OF_STATE.values(), OUTDATED)
LEADING_ELSEWHERE = (OF_STATE["redirect"], OF_STATE["canonical"])
RULES = (OUT_OF_SCOPE, *OF_ANSWERS)
