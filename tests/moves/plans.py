from editor.formats.redirects.format_list import format_named_by
from editor.moves.redirect_file import RedirectFile, RedirectPlan
from tests.support import SITE


def full(address):
    return SITE + address if address and address.startswith("/") else address


def plan_of(targets, existing=(), unsettled=(), withdrawn=()):
    """From paths on the tests' usual site, or full URLs."""
    targets = {full(source): full(target) for source, target in targets.items()}
    return RedirectPlan(targets, *(list(map(full, pages)) for pages in (existing, unsettled, withdrawn)))


def write(path, targets, existing=(), unsettled=(), withdrawn=()):
    file = RedirectFile(plan_of(targets, existing, unsettled, withdrawn), format_named_by(path), path)
    file.write()
    return file
