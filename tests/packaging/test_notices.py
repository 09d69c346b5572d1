"""A bundle's notices cover all that is in it, or its build stops."""

from pathlib import Path
from types import SimpleNamespace

import notices
import pytest
from notices import notices_for
from python_calamine import _python_calamine


def test_a_rust_library_brings_its_crates_and_their_licences():
    text = notices_for([], [Path(_python_calamine.__file__)])
    assert all(f"\n{start}" in text for start in ("python-calamine ", "quick-xml ", "Rust's standard", "Zlib\n===="))


def test_a_known_library_brings_its_notice():
    assert "\nOpenSSL: copyright" in notices_for([], [Path("libssl-3-x64.dll")])
    assert "\nOpenSSL: copyright" not in notices_for([], [])


@pytest.mark.parametrize("name", ["libwebp.so.7", "sqlite3.dll", "stray.pyd", "libfoo.dylib"])
def test_one_without_a_notice_stops_the_build(name, tmp_path):
    with pytest.raises(SystemExit, match=f"{name} is in the bundle"):
        notices_for([], [tmp_path / name])


def test_so_does_a_qt_whose_version_the_notices_are_not_from(monkeypatch):
    real, newer = notices.distribution, SimpleNamespace(version="6.99.0")
    monkeypatch.setattr(notices, "distribution", lambda name: newer if name == "PySide6_Essentials" else real(name))
    with pytest.raises(SystemExit, match=r"not from Qt 6\.99\.0"):
        notices_for([], [])
