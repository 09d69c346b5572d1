"""Asking where a sitemap is published. The answer is kept in the site's profile."""

from editor.ui.commands.site.web_access import WebAccess
from editor.ui.dialogs.site.publication import DestinationDialog
from editor.ui.widgets import messages
from editor.web.publish.destination import Destination


def ask_for_a_destination(web: WebAccess, likely: str, title: str, verb: str) -> tuple[str, Destination] | None:
    """The sitemap's public address, which starts as the `likely` one, and its destination. None if cancelled."""
    settings = web.context.settings
    last = web.profile_of(likely).destinations.get(likely) if likely else None
    dialog = DestinationDialog(
        web.context.window, settings, likely, Destination.parse(last) if last else None, title, verb
    )
    if not messages.run(dialog):
        return None
    address, destination = dialog.address(), dialog.destination()
    web.remember(address, lambda profile: profile.destinations.update({address: str(destination)}))
    if destination.protocol == "sftp":
        settings.set_key_file_of(destination.account, dialog.key_file())
    return address, destination
