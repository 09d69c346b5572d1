"""Signing in through the browser, as RFC 8252 has it for desktop programs."""

import base64
import hashlib
import secrets
import socketserver
import time
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlencode

import msgspec

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr
from editor.base.words import shortened
from editor.web.google.account import SCOPE, Account, OAuthClient, token_reply
from editor.web.transport.client import Client

_MINUTES_TO_WAIT = 10


class _Grant(msgspec.Struct):
    refresh_token: str = ""
    scope: str = SCOPE
    error: str = ""
    error_description: str = ""


class _RedirectServer(socketserver.ThreadingTCPServer):
    """Receives the browser's redirect. It is threaded, since browsers open spare connections and ask for icons."""

    daemon_threads = True
    timeout = 0.05

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Page)
        self.state = secrets.token_urlsafe()
        self.answer: dict[str, str] | None = None


class _Page(BaseHTTPRequestHandler):
    server: _RedirectServer
    timeout = 10

    def do_GET(self) -> None:
        answer = dict(parse_qsl(self.path.partition("?")[2]))
        if answer.get("state") != self.server.state:
            self.send_error(404)
            return
        self.server.answer = answer
        self.send_response(200)
        self.send_header("Content-Type", "text/plain; charset=utf-8")
        self.end_headers()
        self.wfile.write(b"You can close this page, and go back to Sitemap Editor.")

    def log_message(self, format: str, *arguments: object) -> None:
        """Logs nothing, since the request holds the authorization code."""


def sign_in(client: Client, oauth: OAuthClient, browse: Callable[[str], object], progress: Progress) -> Account:
    verifier = secrets.token_urlsafe(64)
    with _RedirectServer() as server:
        shared = {"client_id": oauth.client_id, "redirect_uri": f"http://127.0.0.1:{server.server_address[1]}"}
        question = {
            "response_type": "code",
            "scope": SCOPE,
            "state": server.state,
            "code_challenge": base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).decode().rstrip("="),
            "code_challenge_method": "S256",
            "access_type": "offline",
            "prompt": "consent",  # or a second sign-in gets no refresh token
        }
        browse(f"{oauth.auth_uri}?{urlencode(shared | question)}")
        code = _await_code(server, progress)
    proof = {"grant_type": "authorization_code", "code": code, "code_verifier": verifier}
    status, reply = token_reply(client, oauth.token_uri, data=shared | proof | {"client_secret": oauth.client_secret})
    try:
        grant = msgspec.json.decode(reply, type=_Grant)
    except msgspec.DecodeError:
        grant = _Grant()
    if not grant.refresh_token:
        reason = shortened(grant.error_description or grant.error or tr("status {status}", status=status), 150)
        raise SitemapError(
            tr(
                "Google did not complete the sign-in ({reason}). Download the client's file again, and retry.",
                reason=reason,
            )
        )
    if SCOPE not in grant.scope.split():
        raise SitemapError(tr("The access to Search Console was left unticked. Sign in again, and allow it."))
    return Account(oauth, grant.refresh_token)


def _await_code(server: _RedirectServer, progress: Progress) -> str:
    deadline = time.monotonic() + 60 * _MINUTES_TO_WAIT
    while server.answer is None:
        progress(0)
        if time.monotonic() > deadline:
            raise SitemapError(
                tr(
                    "The browser did not come back within {minutes_to_wait} minutes. Sign in again.",
                    minutes_to_wait=_MINUTES_TO_WAIT,
                )
            )
        server.handle_request()
    if "code" not in server.answer:
        raise SitemapError(
            tr(
                "Google did not allow it ({reason}). "
                "If your Cloud project's app is in “Testing”, add yourself as a test user.",
                reason=shortened(server.answer.get("error", tr("no reason given"))),
            )
        )
    return server.answer["code"]
