"""A web site on loopback: the files of a folder, and pages that behave as a test wants."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(OSError):
            super().handle()

    def do_GET(self):
        site = self.server
        self.body, self.time = self.rfile.read(int(self.headers.get("Content-Length", 0))), time.monotonic()
        site.requests.append(Seen(self))
        file = site.folder and site.folder / unquote(self.path[1:])
        if behave := site.pages.get(self.path) or (not (file and file.is_file()) and site.otherwise):
            behave(self)
        else:
            self.answer(200, file.read_bytes(), Content_Type="application/xml")

    do_POST = do_PUT = do_DELETE = do_GET

    def answer(self, code, body=b"", **headers):
        """With None for a body, the caller writes it."""
        body = body.encode() if isinstance(body, str) else body
        self.send_response(code)
        length = {"Connection": "close"} if body is None else {"Content_Length": len(body)}
        for name, values in ({"Content_Type": "text/html"} | length | headers).items():
            for value in values if isinstance(values, list) else [values]:
                self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *_):
        pass


class Seen:
    def __init__(self, handler):
        self.method, self.path, self.headers = handler.command, handler.path, handler.headers
        self.body, self.time = handler.body, handler.time


class Site(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder=None, host="127.0.0.1", tls=None):
        super().__init__((host, 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http{'s' * bool(tls)}://{host}:{self.server_port}"
        self.folder, self.pages, self.requests, self.otherwise = folder, {}, [], page(404)
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def own(self, text):
        """A sitemap of the tests' usual site, moved to this one."""
        return text.replace("https://shop.test", self.url)

    def put(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else self.own(content).encode())
        return f"{self.url}/{name}"


def page(code=200, body="", **headers):
    return lambda request: request.answer(code, body, **headers)


def html(head="", **headers):
    return page(200, f"<!doctype html><html><head>{head}</head><body>Hello</body></html>", **headers)


def linking(*hrefs, head="", text=None, **headers):
    """A page with these links. Unless told otherwise, its text is its own."""

    def behave(request):
        links = "".join(f'<a href="{href}">link</a>' for href in hrefs)
        name = request.path.partition("?")[0].removesuffix("index.html").replace("/", " / ")
        words = f"This is {name}" if text is None else text
        title = "" if "<title" in head else f"<title>{words[:60] if '<' not in words else name}</title>"
        request.answer(
            200, f"<!doctype html><html><head>{title}{head}</head><body><p>{words}</p>{links}</body></html>", **headers
        )

    return behave


def made_by(links_for, text="Nothing on."):
    """For any address. `links_for` is given the path and query, and gives the links, or None for a 404."""

    def behave(request):
        links = links_for(request.path) if request.path != "/robots.txt" else None
        (page(404) if links is None else linking(*links, text=text))(request)

    return behave


def redirect(target, code=301):
    return page(code, Location=target)


def slow(seconds, then=None):
    def behave(request):
        request.server.closing.wait(seconds)
        (then or html())(request)

    return behave


def endless(start=b"", filler=b"x" * 4096, pause=0, code=200, **headers):
    def behave(request):
        if code:
            request.answer(code, None, **headers)
        request.wfile.write(start)
        while not request.server.closing.wait(pause):
            request.wfile.write(filler)

    return behave


def in_turn(*behaviours):
    """The last goes on for ever."""
    left = list(behaviours)
    return lambda request: (left.pop(0) if len(left) > 1 else left[0])(request)


def behind(authorization, then):
    refusing = page(401, WWW_Authenticate='Basic realm="staging"')
    return lambda request: (then if request.headers["Authorization"] == authorization else refusing)(request)
