"""Turns matches into what readers are sent. It needs no server, no socket and no thread."""
