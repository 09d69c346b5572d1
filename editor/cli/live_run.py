"""The live check on the command line."""

from collections import Counter

import click

from editor.base.progress import Progress
from editor.cli.live_options import Coverage, Live
from editor.cli.notes import say
from editor.cli.prompts import ask_login, connected, is_attended, logins, say_now, say_why_it_is_slow
from editor.model.entry import column
from editor.model.pages.facts import Answer, Answers
from editor.model.pages.site_failures import site_failures
from editor.query.filters import Filter
from editor.web import visits
from editor.web.fetcher import KEPT_OUT, MAY_ACT, ROBOTS_FAIL
from editor.web.home_page import home_of
from editor.web.live_check import LiveCheck
from editor.web.records import Record, read_record, write_record
from editor.web.transport.client import Client
from editor.web.transport.site_access import granted_to
from editor.working.working_copy import WorkingCopy


class _ResumeFile(Record):
    answers: dict[str, Answer]


def check_live(live: Live, working: WorkingCopy) -> Coverage:
    document = working.document
    entries = document.at(Filter(live.where).rows(working, document.main_rows))
    locs = list(column(entries, "loc"))
    wanted = [*locs, *visits.alternates_of(entries)]
    earlier = read_record(live.resume, _ResumeFile) if live.resume else None
    answers = earlier.answers if earlier else {}
    listed_by = working.address if working.source.is_from_the_web else None
    is_stopped = False
    if live.access:
        logins().update(granted_to(home_of(working), live.access))
    if live.resume:
        write_record(live.resume, _ResumeFile(answers))  # fails before the work if the file can't be written
    try:
        _ask(live, visits.to_check(wanted, answers), answers, listed_by)
        while (origin := visits.wanting_a_login(answers)) and ask_login(origin):
            _ask(live, visits.to_check(wanted, answers), answers, listed_by)
    except (KeyboardInterrupt, click.Abort):
        is_stopped = True
        say("Stopped. " + ("The same command goes on from here." if live.resume else "--resume FILE keeps answers."))
    answers = answers.copy()
    unanswered = visits.to_check(locs, answers)
    known = Answers(answers)
    unasked = sum(_is_unasked(known.of(page)) for page in unanswered)
    if live.resume and (is_stopped or unasked):
        write_record(live.resume, _ResumeFile(answers))
    elif live.resume:
        live.resume.unlink(missing_ok=True)  # or next week's check would repeat today's answers
    working.checker.learn(answers)
    answered = {loc: answer for loc in set(locs) if (answer := known.of(loc))}
    heard = answered.values()
    say(visits.summary(Counter(answer.state for answer in heard)))
    for failure in site_failures(sorted(answered.items())):
        say(failure.in_words)
    asked = [answer for answer in heard if answer.state != "blocked" and answer.detail not in (KEPT_OUT, MAY_ACT)]
    is_silent = bool(asked) and not any(answer.code for answer in asked)
    if is_silent:
        say(f"No page answered. {asked[0].detail}")
    return Coverage(is_stopped, unasked, len(unanswered), is_silent)


def _is_unasked(answer: Answer | None) -> bool:
    """Whether a page was never requested, which includes the case that its site's robots.txt gave an error status."""
    return answer is None or (answer.code is not None and answer.detail.startswith(ROBOTS_FAIL))


def _ask(live: Live, pages: list[str], answers: dict[str, Answer], listed_by: str | None) -> None:
    if not pages:
        return
    say_now(visits.announcement(pages, None))

    def show(done: float) -> None:
        if is_attended():
            click.echo(f"{done:.0%}\r", nl=False, err=True)

    def record(url: str, answer: Answer) -> None:
        answers[url] = answer

    def work(client: Client, progress: Progress) -> list[str]:
        live_check = LiveCheck(client, record, live.connections, listed_by, say_why_it_is_slow)
        return live_check.run(pages, progress)

    for note in connected(work, show, live.timeout):
        say(note)
