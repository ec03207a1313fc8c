"""Tables: what a screen or a script plays at, in this process or on a server."""
