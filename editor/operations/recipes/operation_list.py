"""Every operation. Listing one here lets recipes hold it, in the window and on the command line."""

from editor.operations.file import fixes, reformat
from editor.operations.items import bulk_edits
from editor.operations.operation import Operation
from editor.operations.rows import placement, removal
from editor.operations.urls import alternates, renames, rewrites
from editor.operations.values import fields, priority

_KINDS: tuple[type[Operation], ...] = (
    fields.Set,
    fields.EditCells,
    fields.CutToDay,
    fields.AddZone,
    priority.Adjust,
    priority.ByDepth,
    priority.ByClickDepth,
    priority.ByRules,
    priority.ByNumber,
    rewrites.FindAndReplace,
    rewrites.RenameFolder,
    renames.RenamePages,
    rewrites.MoveSite,
    rewrites.TidyUrls,
    alternates.GenerateAlternates,
    alternates.UpdateLinks,
    bulk_edits.SetDetail,
    bulk_edits.ReplaceInDetails,
    removal.DeleteRows,
    removal.MergeDuplicates,
    removal.ApplyCrawl,
    placement.AddRows,
    placement.MoveToFile,
    placement.Reorder,
    reformat.Reformat,
    fixes.FixSafely,
    fixes.ApplyFix,
)
OPERATIONS = {str(kind.__struct_config__.tag): kind for kind in _KINDS}
