"""Backends: where the match of a screen or a script is, in this process or on a server."""
