"""Real nginx and Apache on loopback. Each serves a folder, with the redirects that a test has written."""

import http.client
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

NGINX = """
daemon off; master_process off; pid {folder}/pid; error_log {folder}/errors warn;
events {{}}
http {{
    access_log off; keepalive_requests 100000; default_type text/html;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    server {{
        include {folder}/redirects.conf;
        listen 127.0.0.1:{port};
        root {folder}/www;
    }}
}}
"""
APACHE = """
ServerName 127.0.0.1
Listen 127.0.0.1:{port}
PidFile {folder}/pid
DefaultRuntimeDir {folder}
ErrorLog {folder}/errors
User #65534
Group #65534
MaxKeepAliveRequests 0
DocumentRoot {folder}/www
DirectoryIndex index.html
<Directory {folder}/www>
    AllowOverride FileInfo
    IncludeOptional {folder}/directory.conf
</Directory>
"""
APACHE_MODULES = ("mpm_event", "authz_core", "dir", "rewrite")


class WebServer:
    program = ""

    def __init__(self):
        if not Path(self.program).exists():
            pytest.skip(f"{self.program} is not installed.")
        self.folder = Path(tempfile.mkdtemp())  # Apache's workers can't enter pytest's own folders
        self.www = self.folder / "www"
        self.www.mkdir()
        for folder in (self.folder, self.www):
            folder.chmod(0o755)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._process = self._connection = None

    def put(self, *paths):
        for path in paths:
            file = self.www / (path + "index.html" * path.endswith("/")).lstrip("/")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(f"<title>{path}</title><p>All about {path}", "utf-8")

    def start(self):
        self.stop()
        self._process = subprocess.Popen(self._command(), start_new_session=True)
        self._connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        while self._process.poll() is None:
            try:
                return self._connection.connect()
            except ConnectionRefusedError:
                time.sleep(0.01)
        raise AssertionError(self.errors)

    def ask(self, address, **headers):
        """The status, and where it leads. A target on the host that was asked is given as a path."""
        headers = {"Host": "shop.test"} | {name.replace("_", "-"): value for name, value in headers.items()}
        try:
            response = self._response_to(address, headers)
        except ConnectionError:  # a server may close an idle connection at any time, and a client then asks again
            self._connection.close()
            response = self._response_to(address, headers)
        with response:
            response.read()
            location = response.getheader("Location")
        for own in (f"http://{headers['Host']}:{self.port}", f"http://{headers['Host']}"):
            location = location and location.removeprefix(own)
        return response.status, location

    def _response_to(self, address, headers):
        self._connection.request("GET", address, headers=headers)
        return self._connection.getresponse()

    @property
    def errors(self):
        return (self.folder / "errors").read_text(errors="replace")

    def stop(self):
        if self._process:
            self._connection.close()
            self._process.terminate()
            self._process.wait()

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)


class Nginx(WebServer):
    program = "/usr/sbin/nginx"

    @property
    def rules(self):
        return self.folder / "redirects.conf"

    def _command(self):
        (settings := self.folder / "nginx.conf").write_text(NGINX.format(folder=self.folder, port=self.port))
        self.rules.touch()
        return [self.program, "-c", settings, "-e", self.folder / "errors"]


class Apache(WebServer):
    program = "/usr/sbin/apache2"

    @property
    def rules(self):
        return self.www / ".htaccess"

    def _command(self):
        modules = "".join(
            f"LoadModule {name}_module /usr/lib/apache2/modules/mod_{name}.so\n" for name in APACHE_MODULES
        )
        (settings := self.folder / "httpd.conf").write_text(modules + APACHE.format(folder=self.folder, port=self.port))
        for path in self.www.rglob("*"):
            path.chmod(0o755)
        return [self.program, "-f", settings, "-D", "FOREGROUND"]
