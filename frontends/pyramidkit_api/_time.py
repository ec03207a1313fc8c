"""The clock by which plays are put in order."""

import time

# On Windows before Python 3.13, time.monotonic ticks only every 15.6 ms. This one never goes back
# either.
monotonic = time.perf_counter
