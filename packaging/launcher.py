"""What both executables of the bundle run. Each knows by its own name which it is."""

import os
import sys
from pathlib import Path

# The browser, and anything else that is started from here, must not load the bundle's Qt in place of its own.
os.environ.pop("QT_PLUGIN_PATH", None)
if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original

if sys.platform == "win32" and sys.argv[1:] in (["--installer-joins-path"], ["--installer-leaves-path"]):
    from user_path import set_listed

    set_listed(Path(sys.executable).parent, is_listed="joins" in sys.argv[1])
    sys.exit()

if Path(sys.executable).stem.lower() == "sitemap-cli":
    from editor.cli.main import main
else:
    from editor.ui.app import main

sys.exit(main())
