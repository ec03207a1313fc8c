"""Reads a picture back as XML."""

import re
from xml.etree import ElementTree

from pyramidkit.scene import to_svg


def read(scene, **details):
    root = ElementTree.fromstring(to_svg(scene, **details))
    for element in root.iter():
        element.tag = element.tag.partition("}")[2]
    return root


def placed(element, x=0.0, y=0.0, scale=1.0):
    """Every element with the origin and scale that it is drawn at."""
    transform = element.get("transform", "")
    if found := re.fullmatch(r"translate\((\S+) (\S+)\)", transform):
        x, y = x + float(found[1]) * scale, y + float(found[2]) * scale
    elif found := re.fullmatch(r"scale\((\S+)\)", transform):
        scale *= float(found[1])
    yield element, x, y, scale
    for child in element:
        yield from placed(child, x, y, scale)


def points(element, x=0.0, y=0.0, scale=1.0):
    """The corners of a rectangle, or of a path of straight lines."""
    if element.tag == "rect":
        left, top, across, down = (
            float(element.get(key, 0)) for key in ("x", "y", "width", "height")
        )
        numbers = [left, top, left + across, top, left + across, top + down, left, top + down]
    else:
        numbers = list(map(float, re.findall(r"-?[\d.]+", element.get("d"))))
    return [
        (x + a * scale, y + b * scale) for a, b in zip(numbers[::2], numbers[1::2], strict=True)
    ]


def box_of(corners):
    """The left, top, width and height."""
    xs, ys = zip(*corners, strict=True)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def outlines(root):
    """The corners of each key's frame."""
    return {at[0].get("data-key"): points(*at) for at in placed(root) if "data-key" in at[0].attrib}


def frames(root):
    return {key: box_of(corners) for key, corners in outlines(root).items()}


def figures(root):
    return root.findall(".//*[@class='pk-figure']")
