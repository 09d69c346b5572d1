"""Recipes: Steps saved as TOML, and replayed on the next build's sitemap. A recipe is data and runs no code."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import tomli_w

from editor.base.errors import SitemapError
from editor.base.progress import Progress, in_stages, no_progress
from editor.base.translation import tr, trn
from editor.base.words import quoted
from editor.files.disk import read_bytes
from editor.formats.common.text_decoder import decode
from editor.model.change import Change
from editor.model.markup import BYTE_ORDER_MARK
from editor.operations.merge.page_edit import PageEdit
from editor.operations.merge.soundness import first_unsound
from editor.operations.operation import Run, not_listed
from editor.operations.recipes.edit_list import report_of
from editor.operations.recipes.kept_edits import KeptEdits, KeptRule
from editor.operations.recipes.put_back import PutBack
from editor.operations.recipes.step_tables import in_plain_words, step_of, table_of
from editor.operations.recipes.steps import Step
from editor.working.working_copy import WorkingCopy

_HEADING = "# A Sitemap Editor recipe. Its steps run in order.\nversion = {version}\n"
VERSION = 2  # of kept edits. A recipe that is only steps has version 1.


class Recipe(NamedTuple):
    """Steps that run in order. Kept edits also have edits of single pages, and are put back as a whole."""

    steps: Sequence[Step]
    kept: KeptEdits | None = None


class Replay(NamedTuple):
    """The Change that a recipe would make, and what each of its steps did."""

    change: Change
    report: list[str]  # a line for each step
    idle: set[str]  # the report's lines for the steps that changed nothing


def recipe_text(steps: Sequence[Step]) -> str:
    return _HEADING.format(version=1) + "".join(_block("step", table_of(step)) for step in steps)


def kept_edits_text(kept: KeptEdits) -> str:
    """The edits that are switched on, as a recipe."""
    kept = kept.switched_on()
    namespaces = "\n" + tomli_w.dumps({"namespaces": kept.namespaces}) if kept.namespaces else ""
    pages = (msgspec.to_builtins(msgspec.structs.replace(edit, time=0)) for edit in kept.pages)
    blocks = [*(_block("step", rule.table) for rule in kept.rules), *(_block("page", page) for page in pages)]
    use = "# After each build, run: sitemap-cli edit sitemap.xml --recipe THIS-FILE -o sitemap.xml\n"
    return _HEADING.format(version=VERSION) + use + namespaces + "".join(blocks)


def _block(name: str, table: dict[str, Any]) -> str:
    """Each table is dumped separately, or tomli_w would squeeze short ones into one line."""
    return "\n" + tomli_w.dumps({name: table}).replace(f"[{name}]", f"[[{name}]]", 1)


def read_recipe(path: Path) -> Recipe:
    try:
        recipe = tomllib.loads(decode(read_bytes(path)).text.removeprefix(BYTE_ORDER_MARK))
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        raise SitemapError(tr("This is not a recipe, or its TOML has a mistake: {error}.", error=error)) from error
    version, steps = recipe.pop("version", None), recipe.pop("step", [])
    if type(version) is not int or version < 1:
        raise SitemapError(tr("This is not a recipe: it must begin with “version = {version}”.", version=1))
    if version > VERSION:
        raise SitemapError(
            tr("The recipe has format version {version}, which needs a newer Sitemap Editor.", version=version)
        )
    of_pages: dict[str, Any] = {key: recipe.pop(key) for key in ("page", "namespaces") if version > 1 and key in recipe}
    if recipe:
        raise SitemapError(
            tr("A recipe holds its version and [[step]] tables, not {recipe}.", recipe=quoted(min(recipe)))
        )
    if not isinstance(steps, list) or not (steps or of_pages.get("page")):
        raise SitemapError(tr("The recipe has no steps. Each begins with a line that says [[step]]."))
    read = [step_of(table, number) for number, table in enumerate(steps, 1)]
    return Recipe(read, _kept_edits(read, of_pages) if version > 1 else None)


def _kept_edits(steps: Sequence[Step], of_pages: dict[str, Any]) -> KeptEdits:
    try:
        namespaces = msgspec.convert(of_pages.get("namespaces", {}), dict[str, str])
        pages = msgspec.convert(msgspec.to_builtins(of_pages.get("page", [])), list[PageEdit])
    except msgspec.ValidationError as error:
        raise SitemapError(tr("A [[page]] has a mistake: {reason}.", reason=in_plain_words(error))) from error
    if (place := first_unsound(pages, namespaces)) is not None:
        raise SitemapError(tr("[[page]] {number} is incomplete, or would damage the XML.", number=place + 1))
    return KeptEdits(list(map(KeptRule.of, steps)), pages, namespaces)


def replay(working: WorkingCopy, recipe: Recipe, progress: Progress = no_progress) -> Replay:
    if recipe.kept is None:
        return _replay_steps(working, recipe.steps, progress)
    put_back = PutBack(working.document, recipe.kept, working.checker.chosen_site, progress=progress)
    return Replay(put_back.change, report_of(put_back, working.site), set())


def _replay_steps(working: WorkingCopy, steps: Sequence[Step], progress: Progress) -> Replay:
    trial = working.trial()
    total, report, idle = Change(), [], set()
    for number, (step, part) in enumerate(in_stages(steps, progress), 1):
        name = tr("Step {number}, {title}", number=number, title=step.title)
        try:
            scope = step.scope(trial)
            outcome = step.operation.plan(Run(trial, scope, part, replaying=True))
        except SitemapError as refusal:
            raise SitemapError(f"{name}: {refusal}") from refusal
        notes = list(outcome.notes) if scope.rows else []
        if step.urls and (missing := [url for url, rows in trial.urls.rows_of(step.urls).items() if not rows]):
            notes.append(not_listed(missing))
        changed = len(outcome.change.touched_ids())
        result = (
            trn("changed {count} row.", "changed {count} rows.", changed)
            if outcome.change
            else tr("matched nothing to change.")
        )
        report.append(" ".join([f"{name}: {result}", *notes]))
        if not outcome.change:
            idle.add(report[-1])
        trial.apply(outcome.change)
        total += outcome.change
    return Replay(total, report, idle)
