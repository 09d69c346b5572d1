"""Makes a .deb of the bundle."""

import platform
import re
import shutil
import subprocess
from pathlib import Path

from contents import AUTHORS, ROOT
from notices import NOTICES

from editor import __version__

NAME = "sitemap-editor"
_LINUX = ROOT / "packaging" / "linux"
_SHARED = {
    _LINUX / f"{NAME}.desktop": f"applications/{NAME}.desktop",
    _LINUX / "metainfo.xml": "metainfo/app.sitemap_editor.SitemapEditor.metainfo.xml",
    ROOT / "LICENSE": f"doc/{NAME}/copyright",
    ROOT / "resources" / "icon.svg": f"icons/hicolor/scalable/apps/{NAME}.svg",
}
# Qt does without these plugins where their libraries are missing.
_OPTIONAL = re.compile(r"gtk3|wayland|wlshell", re.I)
_CONTROL = """\
Package: {name}
Version: {version}
Architecture: {architecture}
Maintainer: {authors}
Installed-Size: {kilobytes}
Depends: {depends}
Recommends: ca-certificates, fonts-noto-cjk, fonts-noto-core, libgtk-3-0, libwayland-cursor0, xdg-utils
Section: web
Priority: optional
Description: open, repair and bulk edit XML sitemaps
 It opens the sitemap that other tools refuse, changes only what you changed,
 and undoes anything. sitemap-cli does the same from the command line.
"""


def build_package(bundle: Path, tree: Path, output: Path) -> Path:
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(bundle, tree / "usr/lib" / NAME, symlinks=True)
    for source, target in (_SHARED | {bundle / NOTICES: f"doc/{NAME}/{NOTICES}"}).items():
        (tree / "usr/share" / target).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, tree / "usr/share" / target)
    for folder in ("usr/bin", "DEBIAN"):
        (tree / folder).mkdir()
    for program in (NAME, "sitemap-cli"):
        (tree / "usr/bin" / program).symlink_to(f"../lib/{NAME}/{program}")
    paths = [path for path in (tree, *tree.rglob("*")) if not path.is_symlink()]
    for path in paths:  # whatever the builder's umask is
        path.chmod(0o755 if path.is_dir() or path.stat().st_mode & 0o100 else 0o644)
    architecture = _output_of("dpkg", "--print-architecture").strip()
    control = _CONTROL.format(
        name=NAME,
        authors=AUTHORS,
        version=__version__,
        architecture=architecture,
        kilobytes=sum(path.stat().st_size for path in paths) // 1024,
        depends=", ".join(_dependencies(bundle)),
    )
    (tree / "DEBIAN/control").write_text(control, "utf-8")
    package = output / f"{NAME}_{__version__}_{architecture}.deb"
    _output_of("dpkg-deb", "--root-owner-group", "-Zxz", "--build", str(tree), str(package))
    return package


def _dependencies(bundle: Path) -> list[str]:
    """The packages of the system libraries that the bundle links to."""
    files = [path for path in bundle.rglob("*.so*") if path.is_file()]
    required = [str(path) for path in files if not _OPTIONAL.search(str(path.relative_to(bundle)))]
    needed = set(re.findall(r"NEEDED +(\S+)", _output_of("objdump", "-p", *required))) - {path.name for path in files}
    owners = _output_of("dpkg", "--search", *(f"*/{platform.machine()}-linux-gnu/{name}" for name in sorted(needed)))
    packages = {line.partition(":")[0] for line in owners.splitlines() if not line.startswith("diversion")}
    return sorted(f"libc6 (>= {platform.libc_ver()[1]})" if name == "libc6" else name for name in packages)


def _output_of(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{command[0]} failed: {done.stderr.strip()}")
    return done.stdout
