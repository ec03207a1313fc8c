"""The directive ``picture``: shows some Python, runs it, and draws what its last line gives."""

import ast
from contextlib import chdir
from pathlib import Path

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

import pyramidkit as pk
from pyramidkit.scene import Scene, to_svg


def scene_of(source: str) -> Scene:
    """The last line is a scene, a component or several; a list after them has keys to mark."""
    *statements, last = ast.parse(source).body
    names = {"pk": pk}
    exec(compile(ast.Module(statements, []), "<picture>", "exec"), names)
    shown = eval(ast.unparse(last), names)
    if isinstance(shown, Scene):
        return shown
    areas, marked = [], []
    for number, part in enumerate(shown if isinstance(shown, tuple) else [shown]):
        if isinstance(part, pk.Component):
            part.name = part.name or str(number)
            areas += part.draw()
        else:
            marked += part
    return Scene("", "", tuple(areas), marked=tuple(marked))


class Picture(SphinxDirective):
    has_content = True

    def run(self):
        source = "\n".join(self.content)
        with chdir(Path(self.env.srcdir, "examples")):
            scene = scene_of(source)
        is_diagram = bool(scene.marked) and not scene.title
        svg = to_svg(scene, width=260 if is_diagram else 560, caption=bool(scene.title))
        code = nodes.literal_block(source, source, language="python")
        return [nodes.container("", code, nodes.raw("", svg, format="html"), classes=["picture"])]


def setup(app):
    app.add_directive("picture", Picture)
    return {"parallel_read_safe": True}
