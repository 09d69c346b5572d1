# One folder with both executables, for Linux, Windows and macOS. `python3 packaging/dev.py package` builds it.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, SPECPATH)
from contents import ROOT, UNUSED_MODULES, is_unused, version_information, write_icon
from notices import NOTICES, notices_for

from editor import __version__

work = Path(workpath)
analysis = Analysis(
    ["launcher.py"],
    pathex=[str(ROOT)],
    hiddenimports=collect_submodules("editor.cli.commands"),  # commands are imported by name
    datas=[
        *((str(ROOT / "resources" / pattern), "editor/resources") for pattern in ("*.py", "*.svg", "*.xml")),
        *((str(ROOT / "docs" / pattern), "editor/manual") for pattern in ("*.py", "*.md")),
        (str(ROOT / "editor" / "base" / "catalogues" / "*.mo"), "editor/base/catalogues"),
        *collect_data_files("chardet"),
    ],
    module_collection_mode={"paramiko": "py"},  # it is under the LGPL, so it must stay replaceable
    excludes=UNUSED_MODULES,
)
analysis.binaries = [item for item in analysis.binaries if not is_unused(item[0])]
analysis.datas = [item for item in analysis.datas if not is_unused(item[0])]
if sys.platform == "linux":
    analysis.exclude_system_libraries()  # the package depends on them instead, so they get the system's updates

archive, icon = PYZ(analysis.pure), write_icon(work)
executables = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon, version=version_information(name, title))
    for name, title, console in (("sitemap-cli", "Sitemap Editor's command line", True), ("sitemap-editor", "Sitemap Editor", False))
]
modules = [Path(source) for _, source, _ in (*analysis.pure, *analysis.datas) if source]
binaries = [Path(source) for _, source, kind in analysis.binaries if kind != "SYMLINK"]
(work / NOTICES).write_text(notices_for(modules, binaries), "utf-8")
licences = [(path.name, str(path), "DATA") for path in (work / NOTICES, ROOT / "LICENSE")]
folder = COLLECT(*executables, analysis.binaries, analysis.datas, licences, name="sitemap-editor")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Sitemap Editor.app",
        icon=icon,
        version=__version__,
        bundle_identifier="app.sitemap-editor.SitemapEditor",
        info_plist={
            "CFBundleExecutable": "sitemap-editor",
            "LSBackgroundOnly": False,
            "CFBundleDocumentTypes": [
                {"CFBundleTypeRole": "Editor", "LSHandlerRank": "Alternate", "LSItemContentTypes": ["public.xml"]}
            ],
        },
    )
