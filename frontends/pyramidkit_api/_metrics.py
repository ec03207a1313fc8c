"""What the server counts, for Prometheus. The library is loaded only if that is asked for."""

from collections.abc import Callable

import pyramidkit as pk

_COUNTERS = {
    "requests": ("Requests that were answered.", "route", "status"),
    "moves": ("Actions that were stored.", "game"),
    "failures": ("Failures of the store or of a listener.", "of"),
}
_DURATIONS = {
    "request": "From a request's headers to its answer.",
    "store_write": "One commit, of any number of changes.",
    "loop_lag": "How late the event loop was for a timer.",
}


class Metrics:
    """Counts nothing."""

    def count(self, name: str, *labels: object) -> None:
        pass

    def time(self, name: str, seconds: float) -> None:
        pass

    def watch(self, name: str, help: str, read: Callable[[], float]) -> None:
        pass


class Prometheus(Metrics):
    def __init__(self) -> None:
        try:
            import prometheus_client as library
        except ImportError:
            message = 'metrics need their library: pip install "pyramidkit[metrics]"'
            raise pk.BadInput(message, "missing-extra") from None
        # Not the library's own registry, which a host site may be using.
        registry = self._registry = library.CollectorRegistry()
        library.ProcessCollector(registry=registry)
        self._library = library
        self._counters = {
            name: library.Counter(f"pyramidkit_{name}", help, labels, registry=registry)
            for name, (help, *labels) in _COUNTERS.items()
        }
        self._durations = {
            name: library.Histogram(f"pyramidkit_{name}_seconds", help, registry=registry)
            for name, help in _DURATIONS.items()
        }

    def count(self, name: str, *labels: object) -> None:
        self._counters[name].labels(*labels).inc()

    def time(self, name: str, seconds: float) -> None:
        self._durations[name].observe(seconds)

    def watch(self, name: str, help: str, read: Callable[[], float]) -> None:
        self._library.Gauge(f"pyramidkit_{name}", help, registry=self._registry).set_function(read)

    def page(self) -> tuple[bytes, str]:
        """The figures, and their media type."""
        return self._library.generate_latest(self._registry), self._library.CONTENT_TYPE_LATEST
