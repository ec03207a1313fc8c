"""A plain file host, which keeps a site under a path of its own."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PYODIDE = Path(__file__).parents[1] / "web" / "node_modules" / "pyodide"
PREFIX = "/some/one's games"


class Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        prefix = PREFIX.replace(" ", "%20")
        is_ours = path.startswith(f"{prefix}/")
        return super().translate_path(path.removeprefix(prefix) if is_ours else "/not/there")

    def log_request(self, code="-", size="-"):
        self.server.asked.append((Path(self.translate_path(self.path)), int(code)))

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder):
    """Gives the server. Its ``asked`` has the file and the status of each request."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as server:
        server.asked, server.base = [], f"http://127.0.0.1:{server.server_port}{PREFIX}"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
