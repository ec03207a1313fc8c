"""The bytes and the seconds from pressing Play on a static site until the first move can be made.

It needs Chromium, and ``npm install`` in ``tests/frontends/web``.
"""

import gzip
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil
from playwright.sync_api import expect, sync_playwright

from tests.frontends.site.hosting import PYODIDE, hosting
from tests.frontends.web.conftest import FLAGS

GAME, ROUNDS = "pyramaze", 3


def cpu_seconds():
    """Of the browser's processes. Unlike the clock, it hardly depends on what else is running."""
    total = 0
    for each in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += sum(each.cpu_times()[:4])
    return total


def visit(page, host):
    """The seconds until a move can be made, those of CPU, and the compressed bytes sent."""
    page.goto(f"{host.base}/games/{GAME}.html")
    host.asked.clear()
    cpu, start = cpu_seconds(), perf_counter()
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_selector('.board [data-key][role="button"]', timeout=300_000)
    seconds, cpu = perf_counter() - start, cpu_seconds() - cpu
    expect(page.locator(".banner")).to_contain_text("Your turn")
    sent = [path for path, status in host.asked if status == 200]
    return seconds, cpu, sum(len(gzip.compress(path.read_bytes(), 6)) for path in sent)


def main():
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        command = ["site", folder, GAME, "--pyodide", PYODIDE]
        subprocess.run([sys.executable, "-m", "pyramidkit", *command], check=True)
        found = {"cold": [], "warm": []}
        with hosting(folder) as host:
            for _ in range(ROUNDS):
                # A profile on the disk, as a private window does not cache large files.
                with TemporaryDirectory() as profile:
                    browser = playwright.chromium.launch_persistent_context(
                        profile, executable_path=shutil.which("chromium"), args=FLAGS
                    )
                    for visits in found.values():
                        visits.append(visit(browser.pages[0], host))
                    browser.close()
    for name, visits in found.items():
        seconds, cpu, sizes = zip(*visits, strict=True)
        each = ", ".join(f"{each:.1f}" for each in seconds)
        took = f"{median(seconds):.1f} s ({each}), {median(cpu):.1f} s of CPU"
        print(f"{name}: {median(sizes) / 1e6:.2f} MB, {took}")
    print(f"load average: {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
