"""Why a connection failed, in a webmaster's words."""

import socket
import ssl
from http.client import IncompleteRead

import socks
from urllib3.exceptions import ProxyError

from editor.base.errors import SitemapError, with_causes
from editor.base.words import shortened

GONE = (404, 410)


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
        super().__init__(f"{origin} asks for a user name and password.")
        self.origin = origin


def is_missing(refusal: SitemapError) -> bool:
    return isinstance(refusal, BadStatus) and refusal.code in GONE


def unreachable(host: str, error: BaseException) -> Unreachable:
    causes = list(with_causes(error))
    if any(isinstance(cause, ProxyError | socks.ProxyError) for cause in causes):
        return Unreachable(f"The proxy could not be reached, or did not lead to {host}. Check the proxy settings.")
    for cause in causes:
        match cause:
            case socket.gaierror():
                return Unreachable(f"The name {host} was not found. Check its spelling, and your connection.")
            case ssl.SSLCertVerificationError():
                return Unreachable(f"The certificate of {host} can't be trusted: {cause.verify_message.rstrip('.')}.")
            case TimeoutError():
                return too_slow(host)
            case ConnectionRefusedError():
                return Unreachable(f"{host} refused the connection.")
            case ConnectionError() | EOFError() | ssl.SSLEOFError() | IncompleteRead():
                return Unreachable(f"The connection to {host} broke off.")
            case ssl.SSLError():
                return Unreachable(f"No secure connection to {host} could be made.")
    reason = getattr(causes[-1], "strerror", None) or str(causes[-1]) or "it broke off"
    return Unreachable(f"The connection to {host} failed: {shortened(reason, 150).rstrip('.')}.")


def too_slow(host: str) -> Unreachable:
    return Unreachable(f"{host} did not answer in time.")
