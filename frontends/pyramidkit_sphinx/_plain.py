"""A rulebook's Markdown as Docutils nodes, for the builders that cannot take HTML."""

from collections.abc import Iterable

from docutils import nodes
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

_ELEMENTS: dict[str, type[nodes.Element]] = {
    "paragraph": nodes.paragraph,
    "heading": nodes.rubric,
    "blockquote": nodes.block_quote,
    "bullet_list": nodes.bullet_list,
    "ordered_list": nodes.enumerated_list,
    "list_item": nodes.list_item,
    "strong": nodes.strong,
    "em": nodes.emphasis,
    "thead": nodes.thead,
    "tbody": nodes.tbody,
    "tr": nodes.row,
}


def bodies(markdown: str) -> list[list[nodes.Node]]:
    """What stands before the first heading, and then what stands under each."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    found: list[list[nodes.Node]] = [[]]
    for part in SyntaxTreeNode(parser.parse(markdown)).children:
        if part.type == "heading":
            found.append([])
        else:
            found[-1] += _converted(part)
    return found


def _columns(parts: list[nodes.Node]) -> Iterable[tuple[nodes.Node, ...]]:
    return zip(*(row.children for part in parts for row in part.children), strict=True)


def _converted(part: SyntaxTreeNode) -> list[nodes.Node]:
    inside = [node for child in part.children for node in _converted(child)]
    match part.type:
        case "text":
            return [nodes.Text(part.content)]
        case "softbreak" | "hardbreak":
            return [nodes.Text("\n")]
        case "code_inline":
            return [nodes.literal(text=part.content)]
        case "fence" | "code_block":
            return [nodes.literal_block(part.content, part.content, language="none")]
        case "link":
            return [nodes.reference("", "", *inside, refuri=part.attrs["href"])]
        case "th" | "td":
            return [nodes.entry("", nodes.paragraph("", "", *inside))]
        case "table":
            widths = [max(len(cell.astext()) for cell in each) for each in _columns(inside)]
            columns = [nodes.colspec(colwidth=min(width + 1, 36)) for width in widths]
            body = [nodes.tbody()] * (len(inside) < 2)  # which Docutils needs, even if empty
            return [nodes.table("", nodes.tgroup("", *columns, *inside, *body, cols=len(columns)))]
    if (element := _ELEMENTS.get(part.type)) is None:
        return inside
    node = element()
    node += inside
    return [node]
