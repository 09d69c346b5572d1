"""Which bulk edits are kept as rules, and which earlier rules they replace."""

from collections.abc import Collection, Sequence

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.checks.checker import Checker
from editor.checks.rule_list import RULES_BY_NAME
from editor.model.document import Document
from editor.model.protocol import Field
from editor.operations.file.fixes import ApplyFix, FixSafely
from editor.operations.file.reformat import Reformat
from editor.operations.items.bulk_edits import ReplaceInDetails, SetDetail
from editor.operations.operation import Operation
from editor.operations.recipes.kept_edits import KeptRule
from editor.operations.recipes.steps import Step
from editor.operations.rows.placement import MoveToFile, Reorder
from editor.operations.rows.removal import DeleteRows, MergeDuplicates
from editor.operations.urls.alternates import GenerateAlternates
from editor.operations.urls.rewrites import FindAndReplace, MoveSite, RenameFolder, TidyUrls
from editor.operations.values.fields import AddZone, CutToDay, Set
from editor.operations.values.priority import ByDepth, ByRules
from editor.query.filter_text import folder_of_filter, terms_of
from editor.query.filters import Filter
from editor.query.item_terms import DETAILS
from editor.working.draft import Draft

MOVING_PAGES = (FindAndReplace, RenameFolder, MoveSite, TidyUrls, MoveToFile, FixSafely)
_OTHER_RULES = (ReplaceInDetails, DeleteRows, MergeDuplicates, CutToDay, AddZone, ByDepth, GenerateAlternates, Reformat)


def as_a_rule(step: Step, draft: Draft, ignored: Collection[str]) -> Step | None:
    """The Step that next week's pages should get too, or None if it is to be kept page by page.

    It must choose several pages by their addresses, and need no fact that a later build would outdate.
    """
    if step.urls is not None or not Filter(step.where).goes_by_address or len(step.scope(draft).rows) < 2:
        return None
    match step.operation:
        case Set(field=field, value=value):
            is_a_rule = field in ("priority", "changefreq") or (
                field == "lastmod" and str(value).lower() in ("", "none")
            )
        case SetDetail(detail=key):
            is_a_rule = DETAILS[key][1].type != "date"
        case ByRules(rules=rules):
            is_a_rule = all(Filter(rule.where).goes_by_address for rule in rules)
        case Reorder():
            is_a_rule = not step.where
        case ApplyFix(rule=name, chosen_fix=fix):
            return _safe_fixes([name], draft) if fix.safe and not step.where else None
        case FixSafely(rules=names):
            return _safe_fixes(names or RULES_BY_NAME.keys() - ignored, draft)
        case operation:
            is_a_rule = isinstance(operation, MOVING_PAGES + _OTHER_RULES)
    return step if is_a_rule else None


def require_a_rule(step: Step, document: Document) -> None:
    """Refuses a changed rule that could do harm when it is put back week after week."""
    if not Filter(step.where).goes_by_address:
        raise SitemapError(tr("A kept bulk edit chooses its pages by their URL, folder or file."))
    draft = Draft(document)
    draft.apply(step.plan(draft).change)
    if document.entries and not draft.document.main_rows:
        raise SitemapError(tr("That would leave out every page."))
    if step.plan(draft).change:
        raise SitemapError(tr("That would change the same pages again each time that it is put back."))


def with_rule(rules: Sequence[KeptRule], new: KeptRule) -> list[KeptRule]:
    """The rules with one more, and without those that it makes pointless."""
    step = new.step
    if isinstance(step.operation, MOVING_PAGES) and any(rule.name == new.name for rule in rules):
        return [new if rule.name == new.name else rule for rule in rules]  # later rules go by the URLs that it gives
    kept, are_the_same_pages = [new], True
    for rule in reversed(rules):
        if not (rule.name == new.name or (are_the_same_pages and _overrides(step, rule.step))):
            kept.insert(0, rule)
            are_the_same_pages &= not isinstance(rule.step.operation, MOVING_PAGES)
    return kept


def _safe_fixes(names: Collection[str], draft: Draft) -> Step | None:
    """Only the kinds of problem that the file has now are fixed again, and none that rests on the live pages."""
    fixable = {
        name
        for name in names
        if not RULES_BY_NAME[name].needs_pages and any(fix.safe for fix in RULES_BY_NAME[name].fixes)
    }
    checker = Checker(draft.document, draft.site, RULES_BY_NAME.keys() - fixable)
    found = tuple(rule.name for rule in checker.rules if rule in checker.counts())
    return Step(FixSafely(found)) if found else None


def _overrides(new: Step, old: Step) -> bool:
    if not _includes(new.where, old.where):
        return False
    match new.operation, old.operation:
        case ByRules(rules=new_rules), ByRules(rules=old_rules):
            new_cells, old_cells = (
                [(rule.where, bool(rule.priority), bool(rule.changefreq)) for rule in rules]
                for rules in (new_rules, old_rules)
            )
            return new_cells == old_cells
        case FixSafely(rules=new_names), FixSafely(rules=old_names):
            return set(new_names) >= set(old_names)
        case (DeleteRows(), DeleteRows()) | (Reorder(), Reorder()) | (MoveToFile(), MoveToFile()):
            return True
    return _field_set_by(new.operation) is not None and _field_set_by(new.operation) == _field_set_by(old.operation)


def _field_set_by(operation: Operation) -> Field | None:
    """The field that the operation sets in every row, whatever the row had."""
    if isinstance(operation, Set):
        return operation.field
    return "priority" if isinstance(operation, ByDepth) else None


def _includes(where: str, other: str) -> bool:
    """Whether a filter surely matches every page that the other does."""
    folder, other_folder = folder_of_filter(where), folder_of_filter(other)
    return set(terms_of(where)) <= set(terms_of(other)) or bool(folder and other_folder.startswith(folder))
