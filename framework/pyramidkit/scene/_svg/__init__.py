"""Draws a scene as SVG: figures make spots, spots make areas, and areas make the page."""
