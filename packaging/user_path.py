"""Edits the user's PATH for the Windows installer, whose own strings would cut a long one short."""

import sys
from pathlib import Path


def set_listed(folder: Path, *, is_listed: bool) -> None:
    if sys.platform == "win32":
        import winreg

        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
            try:
                before, kind = winreg.QueryValueEx(key, "Path")
            except FileNotFoundError:
                before, kind = "", winreg.REG_EXPAND_SZ
            others = [entry for entry in before.split(";") if Path(entry) != folder] if before else []
            after = ";".join([*others, str(folder)] if is_listed else others)
            if after != before:
                winreg.SetValueEx(key, "Path", 0, kind, after)
