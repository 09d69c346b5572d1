"""Every action, where it appears, and what it calls. Nothing that an action needs is imported before it runs."""

import sys
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from editor.base.translation import LANGUAGES, tr, without_mnemonic
from editor.ui.commands import help_menu
from editor.ui.state.languages import SYSTEM
from editor.ui.style.theme import Theme
from editor.ui.window import actions
from editor.ui.window.actions import SEPARATOR, Need
from editor.ui.window.main_window import MainWindow

if TYPE_CHECKING:
    from editor.ui.panels.views import ViewName

Action = actions.Action[MainWindow]
Menu = actions.Menu[MainWindow]
_Items = tuple[Action | Menu | str, ...]
_Key = QKeySequence.StandardKey
_ANY, _ROWS, _SELECTION = Need.NOTHING, Need.ROWS, Need.SELECTION
_PAGES, _MOVABLE = Need.ROWS | Need.PAGES, Need.SELECTION | Need.FILE_ORDER
_DELETE_KEYS = ["Del", "Backspace"] if sys.platform == "darwin" else ["Del"]
_REPLACE_KEYS = ["Ctrl+Alt+F"] if sys.platform == "darwin" else ["Ctrl+H"]  # Cmd+H hides the program


def _bulk(name: str, text: str, needs: Need = _ROWS) -> Action:
    return Action(name, f"{text}…", lambda w: w.commands.bulk.show(name, without_mnemonic(text)), needs)


def _view(name: "ViewName", text: str, keys: str) -> Action:
    return Action(f"view-{name}", text, lambda w: w.page.context.views.switch_to(name), keys=[keys], group="view")


def _theme(name: Theme, text: str) -> Action:
    return Action(f"theme-{name}", text, lambda w: w.choose_theme(name), _ANY, always=True, group="theme")


def _language(code: str, text: str) -> Action:
    return Action(
        f"language-{code}",
        text,
        lambda w: w.choose_language(code),
        _ANY,
        group="language",
    )


def _manual(name: str, text: str, link: str) -> Action:
    return Action(name, text, lambda w: help_menu.show_manual(w, link), _ANY, always=True)


