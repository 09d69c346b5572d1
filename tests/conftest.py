import os
import sys

import pytest
from hypothesis import HealthCheck, Phase, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "linux":
    os.environ["LC_ALL"] = "C.UTF-8"  # Qt warns of any locale that isn't UTF-8, and a warning fails a test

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
    monkeypatch.setenv("SITEMAP_EDITOR_HOME", str(folder))
    return folder
