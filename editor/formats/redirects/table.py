"""Redirects as a plain table of full URLs."""

from collections.abc import Sequence

from editor.base.translation import tr
from editor.formats.redirects.rule import RedirectFormat, Rule
from editor.formats.tables.table_writers import csv_bytes

GONE = "410"  # in place of a target


def _text_of(rules: Sequence[Rule]) -> str:
    return csv_bytes([("from", "to"), *((rule.source, rule.target or GONE) for rule in rules)]).decode()


FORMAT = RedirectFormat(
    "csv",
    tr("A table of from and to (.csv)"),
    "moves.csv",
    tr("It can be imported again as decisions."),
    _text_of,
    is_for_a_server=False,
)
