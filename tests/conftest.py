import ipaddress
import os
import sys

import keyring.backends.fail
import pytest
from hypothesis import HealthCheck, Phase, settings

os.environ |= {"QT_QPA_PLATFORM": "offscreen", "LANGUAGE": "en"}
if sys.platform == "linux":
    os.environ["LC_ALL"] = "C.UTF-8"  # Qt warns of any locale that isn't UTF-8, and a warning fails a test
if sys.platform == "win32":
    os.environ["QT_QPA_FONTDIR"] = f"{os.environ['WINDIR']}/Fonts"  # the offscreen platform knows of none
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"  # for the processes that tests start
for name in [name for name in os.environ if name.lower().endswith("_proxy") or name == "SSH_AUTH_SOCK"]:
    del os.environ[name]

pytest_plugins = ["tests.servers.fixtures", "tests.ui.fixtures"]


def keep_to_loopback(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] != "localhost":
        assert ipaddress.ip_address(arguments[0]).is_loopback, f"A test reached for {arguments[0]}"


sys.addaudithook(keep_to_loopback)

settings.register_profile(
    "quick", derandomize=True, max_examples=120, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile(
    "long", settings.get_profile("quick"), derandomize=False, max_examples=1000, phases=[Phase.generate]
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Settings, recovery files and kept originals go to a folder of the test's own."""
    folder = tmp_path_factory.mktemp("home")
    for name in ("SITEMAP_EDITOR_HOME", "HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    return folder


class MemoryKeyring(keyring.backend.KeyringBackend):
    priority = 0

    def __init__(self):
        self.secrets = {}

    def get_password(self, service, name):
        return self.secrets.get(name)

    def set_password(self, service, name, secret):
        self.secrets[name] = secret

    def delete_password(self, service, name):
        self.secrets.pop(name, None)


@pytest.fixture(autouse=True)
def secrets():
    keyring.set_keyring(backend := MemoryKeyring())
    return backend.secrets


@pytest.fixture
def no_keyring(secrets):
    keyring.set_keyring(keyring.backends.fail.Keyring())
