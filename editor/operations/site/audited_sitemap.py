"""A working copy as an audit sees it."""

from editor.site.audit import AuditedSitemap
from editor.working.working_copy import WorkingCopy


def as_audited(working: WorkingCopy) -> AuditedSitemap:
    """It has a copy of the document, so editing may go on. The location is stored, so it lacks any query."""
    path, address = working.source.path, working.address or ""
    location = str(path.absolute()) if path else address.partition("?")[0]
    return AuditedSitemap(working.document.copy(), location, not working.document.files_unlike(working.as_saved))
