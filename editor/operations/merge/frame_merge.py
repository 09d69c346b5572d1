"""The three-way merge of what stands before a file's root or after it: a declaration, a stylesheet, comments."""

from editor.model.markup import SPACE, line_end_of, nodes, without_nodes


def merged_nodes(was: str, mine: str, theirs: str) -> str | None:
    """Theirs without the nodes that I removed and with those that I added. None if they have changed one that I did."""
    old, my, their = ([node for node in nodes(text) if node.strip(SPACE)] for text in (was, mine, theirs))
    removed = [node for node in old if node not in my]
    added = [node for node in my if node not in old and node not in their]
    if added and (any(node not in their for node in removed) or not added[0].startswith(("<!--", "<?xml-"))):
        return None
    kept, line_end = without_nodes(theirs, removed.__contains__), line_end_of(theirs + mine)
    return kept + "".join(node + line_end for node in added)
