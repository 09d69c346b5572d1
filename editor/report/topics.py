"""The problems that a report lists: those of the file, and those that a crawl has found."""

from collections import defaultdict
from collections.abc import Sequence

from editor.base.translation import tr
from editor.checks.problem_report import Problem, problems
from editor.checks.rules.rule import Rule
from editor.model.severity import Severity
from editor.operations.site.audit import Audit, Group, Item
from editor.operations.site.audit_texts import BROKEN_LINKS, WORDING, evidence_for
from editor.report.parts import Address, Topic
from editor.working.working_copy import WorkingCopy


def file_topics(working: WorkingCopy, *, with_answers: bool) -> list[Topic]:
    """The topics for the file's repairs and problems. Unless `with_answers`, live pages are left to the audit."""
    checker, document = working.checker, working.document
    by_rule: dict[Rule, list[Problem]] = defaultdict(list)
    for problem in problems(checker):
        if with_answers or not (problem.rule.needs_answers and problem.rule.is_about_the_url):
            by_rule[problem.rule].append(problem)

    def row_of(problem: Problem) -> tuple[str | Address, str]:
        if problem.row is None:
            return working.sources[problem.file].name, tr("The file as a whole")
        entry = document.entries[problem.row]
        found = problem.value_in(entry, context).removeprefix(f"{entry.loc}: ")
        row_name = tr("Row {number}", number=document.number_of(problem.row))
        place = Address(entry.loc) if entry.loc else row_name
        return place, (row_name if found == entry.loc else found)

    context = checker.context
    topics = [
        Topic(
            f"rule-{rule.name}",
            rule.title,
            rule.advice,
            rule.severity,
            len(its),
            [tr("URL"), tr("Found")],
            map(row_of, its),
        )
        for rule, its in by_rule.items()
    ]
    return [*_repairs(working), *topics]


def site_topics(audit: Audit) -> list[Topic]:
    topics = [_of_a_group(group, items) for group, items in audit.groups.items() if items]
    if broken := audit.broken_links:
        topics.append(
            Topic(
                "broken-links",
                *BROKEN_LINKS,
                len(broken),
                [tr("URL"), tr("Found"), tr("Linked from")],
                ((Address(page.url), page.answer.detail, Address(page.linked_from)) for page in broken),
            )
        )
    return topics


def _of_a_group(group: Group, items: Sequence[Item]) -> Topic:
    def row_of(item: Item) -> Sequence[str | Address]:
        url, evidence = Address(item.url), evidence_for(group, item)
        if group == "dates" and item.entry and item.page.date:
            return url, item.entry.lastmod or tr("Not set"), f"{item.page.date.value} – {evidence}"
        return (url, evidence) if group == "orphans" else (url, evidence, Address(item.page.linked_from))

    headings: dict[Group, list[str]] = {"dates": [tr("In the sitemap"), tr("Found")], "orphans": [tr("Found")]}
    others = headings.get(group, [tr("Found"), tr("Linked from")])
    return Topic(group, *WORDING[group], len(items), [tr("URL"), *others], map(row_of, items))


def _repairs(working: WorkingCopy) -> list[Topic]:
    rows = (
        (tr("{file}, line {line}", file=source.name, line=repair.line), repair.message)
        for source in working.sources
        for repair in source.repairs
    )
    advice = tr("Search engines may refuse the file as it is. Saving it with Sitemap Editor mends these.")
    topic = Topic(
        "repairs",
        tr("Damage in the file"),
        advice,
        Severity.ERROR,
        working.repair_count,
        [tr("Where"), tr("Repair")],
        rows,
    )
    return [topic] if working.repair_count else []
