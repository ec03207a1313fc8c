"""The tables, over HTTP and WebSockets."""
