"""Mends two things in what Sphinx writes."""

from docutils import nodes


def polish(app, doctree):
    # A diff opens with the paths of its two files on the machine that built it.
    for block in doctree.findall(nodes.literal_block):
        if block.get("language") == "udiff":
            block.rawsource = block.astext().split("\n", 2)[2]
            block[:] = [nodes.Text(block.rawsource)]
    # With smart dashes off, this would stand between a parameter and its description.
    for text in list(doctree.findall(nodes.Text)):
        if text == " -- ":
            text.parent.replace(text, nodes.Text(": "))


def setup(app):
    app.connect("doctree-read", polish)
    return {"parallel_read_safe": True}