_FILE: _Items = (
    Action("new", tr("&New"), lambda w: w.commands.opener.new(), _ANY, [_Key.New], "new"),
    Action(
        "new-from-site", tr("New &from Site…"), lambda w: w.commands.web.crawler.new_from_site(), _ANY, icon="crawl"
    ),
    Action(
        "new-window", tr("New &Window with Your Sites"), lambda w: w.new_window(), _ANY, ["Ctrl+Shift+N"], always=True
    ),
    Action("open", tr("&Open…"), lambda w: w.commands.opener.choose(), _ANY, [_Key.Open], "open"),
    Action(
        "open-web", tr("Open from the We&b…"), lambda w: w.commands.web.download.ask(), _ANY, ["Ctrl+Shift+O"], "web"
    ),
    Menu("recent", tr("Open &Recent")),
    Action("example", tr("Open the E&xample"), lambda w: w.commands.opener.open_example(), _ANY, icon="example"),
    SEPARATOR,
    Action("save", tr("&Save"), lambda w: w.commands.saver.save(), keys=[_Key.Save], icon="save"),
    Action("save-as", tr("Save &As…"), lambda w: w.commands.saver.save_as(), keys=[_Key.SaveAs, "Ctrl+Shift+S"]),
    SEPARATOR,
    Action("import", tr("&Import…"), lambda w: w.commands.exchange.import_file(), _ANY, ["Ctrl+I"], "import"),
    Action("export", tr("&Export…"), lambda w: w.commands.exchange.export(), keys=["Ctrl+E"], icon="export"),
    Action("export-review", tr("Export for Review…"), lambda w: w.commands.exchange.export_for_review(), _PAGES),
    Action("export-problems", tr("Export &Problems…"), lambda w: w.commands.exchange.export_problems(), Need.PROBLEMS),
    Action("export-report", tr("Expor&t Report…"), lambda w: w.commands.exchange.export_report(), _ROWS),
    SEPARATOR,
    Action("compare", tr("Co&mpare With…"), lambda w: w.commands.compare.with_a_file()),
    Action("compare-saved", tr("Compare with Sa&ved"), lambda w: w.commands.compare.with_saved(), Need.FILE),
    SEPARATOR,
    Action("reopen", tr("Reopen with En&coding…"), lambda w: w.commands.opener.reopen(), Need.FILE),
    Action("original", tr("Get Back the Ori&ginal…"), lambda w: w.commands.saver.give_back_original(), Need.ORIGINAL),
    SEPARATOR,
    Action("close", tr("C&lose Window"), lambda w: w.close(), _ANY, [_Key.Close], always=True),
    Action("quit", tr("&Quit"), lambda _: QApplication.closeAllWindows(), _ANY, [_Key.Quit, "Ctrl+Q"], always=True),
)
_EDIT: _Items = (
    Action("undo", tr("&Undo"), lambda w: w.page.state.undo(), Need.UNDO, [_Key.Undo], "undo"),
    Action(
        "redo",
        tr("&Redo"),
        lambda w: w.page.state.redo(),
        Need.REDO,
        [_Key.Redo, "Ctrl+Y", "Ctrl+Shift+Z"],
        "redo",
    ),
    SEPARATOR,
    Action("cut", tr("Cu&t"), lambda w: w.commands.editable.cut(), Need.TO_CUT, [_Key.Cut], "cut"),
    Action("copy", tr("&Copy"), lambda w: w.commands.copy(), Need.TO_COPY, [_Key.Copy], "copy"),
    Action("paste", tr("&Paste"), lambda w: w.commands.editable.paste(), Need.EDITABLE, [_Key.Paste], "paste"),
    Action("clear", tr("Cl&ear"), lambda w: w.commands.editable.clear(), Need.TO_CUT, _DELETE_KEYS),
    Action("fill-down", tr("&Fill Down"), lambda w: w.commands.cells.fill_down(), _SELECTION | Need.TABLE, ["Ctrl+D"]),
    Action(
        "select-all", tr("Select &All"), lambda w: w.commands.editable.select_all(), Need.EDITABLE, [_Key.SelectAll]
    ),
    Action("url-list", tr("U&se a List of URLs…"), lambda w: w.commands.use_a_list(), _ROWS, ["Ctrl+L"]),
    SEPARATOR,
    Action("filter", tr("Fin&d"), lambda w: w.commands.navigation.find(), keys=[_Key.Find], always=True),
    _bulk("replace", tr("Find and Replace"))._replace(keys=_REPLACE_KEYS),
    Action("go-to-line", tr("&Go to Line…"), lambda w: w.commands.lines.ask(), keys=["Ctrl+G"]),
    SEPARATOR,
    Action(
        "add",
        tr("Add UR&L"),
        lambda w: w.commands.add(),
        keys=["Ctrl+Return", "Ins"],
        icon="add",
        short_text=tr("+ Add URL"),
    ),
    Action(
        "duplicate",
        tr("Dupl&icate Rows"),
        lambda w: w.commands.rows.duplicate(),
        _SELECTION | Need.WHOLE_PAGES,
        ["Ctrl+Shift+D"],
    ),
    Action("delete", tr("Delete Ro&ws"), lambda w: w.commands.delete(), _SELECTION, ["Ctrl+-"], "delete", tr("Delete")),
    Action("move-up", tr("&Move Up"), lambda w: w.commands.rows.move(-1), _MOVABLE, ["Ctrl+Shift+Up"]),
    Action("move-down", tr("Move Dow&n"), lambda w: w.commands.rows.move(+1), _MOVABLE, ["Ctrl+Shift+Down"]),
    SEPARATOR,
    Action("reformat", tr("Ref&ormat the XML"), lambda w: w.commands.rows.reformat()),
)
_VIEW: _Items = (
    _view("table", tr("&Table"), "Ctrl+1"),
    _view("xml", tr("&XML"), "Ctrl+2"),
    _view("changes", tr("Chan&ges"), "Ctrl+3"),
    SEPARATOR,
    Action("sort", tr("&Sort by This Column"), lambda w: w.commands.navigation.sort(), _ROWS | Need.TABLE, ["Ctrl+T"]),
    Action(
        "column-menu",
        tr("&Filter by This Column"),
        lambda w: w.commands.navigation.open_the_columns_menu(),
        _ROWS | Need.TABLE,
        ["Ctrl+Shift+L"],
    ),
    Action("next-tab", tr("Next Ta&b"), lambda w: w.commands.navigation.to_tab(+1), keys=["Ctrl+PgDown"]),
    Action("last-tab", tr("Prev&ious Tab"), lambda w: w.commands.navigation.to_tab(-1), keys=["Ctrl+PgUp"]),
    SEPARATOR,
    Action("next-problem", tr("&Next Problem"), lambda w: w.commands.problems.go_on(+1), Need.PROBLEMS, ["F8"]),
    Action(
        "last-problem", tr("Pre&vious Problem"), lambda w: w.commands.problems.go_on(-1), Need.PROBLEMS, ["Shift+F8"]
    ),
    Action("next-panel", tr("Next &Panel"), lambda w: w.commands.navigation.to_panel(+1), keys=["F6"], always=True),
    Action(
        "last-panel",
        tr("Previous P&anel"),
        lambda w: w.commands.navigation.to_panel(-1),
        keys=["Shift+F6"],
        always=True,
    ),
    Action("palette", tr("C&ommand Palette…"), lambda w: w.show_palette(), _ANY, ["Ctrl+K"], "command"),
    SEPARATOR,
    Menu(
        "theme",
        tr("The&me"),
        [_theme("system", tr("As the &System")), _theme("light", tr("&Light")), _theme("dark", tr("&Dark"))],
    ),
    Menu(
        "language",
        tr("&Language"),
        [_language(SYSTEM, tr("As the &System")), *(_language(code, name) for code, name in LANGUAGES.items())],
    ),
    SEPARATOR,
)
_URLS: _Items = (
    Action("rename-folder", tr("&Rename a Folder…"), lambda w: w.commands.bulk.rename_folder(), _PAGES),
    _bulk("move-site", tr("&Move Site")),
    _bulk("tidy-urls", tr("&Tidy URLs")),
    _bulk("merge-duplicates", tr("Mer&ge Duplicates")),
    Action("apply-crawl", tr("Apply a Cra&wl Export…"), lambda w: w.commands.bulk.apply_crawl(), _ROWS),
)
_RECIPES: _Items = (
    Action("save-recipe", tr("&Save Recipe…"), lambda w: w.commands.recipes.save(), Need.UNDO, icon="recipe"),
    Action("apply-recipe", tr("&Apply Recipe…"), lambda w: w.commands.recipes.apply()),
)
_BULK: _Items = (
    _bulk("set-priority", tr("&Priority"), _PAGES)._replace(keys=["Ctrl+P"], icon="priority"),
    _bulk("set-frequency", tr("&Frequency"), _PAGES),
    _bulk("set-date", tr("&Dates")),
    SEPARATOR,
    "replace",
    Menu("urls", tr("Change UR&Ls"), _URLS),
    _bulk("generate-alternates", tr("Li&nk Languages"), _PAGES),
    _bulk("move-to-file", tr("Mo&ve to Another File"), _ROWS | Need.SEVERAL_FILES),
    _bulk("reorder", tr("Re&order the File")),
    SEPARATOR,
    Action("kept-edits", tr("Yo&ur Kept Edits"), lambda w: w.commands.kept.review(), icon="recent"),
    Menu("recipes", tr("&Recipes"), _RECIPES),
)
_GOOGLE: _Items = (
    Action("properties", tr("Properties and &Sitemaps…"), lambda w: w.commands.web.console.show_sitemaps(), _ANY),
    SEPARATOR,
    Action("inspect", tr("&Inspect the Selected URLs"), lambda w: w.commands.web.search.inspect(), _SELECTION | _PAGES),
    Action("statistics", tr("Get Search S&tatistics…"), lambda w: w.commands.web.search.ask_for_statistics(), _PAGES),
    Action("page-queries", tr("Search &Queries for This Page"), lambda w: w.commands.web.search.page_queries(), _PAGES),
    Action("priority-by-clicks", tr("&Priority by Clicks…"), lambda w: w.commands.web.search.prioritise(), _PAGES),
    SEPARATOR,
    Action("sign-in", tr("Sign I&n…"), lambda w: w.commands.web.console.google.sign_in(), _ANY),
    Action("sign-out", tr("Sign &Out"), lambda w: w.commands.web.console.google.sign_out(), _ANY),
)
_SITE: _Items = (
    Action(
        "fix-all",
        tr("Apply All Safe &Fixes"),
        lambda w: w.commands.fixes.fix_all(),
        Need.PROBLEMS,
        ["Ctrl+Shift+F"],
        "fix",
    ),
    SEPARATOR,
    Action("site-address", tr("Site &Address…"), lambda w: w.commands.site.choose_addresses()),
    Action("rules", tr("&Rules…"), lambda w: w.commands.site.choose_rules()),
    SEPARATOR,
    "open-web",
    Action(
        "check-pages",
        tr("&Check the Pages…"),
        lambda w: w.commands.web.pages.ask(),
        _ROWS,
        ["F5"],
        "check",
        tr("Check Pages"),
    ),
    Action(
        "find-pages", tr("Fi&nd Pages…"), lambda w: w.commands.web.crawler.find_pages(), keys=["Shift+F5"], icon="crawl"
    ),
    Action(
        "review-found", tr("Re&view Found Pages…"), lambda w: w.commands.web.audits.review_the_last(), Need.FINDINGS
    ),
    Action(
        "update-dates",
        tr("Update &Dates from Pages…"),
        lambda w: w.commands.web.crawler.update_dates(),
        _PAGES,
        icon="calendar",
    ),
    Action("browse", tr("&Open in Browser"), lambda w: w.commands.rows.browse(), _SELECTION, ["Ctrl+B"]),
    SEPARATOR,
    Action(
        "site-move", tr("Site &Move and Redirects…"), lambda w: w.commands.web.moves.start(), _ANY, icon="arrow-right"
    ),
    Action("publish", tr("&Publish…"), lambda w: w.commands.web.publisher.publish(), _ROWS, ["Ctrl+U"], "publish"),
    Action("roll-back", tr("Ro&ll Back the Last Publishing…"), lambda w: w.commands.web.publisher.roll_back()),
    SEPARATOR,
    Action("register", tr("Register with &Google…"), lambda w: w.commands.web.console.register()),
    Menu("google", tr("Google &Search Console"), _GOOGLE),
    Action("announce", tr("Announce Changes to &IndexNow…"), lambda w: w.commands.web.announcer.ask()),
)
_HELP: _Items = (
    _manual("manual", tr("&Manual"), "guide.md")._replace(keys=["F1", _Key.HelpContents], icon="manual"),
    _manual("keys-help", tr("&Keys"), "guide.md#keys"),
    _manual("filter-help", tr("&Filter Terms"), "recipes.md#filters"),
    _manual("google-help", tr("Connecting to &Google"), "live-site.md#sign-in"),
    SEPARATOR,
    Action("log", tr("Show &Log"), help_menu.show_log, _ANY, always=True),
    Action("about", tr("&About Sitemap Editor"), help_menu.show_about, _ANY, always=True),
)

MENUS = (
    Menu("file", tr("&File"), _FILE),
    Menu("edit", tr("&Edit"), _EDIT),
    Menu("view", tr("&View"), _VIEW),
    Menu("bulk", tr("&Bulk"), _BULK),
    Menu("site", tr("&Site"), _SITE),
    Menu("help", tr("&Help"), _HELP),
)
