"""A stand-in for Google's sign-in and the Search Console API.

Where Google's description of the API is at hand, every request and answer is held against it.
"""

import base64
import hashlib
import json
import re
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlencode

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from google.auth import jwt

from tests.servers.site import Site
from tests.support import write_text

DESCRIPTION = Path(__file__).parents[3] / "shared" / "reference" / "searchconsole.v1.json"
SCOPE = "https://www.googleapis.com/auth/webmasters"
ROBOT = "editor@project.iam.test"
REFRESH_TOKEN, CLIENT_SECRET = "1//refresh-secret", "client-secret"


@cache
def description():
    return json.loads(DESCRIPTION.read_bytes())


def _methods(resource):
    yield from resource.get("methods", {}).values()
    for inner in resource.get("resources", {}).values():
        yield from _methods(inner)


def assert_fits(value, schema):
    schema = description()["schemas"][schema["$ref"]] if "$ref" in schema else schema
    kinds = {"object": dict, "array": list, "string": str, "integer": int, "number": int | float, "boolean": bool}
    assert isinstance(value, kinds[schema["type"]]), (value, schema["type"])
    for name, inner in value.items() if isinstance(value, dict) else ():
        assert_fits(inner, schema["properties"][name])
    for inner in value if isinstance(value, list) else ():
        assert_fits(inner, schema["items"])
    if "enum" in schema:
        assert value.upper().replace("_", "") in [name.replace("_", "") for name in schema["enum"]]


def assert_described(request, body, reply):
    (method,) = (
        method
        for method in _methods(description())
        if method["httpMethod"] == request.command
        and re.fullmatch(re.sub(r"\{\w+\}", "[^/:]+", f"/{method['path']}"), request.path)
    )
    assert SCOPE in method["scopes"]
    for value, side in ((body, "request"), (reply, "response")):
        assert (value is None) == (side not in method)
        if value is not None:
            assert_fits(value, method[side])


@cache
def _robot_key():
    return rsa.generate_private_key(65537, 2048)


class Google(Site):
    def __init__(self):
        super().__init__()
        self.otherwise = self._serve
        self.properties = {"sc-domain:shop.test": "siteOwner"}
        self.sitemaps, self.figures, self.queries = {}, {}, {}
        self.errors, self.faults, self.bodies = [], [], []
        self.token, self.allows = "token-1", True

    def client_file(self, folder):
        client = {"client_id": "id", "client_secret": CLIENT_SECRET}
        client |= {"auth_uri": f"{self.url}/auth", "token_uri": f"{self.url}/token"}
        write_text(folder / "client.json", json.dumps({"installed": client}))
        return folder / "client.json"

    def key_file(self, folder):
        pem = _robot_key().private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        key = {"type": "service_account", "client_email": ROBOT, "private_key": pem.decode()}
        write_text(folder / "key.json", json.dumps(key | {"token_uri": f"{self.url}/token"}))
        return folder / "key.json"

    def _serve(self, request):
        try:
            if request.path.startswith("/auth?"):
                self._authorise(request)
            elif request.path == "/token":
                self._grant(request)
            else:
                self._call(request)
        except Exception as fault:
            self.faults.append(fault)
            request.answer(500)

    def _authorise(self, request):
        self._asked = asked = dict(parse_qsl(request.path.partition("?")[2]))
        assert (asked["response_type"], asked["scope"], asked["code_challenge_method"]) == ("code", SCOPE, "S256")
        verdict = {"code": "the-code"} if self.allows else {"error": "access_denied"}
        request.answer(302, Location=f"{asked['redirect_uri']}/?{urlencode(verdict | {'state': asked['state']})}")

    def _grant(self, request):
        form = dict(parse_qsl(request.body.decode()))
        reply = {"access_token": self.token, "expires_in": 3600, "scope": SCOPE}
        if form["grant_type"] == "authorization_code":
            challenge = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest()).rstrip(b"=")
            assert (form["code"], challenge.decode()) == ("the-code", self._asked["code_challenge"])
            assert (form["redirect_uri"], form["client_secret"]) == (self._asked["redirect_uri"], CLIENT_SECRET)
            reply["refresh_token"] = REFRESH_TOKEN
        elif form["grant_type"] == "refresh_token":
            assert (form["refresh_token"], form["client_secret"]) == (REFRESH_TOKEN, CLIENT_SECRET)
        else:
            public = (
                _robot_key().public_key().public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.PKCS1)
            )
            claims = jwt.decode(form["assertion"], public)
            assert (claims["iss"], claims["scope"]) == (ROBOT, SCOPE)
        request.answer(200 if self.allows else 400, json.dumps(reply if self.allows else {"error": "invalid_grant"}))

    def _call(self, request):
        if request.headers["Authorization"] != f"Bearer {self.token}":
            return request.answer(401, json.dumps({"error": {"code": 401, "message": "Invalid Credentials"}}))
        if self.errors and (error := self.errors.pop(0)):
            return request.answer(error["code"], json.dumps({"error": error}))
        body = json.loads(request.body) if request.body else None
        self.bodies += filter(None, [body])
        reply = self._reply(request.command, [*map(unquote, request.path.split("/")[4:])], body)
        if DESCRIPTION.exists():
            assert_described(request, body, reply)
        return request.answer(204) if reply is None else request.answer(200, json.dumps(reply))

    def _reply(self, method, parts, body):
        if body and "inspectionUrl" in body:
            assert body["siteUrl"] in self.properties
            indexed = {
                "verdict": "PASS",
                "coverageState": "Submitted and indexed",
                "lastCrawlTime": "2026-03-01T10:00:00Z",
            }
            unknown = {"verdict": "NEUTRAL", "coverageState": "URL is unknown to Google"}
            return {
                "inspectionResult": {"indexStatusResult": indexed if body["inspectionUrl"] in self.figures else unknown}
            }
        if not parts:
            listed = [{"siteUrl": site, "permissionLevel": level} for site, level in self.properties.items()]
            return {"siteEntry": listed} if listed else {}
        assert parts[0] in self.properties
        match method, *parts[1:]:
            case "GET", "sitemaps":
                return (
                    {"sitemap": [{"path": path, **more} for path, more in self.sitemaps.items()]}
                    if self.sitemaps
                    else {}
                )
            case "PUT", "sitemaps", address:
                self.sitemaps[address] = {"isPending": True, "lastSubmitted": "2026-03-02T10:00:00.000Z"}
            case "DELETE", "sitemaps", address:
                del self.sitemaps[address]
            case "POST", "searchAnalytics", "query":
                return self._rows(body)
        return None

    def _rows(self, body):
        pages = [one["expression"] for group in body.get("dimensionFilterGroups", ()) for one in group["filters"]]
        found = self.figures if body["dimensions"] == ["page"] else self.queries.get(pages[0] if pages else None, {})
        rows = [
            {"keys": [key], "clicks": clicks, "impressions": shown, "ctr": clicks / shown, "position": position}
            for key, (clicks, shown, position) in found.items()
        ][body.get("startRow", 0) :][: body["rowLimit"]]
        return {"rows": rows} if rows else {"responseAggregationType": "byPage"}
