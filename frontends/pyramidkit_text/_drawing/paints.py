"""The colors of pieces."""

from rich.text import Text

# Each color's paint and the ink to write on it, for dark and light terminals alike.
_DARK, _LIGHT = "#000000", "#ffffff"
_PAINTS = {
    "white": ("#e4e4e4", _DARK),
    "red": ("#d70000", _LIGHT),
    "orange": ("#ff8700", _DARK),
    "yellow": ("#ffd700", _DARK),
    "green": ("#00af00", _DARK),
    "cyan": ("#00d7d7", _DARK),
    "blue": ("#005fff", _LIGHT),
    "purple": ("#af00d7", _LIGHT),
    "black": ("#626262", _LIGHT),
    "clear": ("#afd7d7", _DARK),
    "pink": ("#ff87d7", _DARK),
    "gray": ("#a8a8a8", _DARK),
}
_OPAQUE = ("white", "black", "gray")


def painted(text: str, color: str | None) -> Text:
    """Text on a patch of color. An opaque one stays solid where there is no color."""
    if color not in _PAINTS:
        return Text(text)
    paint, ink = _PAINTS[color]
    if color in _OPAQUE:
        return Text(text, f"bold reverse {paint} on {ink}")
    return Text(text, f"bold {ink} on {paint}")


def sloped(text: str, color: str | None) -> Text:
    """Text in the outline of a pyramid."""
    return Text.assemble(("◢", tint(color)), painted(text, color), ("◣", tint(color)))


def tint(color: str | None) -> str:
    return _PAINTS[color][0] if color in _PAINTS else ""
