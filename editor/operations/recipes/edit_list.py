"""The kept edits as a short list, with what putting them back would do for each line."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.model.entry import Entry
from editor.model.pages.page_names import page_name
from editor.model.values.page_key import page_key
from editor.operations.merge.page_edit import PageEdit
from editor.operations.recipes import edit_words
from editor.operations.recipes.kept_edits import KeptEdits, KeptRule
from editor.operations.recipes.put_back import PutBack
from editor.operations.rows.placement import MoveToFile

State = Literal["gone", "there", "overruled", "waiting", "off"]

_FEWEST_IN_A_BATCH = 10  # pages that got one kind of edit in one save
_MOST_NAMED = 5


class ListedEdit(NamedTuple):
    """One line of the list: a rule, the edits of one page, or one kind of edit to many pages."""

    sentence: str
    state: State
    rule: KeptRule | None = None
    pages: Sequence[PageEdit] = ()

    @property
    def edits(self) -> Sequence[KeptRule | PageEdit]:
        return [self.rule] if self.rule else self.pages

    @property
    def time(self) -> float:
        return max(edit.time for edit in self.edits)


def edit_list(kept: KeptEdits, put_back: PutBack, site: str | None) -> list[ListedEdit]:
    """The rules in their order, and then the edits of pages, the latest first."""
    lines = []
    for rule in kept.rules:
        lines.append(ListedEdit(edit_words.rule_sentence(rule.step), _state_of(rule, put_back), rule))
    return lines + sorted(_lines_of_pages(kept.pages, put_back, site), key=lambda line: (-line.time, line.pages[0].url))


def report_of(put_back: PutBack, site: str | None) -> list[str]:
    """What putting back did, in lines for a build's log."""
    report = []
    for line in edit_list(put_back.edits, put_back, site):
        changed = len(put_back.pages_changed_by(line.rule)) if line.rule else 0
        results = {
            "gone": trn("changed {count} row.", "changed {count} rows.", changed) if changed else tr("put back."),
            "there": tr("nothing to change."),
            "overruled": tr("the new value stays."),
            "waiting": tr("waits, since what it is for is not listed."),
        }
        report.append(f"{line.sentence}: {results[line.state]}")
    for conflict in put_back.merge.conflicts:
        result = tr("Yours was taken.") if conflict.takes_mine else tr("The newer date was kept.")
        about = edit_words.conflict_sentence(conflict, site)
        report.append(
            tr(
                "Conflict in {url}. {about} {result}",
                url=conflict.edit.url or tr("the file"),
                about=about,
                result=result,
            )
        )
    return report + [tr("A rule deleted the new page {url}", url=entry.loc) for entry in put_back.new_pages_deleted()]


def about_new_pages_deleted(pages: Sequence[Entry], site: str | None) -> str:
    names = [page_name(entry.loc, site) for entry in pages[:_MOST_NAMED]] + ["…"] * (len(pages) > _MOST_NAMED)
    return trn(
        "Your edits leave out {count} new page: {names}",
        "Your edits leave out {count} new pages: {names}",
        len(pages),
        names=shortened(", ".join(names), 300),
    )


def _state_of(rule: KeptRule, put_back: PutBack) -> State:
    if not rule.is_on:
        return "off"
    operation, files = rule.step.operation, put_back.document.files
    if isinstance(operation, MoveToFile) and all(file.name != operation.file for file in files):
        return "waiting"
    return "gone" if put_back.lacks(rule) else "there"


def _lines_of_pages(edits: Sequence[PageEdit], put_back: PutBack, site: str | None) -> list[ListedEdit]:
    merge, made = put_back.merge, put_back.edits.pages
    gone, waiting = ({id(made[number]) for number in numbers} for numbers in (merge.made, merge.waiting - merge.made))
    overruled = {id(conflict.edit) for conflict in merge.conflicts if not conflict.takes_mine}

    def line(sentence: str, pages: Sequence[PageEdit]) -> ListedEdit:
        if not pages[0].is_on or id(pages[0]) in waiting:
            return ListedEdit(sentence, "waiting" if pages[0].is_on else "off", pages=pages)
        if not gone.isdisjoint(map(id, pages)):
            return ListedEdit(sentence, "gone", pages=pages)
        return ListedEdit(sentence, "overruled" if overruled.issuperset(map(id, pages)) else "there", pages=pages)

    batches: dict[object, list[PageEdit]] = {}
    for edit in edits:
        batches.setdefault((edit.time, edit.subject, edit.is_on, id(edit) in waiting), []).append(edit)
    lines, by_page = [], dict[object, list[PageEdit]]()
    for batch in batches.values():
        if len(batch) >= _FEWEST_IN_A_BATCH:
            lines.append(line(edit_words.batch_sentence(batch), batch))
            continue
        for edit in batch:
            subject = edit.action if edit.action == "change" else edit.subject
            by_page.setdefault((page_key(edit.url), subject, edit.copy, edit.is_on, id(edit) in waiting), []).append(
                edit
            )
    return lines + [line(edit_words.page_sentence(pages, site), pages) for pages in by_page.values()]
