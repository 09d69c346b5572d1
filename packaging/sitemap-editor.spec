# One folder with both executables, for Linux, Windows and macOS. `python3 packaging/dev.py package` builds it.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, SPECPATH)
from contents import ROOT, UNUSED_MODULES, is_unused, write_icon, write_notices

from editor import __version__

work = Path(workpath)
analysis = Analysis(
    ["launcher.py"],
    pathex=[str(ROOT)],
    hiddenimports=collect_submodules("editor.cli"),  # commands are imported by name
    datas=[
        *((str(ROOT / "resources" / pattern), "editor/resources") for pattern in ("*.py", "*.svg", "*.xml")),
        *((str(ROOT / "docs" / pattern), "editor/manual") for pattern in ("*.py", "*.md")),
        *collect_data_files("chardet"),
    ],
    excludes=UNUSED_MODULES,
)
analysis.binaries = [item for item in analysis.binaries if not is_unused(item[0])]
analysis.datas = [item for item in analysis.datas if not is_unused(item[0])]
if sys.platform == "linux":
    analysis.exclude_system_libraries()  # the package depends on them instead, so they get the system's updates

archive, icon = PYZ(analysis.pure), write_icon(work)
executables = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in (("sitemap-cli", True), ("sitemap-editor", False))
]
notices = write_notices(work, [source for _, source, _ in (*analysis.pure, *analysis.binaries)])
folder = COLLECT(*executables, analysis.binaries, analysis.datas, [(notices.name, str(notices), "DATA")], name="sitemap-editor")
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
