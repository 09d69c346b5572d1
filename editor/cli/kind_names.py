"""The kinds of finding, as they are typed on the command line."""

from collections.abc import Sequence

import click

from editor.cli.audit_output import line_name
from editor.site.audit import KINDS


def kind_named(text: str, others: Sequence[str] = ()) -> str:
    """A kind by its key in the JSON or by the name that its lines begin with, or else one of the `others`."""
    names: dict[str, str] = {name: name for name in (*KINDS, *others)}
    names |= {line_name(kind).replace("-", "_"): kind for kind in KINDS}
    if name := names.get(text.strip().lower().replace("-", "_")):
        return name
    choices = ", ".join(name.replace("_", "-") for name in (*KINDS, *others))
    raise click.BadParameter(f"“{text}” is no kind of finding. There are {choices}.")
