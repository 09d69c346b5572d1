"""Every format of redirects, and which one a file's name stands for."""

from pathlib import Path

from editor.formats.redirects import apache, netlify, nginx, table, wordpress
from editor.formats.redirects.rule import RedirectFormat

REDIRECT_FORMATS = {
    one.name: one for one in (nginx.FORMAT, apache.FORMAT, netlify.FORMAT, wordpress.FORMAT, table.FORMAT)
}


def format_named_by(path: Path) -> RedirectFormat | None:
    name = path.name.lower()
    if name.endswith(".csv"):
        return wordpress.FORMAT
    if "htaccess" in name:
        return apache.FORMAT
    if name == "_redirects":
        return netlify.FORMAT
    return nginx.FORMAT if name.endswith((".conf", ".nginx")) else None
