"""Why a connection failed, in a webmaster's words."""

import socket
import ssl
from http.client import IncompleteRead

import socks
from urllib3.exceptions import ProxyError

from editor.base.errors import SitemapError, with_causes
from editor.base.translation import tr
from editor.base.words import shortened
from editor.site.verdict import GONE


class Unreachable(SitemapError):
    """No whole answer came, which says nothing about the page."""


class OffLimits(SitemapError):
    """The address is one that must not be contacted."""


class BadStatus(SitemapError):
    """The server answered, but not with what was asked for."""

    def __init__(self, message: str, code: int) -> None:
        super().__init__(message)
        self.code = code


class NeedsLogin(SitemapError):
    """The site is behind a password, as staging sites are."""

    def __init__(self, origin: str) -> None:
        super().__init__(tr("{origin} asks for a user name and password.", origin=origin))
        self.origin = origin


def is_missing(refusal: SitemapError) -> bool:
    return isinstance(refusal, BadStatus) and refusal.code in GONE


def unreachable(host: str, error: BaseException) -> Unreachable:
    causes = list(with_causes(error))
    if any(isinstance(cause, ProxyError | socks.ProxyError) for cause in causes):
        return Unreachable(
            tr("The proxy could not be reached, or did not lead to {host}. Check the proxy settings.", host=host)
        )
    for cause in causes:
        match cause:
            case socket.gaierror():
                return Unreachable(
                    tr("The name {host} was not found. Check its spelling, and your connection.", host=host)
                )
            case ssl.SSLCertVerificationError():
                return Unreachable(
                    tr(
                        "The certificate of {host} can't be trusted: {verify_message}.",
                        host=host,
                        verify_message=cause.verify_message.rstrip("."),
                    )
                )
            case TimeoutError():
                return too_slow(host)
            case ConnectionRefusedError():
                return Unreachable(tr("{host} refused the connection.", host=host))
            case ConnectionError() | EOFError() | ssl.SSLEOFError() | IncompleteRead():
                return Unreachable(tr("The connection to {host} broke off.", host=host))
            case ssl.SSLError():
                return Unreachable(tr("No secure connection to {host} could be made.", host=host))
    reason = getattr(causes[-1], "strerror", None) or str(causes[-1]) or tr("it broke off")
    return Unreachable(
        tr("The connection to {host} failed: {reason}.", host=host, reason=shortened(reason, 150).rstrip("."))
    )


def too_slow(host: str) -> Unreachable:
    return Unreachable(tr("{host} did not answer in time.", host=host))
