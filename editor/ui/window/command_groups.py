"""A window's commands. Each group is imported and made on first use, so that the window comes up without them."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from editor.ui.commands.context import CommandContext
from editor.ui.commands.files.opener import OpenCommands
from editor.ui.commands.problems.advice import RuleAdvice
from editor.ui.commands.site.web_commands import WebCommands
from editor.ui.panels.docks import Docks
from editor.ui.table.chosen_rows import ChosenRows, Reach

if TYPE_CHECKING:
    from editor.ui.commands.bulk.previews import BulkCommands
    from editor.ui.commands.bulk.recipes import RecipeCommands
    from editor.ui.commands.bulk.values import ValueCommands
    from editor.ui.commands.files.comparison import CompareCommands
    from editor.ui.commands.files.exchange import ExchangeCommands
    from editor.ui.commands.files.index_files import IndexFileCommands
    from editor.ui.commands.files.saver import SaveCommands
    from editor.ui.commands.items.cells import ItemCellCommands
    from editor.ui.commands.items.rows import ItemRowCommands
    from editor.ui.commands.lines import LineCommands
    from editor.ui.commands.memory.disk_merge import DiskMergeCommands
    from editor.ui.commands.memory.kept_edits import KeptEditCommands
    from editor.ui.commands.navigation import NavigationCommands
    from editor.ui.commands.problems.fixes import FixCommands
    from editor.ui.commands.problems.navigation import ProblemCommands
    from editor.ui.commands.problems.site_settings import SiteCommands
    from editor.ui.commands.rows.additions import AdditionCommands
    from editor.ui.commands.rows.clipboard import ClipboardCommands
    from editor.ui.commands.rows.whole_rows import RowCommands
    from editor.ui.source.changes.comparison_page import OtherState
    from editor.ui.source.xml_page import XmlPage
    from editor.ui.state.site_list import KnownSitemap
    from editor.ui.table.pane import NewUrls


class CommandGroups:
    """What the menus, the views and the panels call."""

    def __init__(self, context: CommandContext, docks: Docks, bulk_bar: QWidget) -> None:
        self._context, self._docks = context, docks
        self.opener = OpenCommands(context, lambda then: self.saver.after_asking(then))
        self.web = WebCommands(context, self.opener, docks, lambda: self.exchange.export_report())
        self._advice = RuleAdvice(context, lambda rule: self.problems.offers_for(rule))
        self._strips = (context.results, context.notices, *self.web.strips, bulk_bar)

    @property
    def editable(self) -> "ClipboardCommands | ItemCellCommands | XmlPage":
        """What Cut, Paste, Clear and Select All go to."""
        return self._context.views.xml if self._context.views.name == "xml" else self.cells

    @property
    def cells(self) -> "ClipboardCommands | ItemCellCommands":
        return self.item_cells if self._shows_items else self.clipboard

    @property
    def _shows_items(self) -> bool:
        return self._context.views.name == "table" and self._context.table.rows_model.item_cells is not None

    def add(self) -> None:
        """Starts a new row. An image, a video or a news item goes on the selected one's page."""
        table = self._context.table
        row = table.current_row if table.selectionModel().hasSelection() else None
        if self._shows_items and row is not None and table.rows_model.tab != "hreflang":
            self.items.add_to(row, table.rows_model.tab)
        else:
            self.additions.start_typing()

    def add_typed(self, new: "NewUrls") -> None:
        if self._context.table.rows_model.item_cells:
            self.items.add_typed(new, self.additions.add)
        else:
            self.additions.add(new)

    def delete(self) -> None:
        (self.items if self._shows_items else self.rows).delete()

    def delete_chosen(self, reach: Reach) -> None:
        self._context.filter_box.finish_typing()
        if self._shows_items:
            self.items.delete_chosen(reach)
        else:
            self.rows.delete_chosen(ChosenRows.of(self._context.table, reach))

    def copy(self) -> None:
        views = self._context.views
        (views.changes.view if views.name == "changes" else self.editable).copy()

    def open_known(self, sitemap: "KnownSitemap", *, puts_back: bool = False) -> None:
        """Opens a sitemap from the list of sites."""
        from editor.ui.commands.memory.versions import open_the_last_version

        then = self.kept.put_back if puts_back else lambda: None
        if sitemap.is_gone:
            open_the_last_version(self._context, self.opener, sitemap)
        elif sitemap.paths:
            self.opener.load(sitemap.paths, then=then)
        else:
            self.web.download.fetch(sitemap.seen.location, then)

    def use_a_list(self) -> None:
        from editor.ui.commands.rows.url_lists import use_a_list

        use_a_list(self._context)

    def restore(self, other: "OtherState") -> None:
        from editor.ui.commands.memory.versions import restore

        restore(self._context, other)

    @cached_property
    def saver(self) -> "SaveCommands":
        from editor.ui.commands.files.saver import SaveCommands

        return SaveCommands(self._context, self._docks, lambda: self.disk.take_the_new_file("merge"))

    @cached_property
    def kept(self) -> "KeptEditCommands":
        from editor.ui.commands.memory.kept_edits import KeptEditCommands

        return KeptEditCommands(self._context)

    @cached_property
    def disk(self) -> "DiskMergeCommands":
        from editor.ui.commands.memory.disk_merge import DiskMergeCommands

        return DiskMergeCommands(self._context, self.opener, self.kept)

    @cached_property
    def exchange(self) -> "ExchangeCommands":
        from editor.ui.commands.files.exchange import ExchangeCommands

        return ExchangeCommands(
            self._context,
            self.opener,
            lambda: self.problems.go_on(+1),
            lambda edited: self.web.moves.export_for(edited),
        )

    @cached_property
    def index_files(self) -> "IndexFileCommands":
        from editor.ui.commands.files.index_files import IndexFileCommands

        return IndexFileCommands(self._context)

    @cached_property
    def compare(self) -> "CompareCommands":
        from editor.ui.commands.files.comparison import CompareCommands

        return CompareCommands(self._context)

    @cached_property
    def rows(self) -> "RowCommands":
        from editor.ui.commands.rows.whole_rows import RowCommands

        return RowCommands(self._context)

    @cached_property
    def additions(self) -> "AdditionCommands":
        from editor.ui.commands.rows.additions import AdditionCommands

        return AdditionCommands(self._context, self.site)

    @cached_property
    def clipboard(self) -> "ClipboardCommands":
        from editor.ui.commands.rows.clipboard import ClipboardCommands

        return ClipboardCommands(self._context, self.rows, self.additions)

    @cached_property
    def items(self) -> "ItemRowCommands":
        from editor.ui.commands.items.rows import ItemRowCommands

        return ItemRowCommands(self._context)

    @cached_property
    def item_cells(self) -> "ItemCellCommands":
        from editor.ui.commands.items.cells import ItemCellCommands

        return ItemCellCommands(self._context, self.items)

    @cached_property
    def navigation(self) -> "NavigationCommands":
        from editor.ui.commands.navigation import NavigationCommands

        return NavigationCommands(self._context, self._docks, self._strips)

    @cached_property
    def lines(self) -> "LineCommands":
        from editor.ui.commands.lines import LineCommands

        return LineCommands(self._context)

    @cached_property
    def bulk(self) -> "BulkCommands":
        from editor.ui.commands.bulk.previews import BulkCommands

        return BulkCommands(self._context, lambda: self.web.crawler.find_pages())

    @cached_property
    def values(self) -> "ValueCommands":
        from editor.ui.commands.bulk.values import ValueCommands

        return ValueCommands(self._context, self.bulk)

    @cached_property
    def recipes(self) -> "RecipeCommands":
        from editor.ui.commands.bulk.recipes import RecipeCommands

        return RecipeCommands(self._context)

    @cached_property
    def site(self) -> "SiteCommands":
        from editor.ui.commands.problems.site_settings import SiteCommands

        return SiteCommands(self._context)

    @cached_property
    def fixes(self) -> "FixCommands":
        from editor.ui.commands.problems.fixes import FixCommands

        return FixCommands(self._context)

    @cached_property
    def problems(self) -> "ProblemCommands":
        from editor.ui.commands.problems.navigation import ProblemCommands

        return ProblemCommands(
            self._context,
            self._docks,
            self._advice,
            self.fixes,
            self.site,
            lambda: self.exchange.export(splitting=True),
        )
