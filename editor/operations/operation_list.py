"""Every operation. Listing one here lets recipes hold it, in the window and on the command line."""

from editor.operations import (
    fix_operations,
    language_operations,
    priority_operations,
    reformat_operation,
    removal_operations,
    row_operations,
    url_operations,
    value_operations,
)
from editor.operations.operation import Operation

_KINDS: tuple[type[Operation], ...] = (
    value_operations.Set,
    value_operations.EditCells,
    value_operations.CutToDay,
    value_operations.AddZone,
    priority_operations.Adjust,
    priority_operations.ByDepth,
    priority_operations.ByClickDepth,
    priority_operations.ByRules,
    priority_operations.ByNumber,
    url_operations.FindAndReplace,
    url_operations.RenameFolder,
    url_operations.MoveSite,
    url_operations.TidyUrls,
    language_operations.GenerateAlternates,
    language_operations.UpdateLinks,
    removal_operations.DeleteRows,
    removal_operations.MergeDuplicates,
    removal_operations.ApplyCrawl,
    row_operations.AddRows,
    row_operations.MoveToFile,
    row_operations.Reorder,
    reformat_operation.Reformat,
    fix_operations.FixSafely,
    fix_operations.ApplyFix,
)
OPERATIONS = {str(kind.__struct_config__.tag): kind for kind in _KINDS}
