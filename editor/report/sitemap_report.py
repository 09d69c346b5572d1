"""The report on a sitemap, and after an audit on its site too."""

from collections import Counter
from collections.abc import Sequence

from editor.base.translation import tr, trn
from editor.model.severity import Severity
from editor.model.values.page_key import without_punycode
from editor.report.charts import charts_of
from editor.report.contents import FIRST_STEPS, Figure, Report, Step, gravest_first, steps_for, total_of
from editor.report.topics import Topic, file_topics, fixed_topics, site_topics
from editor.site.audit import Audit
from editor.site.audit_texts import about_the_copy, changes_in_words
from editor.site.finding_kinds import WORDING
from editor.working.working_copy import WorkingCopy


def sitemap_report(working: WorkingCopy, audit: Audit | None = None) -> Report:
    entries = working.document.at(working.document.main_rows)
    site = audit.crawl.site if audit else working.site
    of_the_site = gravest_first(site_topics(audit) if audit else [])
    of_the_file = gravest_first(file_topics(working, with_pages=audit is None))
    problems = [*of_the_site, *of_the_file]
    parts = {
        tr("On the site"): of_the_site,
        tr("In the file"): of_the_file,
        tr("Put right"): fixed_topics(audit) if audit else [],
    }
    caveats = _caveats(working, audit)
    return Report(
        kind=tr("Sitemap audit") if audit else tr("Sitemap report"),
        subject=without_punycode(site.partition("://")[2].removesuffix("/")) if site else working.source.name,
        source=working.source.name,
        verdict=_verdict(problems, audit),
        figures=[Figure(len(entries), tr("URLs listed")), *_figures(problems, audit)],
        parts={title: topics for title, topics in parts.items() if topics},
        first_steps=_first_steps(problems, audit),
        caveats=caveats,
        remarks=[remark for remark in audit.remarks if remark not in caveats] if audit else [],
        changes=_changes(audit) if audit else [],
        charts=charts_of(entries, audit),
    )


def _verdict(problems: Sequence[Topic], audit: Audit | None) -> str:
    if audit and audit.site_failures:
        return tr("Most of the site's pages failed in the same way, so the site itself needs attention first.")
    if total_of(problems, Severity.ERROR):
        return tr("The sitemap has errors, which can keep pages out of search results. Mend those first.")
    if audit and audit.crawl.unfinished:
        return tr("No errors were found, but not all of the site could be read.")
    if total_of(problems, Severity.WARNING):
        return tr("The sitemap has no errors, but some things in it deserve a look.")
    if audit and audit.crawl.has_every_link and not audit.accepted:
        return tr("The sitemap is sound, and lists every page that was found.")
    return tr("No errors and no warnings were found.")


def _figures(problems: Sequence[Topic], audit: Audit | None) -> list[Figure]:
    found = [Figure(len(audit.crawl.listable), tr("Pages found"))] if audit else []
    meanings = {Severity.ERROR: tr("Errors"), Severity.WARNING: tr("Warnings"), Severity.NOTE: tr("Notes")}
    return [
        *found,
        *(Figure(total_of(problems, severity), meaning, severity) for severity, meaning in meanings.items()),
    ]


def _changes(audit: Audit) -> list[str]:
    first = tr("This is the first audit. The next will say what is new, still open and fixed.")
    sentences = [changes_in_words(audit) or first]
    if fixed := Counter(WORDING[one.kind].title for one in audit.fixed):
        kinds = ", ".join(f"{title} ({count:,})" for title, count in fixed.items())
        sentences.append(tr("Fixed: {kinds}.", kinds=kinds))
    last = audit.last_audit
    if last and last.is_finished and not audit.crawl.unfinished and last.found != len(audit.crawl.listable):
        sentences.append(tr("Pages found: {then} then, and {now} now.", then=last.found, now=len(audit.crawl.listable)))
    if count := len(audit.accepted):
        sentences.append(trn("{count} accepted finding is left out.", "{count} accepted findings are left out.", count))
    return sentences


def _first_steps(problems: Sequence[Topic], audit: Audit | None) -> list[Step]:
    """While the whole site fails, its pages' findings say little, and taking them out would do harm."""
    if audit and audit.site_failures:
        return [Step(tr("Mend the site, and audit it again"), audit.site_failures[0].in_words)]
    steps = steps_for(problems)
    if audit and (reason := audit.crawl.unfinished):
        steps.insert(0, Step(tr("Let the crawl finish, since more may be hidden"), reason))
    return steps[:FIRST_STEPS]


def _caveats(working: WorkingCopy, audit: Audit | None) -> list[str]:
    if audit is None and working.checker.pages:
        return [tr("The listed pages were checked, but the site was not crawled for others.")]
    if audit is None:
        return [tr("This covers only the sitemap file. The site's pages were not checked.")]
    unfinished = audit.crawl.remarks[:1] if audit.crawl.unfinished else []
    return [caveat for caveat in (about_the_copy(audit.crawl), *unfinished) if caveat]
