"""Boards: places with links between them, and stacks of pieces on them."""
