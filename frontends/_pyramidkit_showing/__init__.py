"""Turns matches into what readers are sent, for the server and for a static site's worker.

It needs no server, no socket and no thread. None of it is public.
"""
