"""The pictures of a scene's buttons. They are in the picture unseen, for a page to take out."""

import attrs

from .._model import Button, Scene
from .figures import bare
from .markup import padded, shrunk, tag

_SIZE = 40


def buttons(scene: Scene) -> str:
    picks = {pick for choice in scene.choices for pick in choice.picks}
    return "".join(_picture(each) for each in scene.buttons if each.key in picks)


def _picture(button: Button) -> str:
    figure = button.figure
    if figure.shape == "pyramid" and not figure.text:  # it is only a way to face, with no pips
        figure = attrs.evolve(figure, size=None)
    box = padded(shrunk(bare(figure, _SIZE * 0.9), _SIZE, _SIZE), _SIZE, _SIZE)
    return tag(
        "g", box.markup, display="none", data_button=button.key, data_box=f"0 0 {_SIZE} {_SIZE}"
    )
