"""The account used for Search Console: a person who signed in through the browser, or a service account."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
from google.auth import exceptions, transport
from google.auth.credentials import Credentials
from google.oauth2 import credentials as personal
from google.oauth2 import service_account

from editor.base.errors import SitemapError
from editor.base.log import near_secrets
from editor.base.translation import tr
from editor.base.words import shortened
from editor.files.disk import read_bytes
from editor.files.stored_json import StoredFormat, version_of
from editor.formats.common.text_decoder import decode
from editor.model.markup import BYTE_ORDER_MARK
from editor.web import vault
from editor.web.transport.client import Client

SCOPE = "https://www.googleapis.com/auth/webmasters"
_IN_THE_VAULT = "Google Search Console"


class NeedsSignIn(SitemapError):
    """Google will not answer until the user signs in, or does so again."""


class OAuthClient(msgspec.Struct):
    """The user's own OAuth client, from the file that Google Cloud gives."""

    client_id: str
    auth_uri: str
    token_uri: str
    client_secret: str = ""


class Account(StoredFormat):
    """The sign-in kept in the keyring. A service account's key stays in its file, being too long for some keyrings."""

    client: OAuthClient | None = None
    refresh_token: str = ""
    key_file: str = ""

    def __repr__(self) -> str:
        return "Account(…)"


@near_secrets()
def read_credentials(path: Path) -> OAuthClient | Account:
    """Reads a service account's key as an Account, or an OAuth client, which the user must still sign in with."""
    content = _json_in(path)
    if "web" in content:
        raise SitemapError(
            tr("“{name}” is a client for a web application. Make one of the type “Desktop app”.", name=path.name)
        )
    if "installed" not in content:
        account = Account(key_file=str(path.absolute()))
        AccessToken(account)  # raises if the file is not a valid key
        return account
    try:
        return msgspec.convert(content["installed"], OAuthClient)
    except msgspec.ValidationError as error:
        raise _not_a_key(path) from error


def recall_account() -> Account | None:
    try:
        account = msgspec.json.decode(vault.recall(_IN_THE_VAULT) or "", type=Account)
    except msgspec.DecodeError:
        return None
    return account if account.version <= version_of(type(account)) else None


def keep_account(account: Account) -> bool:
    return vault.keep(_IN_THE_VAULT, msgspec.json.encode(account).decode())


def forget_account() -> None:
    vault.forget(_IN_THE_VAULT)


class AccessToken:
    """An account's access token, renewed when it is due."""

    def __init__(self, account: Account) -> None:
        self._credentials = _credentials_of(account)
        self.robot: str | None = getattr(self._credentials, "service_account_email", None)

    def header(self, client: Client, *, renew: bool = False) -> dict[str, str]:
        if renew or not self._credentials.valid:
            try:
                self._credentials.refresh(_Transport(client))  # type: ignore[no-untyped-call]
            except exceptions.GoogleAuthError as error:
                raise self._refusal(error) from error
        return {"Authorization": f"Bearer {self._credentials.token}"}

    def _refusal(self, error: exceptions.GoogleAuthError) -> SitemapError:
        reason = shortened(str(error.args[0]), 150)
        if error.retryable:
            return SitemapError(tr("Google's sign-in service has trouble ({reason}). Try again later.", reason=reason))
        if self.robot:
            return NeedsSignIn(
                tr(
                    "Google did not accept the key of {robot} ({reason}). Check this computer's clock, or "
                    "make a new key.",
                    robot=self.robot,
                    reason=reason,
                )
            )
        return NeedsSignIn(
            tr(
                "Google has ended this sign-in ({reason}). Sign in again. While your Cloud project's app "
                "is in “Testing”, a sign-in lasts 7 days.",
                reason=reason,
            )
        )


def token_reply(client: Client, url: str, method: str = "POST", **parts: Any) -> tuple[int, bytes]:
    """Calls the sign-in service, and returns the status and body. Raises if the body is not a JSON object."""
    status, body = client.call(method, url, **parts)
    try:
        msgspec.json.decode(body, type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError) as error:
        if status >= 500:
            cause = tr("It has trouble. Try again later.")
        else:
            cause = tr("A proxy or a Wi-Fi login may be in the way.")
        raise SitemapError(
            tr(
                "Google's sign-in service answered with a web page, status {status}. {cause}",
                status=status,
                cause=cause,
            )
        ) from error
    return status, body


def _json_in(path: Path) -> dict[str, Any]:
    try:
        return msgspec.json.decode(decode(read_bytes(path)).text.removeprefix(BYTE_ORDER_MARK), type=dict[str, Any])
    except msgspec.DecodeError as error:
        raise _not_a_key(path) from error
    except SitemapError as refusal:
        raise NeedsSignIn(f"{path}: {refusal}") from refusal


@near_secrets()
def _credentials_of(account: Account) -> Credentials:
    if client := account.client:
        return personal.Credentials(  # type: ignore[no-untyped-call]
            None,
            account.refresh_token,
            token_uri=client.token_uri,
            client_id=client.client_id,
            client_secret=client.client_secret,
        )
    path = Path(account.key_file)
    try:
        made: Credentials = service_account.Credentials.from_service_account_info(  # type: ignore[no-untyped-call]
            _json_in(path), scopes=[SCOPE]
        )
    except (ValueError, TypeError, AttributeError) as error:
        raise _not_a_key(path) from error
    return made


class _Reply(transport.Response):
    def __init__(self, status: int, data: bytes) -> None:
        self._status, self._data = status, data

    @property
    def status(self) -> int:
        return self._status

    @property
    def headers(self) -> dict[str, str]:
        return {}

    @property
    def data(self) -> bytes:
        return self._data


class _Transport(transport.Request):
    """Takes google-auth's requests through our Client, with its deadlines and its Cancel."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def __call__(
        self,
        url: str,
        method: str = "GET",
        body: bytes | None = None,
        headers: Mapping[str, str] | None = None,
        timeout: float | None = None,
        **_: Any,
    ) -> _Reply:
        return _Reply(*token_reply(self._client, url, method, data=body, headers=dict(headers or {})))


def _not_a_key(path: Path) -> SitemapError:
    return SitemapError(
        tr(
            "“{name}” is neither an OAuth client nor a service account's key. "
            "Download either from Google Cloud, as JSON.",
            name=path.name,
        )
    )
