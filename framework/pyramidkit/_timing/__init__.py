"""Timing arbiters, which answer "who may act now?"."""
