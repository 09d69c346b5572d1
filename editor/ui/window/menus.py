"""Every action, where it appears, and what it calls. Nothing that an action needs is imported before it runs."""

import sys

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from editor.ui.commands import help_commands
from editor.ui.window.actions import SEPARATOR, Action, Menu, Need

_Key = QKeySequence.StandardKey
_ANY, _ROWS, _SELECTION = Need.NOTHING, Need.ROWS, Need.SELECTION
_PAGES, _MOVABLE = Need.ROWS | Need.PAGES, Need.SELECTION | Need.FILE_ORDER
_DELETE_KEYS = ["Del", "Backspace"] if sys.platform == "darwin" else ["Del"]
_REPLACE_KEYS = ["Ctrl+Alt+F"] if sys.platform == "darwin" else ["Ctrl+H"]  # Cmd+H hides the program


def _bulk(name: str, text: str, needs: Need = _ROWS) -> Action:
    return Action(name, f"{text}…", lambda w: w.page.bulk.show(name, text.replace("&", "")), needs)


def _manual(name: str, text: str, link: str) -> Action:
    return Action(name, text, lambda w: help_commands.show_manual(w, link), _ANY, always=True)


_FILE = (
    Action("new", "&New", lambda w: w.page.opener.new(), _ANY, [_Key.New], "new"),
    Action("new-window", "New &Window", lambda w: w.new_window(), _ANY, ["Ctrl+Shift+N"], always=True),
    Action("open", "&Open…", lambda w: w.page.opener.choose(), _ANY, [_Key.Open], "open"),
    Action("open-web", "Open from the We&b…", lambda w: w.page.web.download.ask(), _ANY, ["Ctrl+Shift+O"], "web"),
    Menu("recent", "Open &Recent"),
    Action("example", "Open the E&xample", lambda w: w.page.opener.open_example(), _ANY, icon="example"),
    SEPARATOR,
    Action("save", "&Save", lambda w: w.page.saver.save(), keys=[_Key.Save], icon="save"),
    Action("save-as", "Save &As…", lambda w: w.page.saver.save_as(), keys=[_Key.SaveAs, "Ctrl+Shift+S"]),
    SEPARATOR,
    Action("import", "&Import…", lambda w: w.page.exchange.import_file(), _ANY, ["Ctrl+I"], "import"),
    Action("export", "&Export…", lambda w: w.page.exchange.export(), keys=["Ctrl+E"], icon="export"),
    Action("export-problems", "Export &Problems…", lambda w: w.page.exchange.export_problems(), Need.PROBLEMS),
    SEPARATOR,
    Action("compare", "Co&mpare With…", lambda w: w.page.compare.with_a_file()),
    Action("compare-saved", "Compare with Sa&ved", lambda w: w.page.compare.with_saved(), Need.FILE),
    SEPARATOR,
    Action("reopen", "Reopen with En&coding…", lambda w: w.page.opener.reopen(), Need.FILE),
    Action("original", "Get Back the Ori&ginal…", lambda w: w.page.saver.give_back_original(), Need.ORIGINAL),
    SEPARATOR,
    Action("close", "C&lose Window", lambda w: w.close(), _ANY, [_Key.Close], always=True),
    Action("quit", "&Quit", lambda _: QApplication.closeAllWindows(), _ANY, [_Key.Quit, "Ctrl+Q"], always=True),
)
_EDIT = (
    Action("undo", "&Undo", lambda w: w.page.state.undo(), Need.UNDO, [_Key.Undo], "undo"),
    Action(
        "redo",
        "&Redo",
        lambda w: w.page.state.redo(),
        Need.REDO,
        [_Key.Redo, "Ctrl+Y", "Ctrl+Shift+Z"],
        "redo",
    ),
    SEPARATOR,
    Action("cut", "Cu&t", lambda w: w.page.clipboard.cut(), _SELECTION, [_Key.Cut], "cut"),
    Action("copy", "&Copy", lambda w: w.page.clipboard.copy(), _SELECTION, [_Key.Copy], "copy"),
    Action("paste", "&Paste", lambda w: w.page.clipboard.paste(), keys=[_Key.Paste], icon="paste"),
    Action("clear", "Cl&ear", lambda w: w.page.clipboard.clear(), _SELECTION, _DELETE_KEYS),
    Action("fill-down", "&Fill Down", lambda w: w.page.clipboard.fill_down(), _SELECTION, ["Ctrl+D"]),
    Action("select-all", "Select &All", lambda w: w.page.rows.select_all(), _ROWS, [_Key.SelectAll]),
    SEPARATOR,
    Action("add", "Add UR&L", lambda w: w.page.rows.add(), Need.DOCUMENT, ["Ctrl+Return", "Ins"], "add", "Add"),
    Action("duplicate", "Dupl&icate Rows", lambda w: w.page.rows.duplicate(), _SELECTION, ["Ctrl+Shift+D"]),
    Action("delete", "Delete Ro&ws", lambda w: w.page.rows.delete(), _SELECTION, ["Ctrl+-"], "delete", "Delete"),
    Action("move-up", "&Move Up", lambda w: w.page.rows.move(-1), _MOVABLE, ["Ctrl+Shift+Up"]),
    Action("move-down", "Move Dow&n", lambda w: w.page.rows.move(+1), _MOVABLE, ["Ctrl+Shift+Down"]),
    SEPARATOR,
    Action("reformat", "Ref&ormat the XML", lambda w: w.page.rows.reformat()),
)
_VIEW = (
    Action("filter", "&Filter", lambda w: w.page.navigation.to_filter(), keys=[_Key.Find]),
    Action("sort", "&Sort by This Column", lambda w: w.page.navigation.sort(), _ROWS, ["Ctrl+T"]),
    SEPARATOR,
    Action("next-problem", "&Next Problem", lambda w: w.page.navigation.to_problem(+1), Need.PROBLEMS, ["F8"]),
    Action(
        "last-problem", "Pre&vious Problem", lambda w: w.page.navigation.to_problem(-1), Need.PROBLEMS, ["Shift+F8"]
    ),
    Action("next-panel", "Next &Panel", lambda w: w.page.navigation.to_panel(+1), keys=["F6"], always=True),
    Action("last-panel", "Previous P&anel", lambda w: w.page.navigation.to_panel(-1), keys=["Shift+F6"], always=True),
    SEPARATOR,
)
_BULK = (
    _bulk("set-priority", "Set &Priority", _PAGES)._replace(keys=["Ctrl+P"], icon="priority", short_text="Priority"),
    _bulk("adjust-priority", "Raise or &Lower Priority", _PAGES),
    _bulk("priority-by-depth", "Priority by &Depth", _PAGES),
    _bulk("priority-by-rules", "Priority by &Rules", _PAGES),
    Action("priority-by-number", "Priority by &Clicks or Views…", lambda w: w.page.bulk.by_number(), _PAGES),
    SEPARATOR,
    _bulk("set-frequency", "Set &Frequency", _PAGES),
    _bulk("set-date", "Set Dat&e"),
    _bulk("cut-to-day", "Cut Dates to the Da&y"),
    _bulk("add-zone", "Add a Time &Zone"),
    SEPARATOR,
    _bulk("replace", "F&ind and Replace")._replace(keys=_REPLACE_KEYS),
    _bulk("move-site", "&Move Site"),
    _bulk("tidy-urls", "&Tidy URLs"),
    _bulk("merge-duplicates", "Mer&ge Duplicates"),
    Action("apply-crawl", "Apply a Cra&wl Export…", lambda w: w.page.bulk.apply_crawl(), _ROWS),
    _bulk("generate-alternates", "Generate Language Alter&nates", _PAGES),
    _bulk("move-to-file", "Mo&ve to Another File", _ROWS | Need.SEVERAL_FILES),
    _bulk("reorder", "Re&order the File"),
    SEPARATOR,
    Action("save-recipe", "&Save Recipe…", lambda w: w.page.recipes.save(), Need.UNDO, icon="recipe"),
    Action("apply-recipe", "&Apply Recipe…", lambda w: w.page.recipes.apply()),
)
_GOOGLE = (
    Action("properties", "Properties and &Sitemaps…", lambda w: w.page.web.console.show_sitemaps(), _ANY),
    SEPARATOR,
    Action("inspect", "&Inspect the Selected URLs", lambda w: w.page.web.search.inspect(), _SELECTION | _PAGES),
    Action("statistics", "Get Search S&tatistics…", lambda w: w.page.web.search.ask_for_statistics(), _PAGES),
    Action("page-queries", "Search &Queries for This Page", lambda w: w.page.web.search.page_queries(), _PAGES),
    Action("priority-by-clicks", "&Priority by Clicks…", lambda w: w.page.web.search.prioritise(), _PAGES),
    SEPARATOR,
    Action("sign-in", "Sign I&n…", lambda w: w.page.web.console.google.sign_in(), _ANY),
    Action("sign-out", "Sign &Out", lambda w: w.page.web.console.google.sign_out(), _ANY),
)
_SITE = (
    Action(
        "fix-all",
        "Apply All Safe &Fixes",
        lambda w: w.page.fixes.fix_all(),
        Need.PROBLEMS,
        ["Ctrl+Shift+F"],
        "fix",
        "Safe Fixes",
    ),
    SEPARATOR,
    Action("site-address", "Site &Address…", lambda w: w.page.site.choose_addresses()),
    Action("rules", "&Rules…", lambda w: w.page.site.choose_rules()),
    SEPARATOR,
    "open-web",
    Action("check-pages", "&Check the Pages…", lambda w: w.page.web.pages.ask(), _ROWS, ["F5"], "check", "Check Pages"),
    Action("browse", "&Open in Browser", lambda w: w.page.rows.browse(), _SELECTION, ["Ctrl+B"]),
    SEPARATOR,
    Action("publish", "&Publish…", lambda w: w.page.web.publisher.publish(), _ROWS, ["Ctrl+U"], "publish"),
    Action("roll-back", "Ro&ll Back the Last Publishing…", lambda w: w.page.web.publisher.roll_back()),
    SEPARATOR,
    Action("register", "Register with &Google…", lambda w: w.page.web.console.register()),
    Menu("google", "Google &Search Console", _GOOGLE),
    Action("announce", "Announce Changes to &IndexNow…", lambda w: w.page.web.announcer.ask()),
)
_HELP = (
    _manual("manual", "&Manual", "guide.md")._replace(keys=["F1", _Key.HelpContents], icon="manual"),
    _manual("keys-help", "&Keys", "guide.md#keys"),
    _manual("filter-help", "&Filter Terms", "recipes.md#filters"),
    _manual("google-help", "Connecting to &Google", "live-site.md#sign-in"),
    SEPARATOR,
    Action("log", "Show &Log", help_commands.show_log, _ANY, always=True),
    Action("about", "&About Sitemap Editor", help_commands.show_about, _ANY, always=True),
)

MENUS = (
    Menu("file", "&File", _FILE),
    Menu("edit", "&Edit", _EDIT),
    Menu("view", "&View", _VIEW),
    Menu("bulk", "&Bulk", _BULK),
    Menu("site", "&Site", _SITE),
    Menu("help", "&Help", _HELP),
)
TOOLBAR = (
    *("open", "save", "import", "export", SEPARATOR, "undo", "redo", SEPARATOR, "add", "delete", SEPARATOR),
    *("fix-all", "set-priority", SEPARATOR, "check-pages", "publish", SEPARATOR),
)
CONTEXT = (
    *("cut", "copy", "paste", "clear", "fill-down", SEPARATOR, "add", "duplicate", "delete", SEPARATOR),
    *("set-priority", "set-frequency", "set-date", SEPARATOR, "browse", "check-pages"),
)
