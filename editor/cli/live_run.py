"""The live check on the command line."""

from collections import Counter
from pathlib import Path

import click
import msgspec

from editor.base.progress import Progress
from editor.cli.access_options import grant
from editor.cli.live_options import Coverage, Live
from editor.cli.notes import say
from editor.cli.prompts import ask_login, connected, is_attended, say_now, say_why_it_is_slow
from editor.files.stored_json import StoredFormat, read_stored, write_stored
from editor.model.entry import column
from editor.query.filters import Filter
from editor.site.earlier_answers import AnswerVersion1
from editor.site.page_record import PageRecord
from editor.site.page_store import PageStore
from editor.site.site_failures import site_failures
from editor.site.verdict import verdict_of
from editor.web import check_plan
from editor.web.home_page import home_of
from editor.web.live_check import LiveCheck, own_site_of
from editor.web.transport.client import Client
from editor.working.working_copy import WorkingCopy


class _ResumeFile(StoredFormat, kw_only=True):
    version: int = 2
    pages: list[PageRecord]


class _ResumeFileVersion1(StoredFormat):
    answers: dict[str, AnswerVersion1]


def check_live(live: Live, working: WorkingCopy) -> Coverage:
    document = working.document
    entries = document.at(Filter(live.where).rows(working, document.main_rows))
    locs = list(column(entries, "loc"))
    wanted = [*locs, *check_plan.alternates_of(entries)]
    known = PageStore(_earlier_pages(live.resume) if live.resume else ())
    is_stopped = False
    if live.access:
        grant(home_of(working), live.access)
    if live.resume:
        write_stored(live.resume, _ResumeFile(pages=list(known)))  # fails before the work if it can't be written
    try:
        _ask(live, working, check_plan.to_check(wanted, known), known)
        while (origin := check_plan.wanting_a_login(known)) and ask_login(origin):
            _ask(live, working, check_plan.to_check(wanted, known), known)
    except (KeyboardInterrupt, click.Abort):
        is_stopped = True
        say("Stopped. " + ("The same command goes on from here." if live.resume else "--resume FILE keeps answers."))
    unanswered = check_plan.to_check(locs, known)
    unasked = sum(_is_unasked(known.record_of(url)) for url in unanswered)
    if live.resume and (is_stopped or unasked):
        write_stored(live.resume, _ResumeFile(pages=list(known)))
    elif live.resume:
        live.resume.unlink(missing_ok=True)  # or next week's check would repeat today's answers
    working.checker.learn(list(known))
    pages = {loc: page for loc in sorted(filter(None, set(locs))) if (page := known.record_of(loc))}
    verdicts = {loc: verdict_of(page) for loc, page in pages.items()}
    say(check_plan.summary(Counter(verdict.state for verdict in verdicts.values())))
    for failure in site_failures(verdicts.items()):
        say(failure.in_words)
    asked = [verdicts[loc] for loc, page in pages.items() if page.trouble not in ("blocked", "left-alone")]
    is_silent = bool(asked) and not any(verdict.code for verdict in asked)
    if is_silent:
        say(f"No page answered. {asked[0].detail}")
    return Coverage(is_stopped, unasked, len(unanswered), is_silent)


def _earlier_pages(resume: Path) -> list[PageRecord]:
    def upgraded(data: bytes) -> _ResumeFile:
        answers = msgspec.json.decode(data, type=_ResumeFileVersion1).answers
        return _ResumeFile(pages=[answer.as_record(url) for url, answer in answers.items()])

    earlier = read_stored(resume, _ResumeFile, upgraded)
    return earlier.pages if earlier else []


def _is_unasked(page: PageRecord | None) -> bool:
    """Whether a page was never requested, which includes the case that its site's robots.txt gave an error status."""
    return page is None or (page.trouble == "robots-fail" and page.code is not None)


def _ask(live: Live, working: WorkingCopy, pages: list[str], known: PageStore) -> None:
    """Adds the pages' records to `known`, as far as it gets."""
    if not pages:
        return
    say_now(check_plan.announcement(pages, None))
    listed_by = working.address if working.source.is_from_the_web else None
    site = own_site_of(working, is_staging=live.is_staging)
    arrived: list[PageRecord] = []

    def show(done: float) -> None:
        if is_attended():
            click.echo(f"{done:.0%}\r", nl=False, err=True)

    def work(client: Client, progress: Progress) -> list[str]:
        live_check = LiveCheck(client, arrived.append, live.connections, listed_by, say_why_it_is_slow, site)
        return live_check.run(pages, progress)

    try:
        for note in connected(work, show, live.timeout):
            say(note)
    finally:
        known.add(arrived.copy())  # a check that was stopped may still add to the list
