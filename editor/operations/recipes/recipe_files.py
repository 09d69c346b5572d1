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
from editor.operations.operation import Run, not_listed
from editor.operations.recipes.operation_list import OPERATIONS
from editor.operations.recipes.steps import Step
from editor.query.filters import Filter
from editor.working.working_copy import WorkingCopy

VERSION = 1


class _Rows(msgspec.Struct, omit_defaults=True):
    where: str = ""
    urls: list[str] | None = None
    copies: dict[str, list[int]] = msgspec.field(default_factory=dict)


class Replay(NamedTuple):
    """The Change that a recipe would make, and what each of its steps did."""

    change: Change
    report: list[str]  # a line for each step
    idle: set[str]  # the report's lines for the steps that changed nothing


def recipe_text(steps: Sequence[Step]) -> str:
    """The recipe as TOML. Each step is dumped separately, or tomli_w would squeeze short steps into one line."""
    text = f"# A Sitemap Editor recipe. Its steps run in order.\nversion = {VERSION}\n"
    for step in steps:
        settings = msgspec.to_builtins(step.operation)
        urls = None if step.urls is None else list(dict.fromkeys(step.urls))
        rows = msgspec.to_builtins(_Rows(step.where, urls, {url: list(nths) for url, nths in step.copies.items()}))
        table = tomli_w.dumps({"step": {"operation": settings["operation"], **rows, **settings}})
        text += "\n" + table.replace("[step]", "[[step]]", 1)
    return text


def read_recipe(path: Path) -> list[Step]:
    try:
        recipe = tomllib.loads(decode(read_bytes(path)).text.removeprefix(BYTE_ORDER_MARK))
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        raise SitemapError(tr("This is not a recipe, or its TOML has a mistake: {error}.", error=error)) from error
    version, steps = recipe.pop("version", None), recipe.pop("step", [])
    if type(version) is not int or version < 1:
        raise SitemapError(tr("This is not a recipe: it must begin with “version = {version}”.", version=VERSION))
    if version > VERSION:
        raise SitemapError(
            tr("The recipe has format version {version}, which needs a newer Sitemap Editor.", version=version)
        )
    if recipe:
        raise SitemapError(
            tr("A recipe holds its version and [[step]] tables, not {recipe}.", recipe=quoted(min(recipe)))
        )
    if not isinstance(steps, list) or not steps:
        raise SitemapError(tr("The recipe has no steps. Each begins with a line that says [[step]]."))
    return [_step(number, table) for number, table in enumerate(steps, 1)]


def _step(number: int, table: Any) -> Step:
    name = table.get("operation") if isinstance(table, dict) else None
    if not isinstance(name, str) or name not in OPERATIONS:
        raise SitemapError(
            tr(
                "Step {number}: {name} is not an operation. There are: {names}.",
                number=number,
                name=quoted(str(name or "")),
                names=", ".join(OPERATIONS),
            )
        )
    try:
        table = msgspec.to_builtins(table)  # TOML's own dates become text
        rows = msgspec.convert(table, _Rows)
        Filter(rows.where)
        settings = {key: value for key, value in table.items() if key not in _Rows.__struct_fields__}
        if (settings.get("rule"), settings.get("fix")) == ("url-unreadable-character", "restore"):
            settings["fix"] = "reread"  # older recipes call this fix "restore"
        return Step(msgspec.convert(settings, OPERATIONS[name]), rows.where, rows.urls, rows.copies)
    except (msgspec.ValidationError, SitemapError) as error:
        reason = str(error).replace("Object ", "It ").replace("It missing", "It lacks the").replace("$.", "")
        raise SitemapError(
            tr("Step {number} ({name}): {reason}.", number=number, name=name, reason=reason.rstrip("."))
        ) from error


def replay(working: WorkingCopy, steps: Sequence[Step], progress: Progress = no_progress) -> Replay:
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
