import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.frontends.web.devices import HOST, OTHER_HOST, PATIENCE, Device, Server

# The first few would load the address bar's own pages in every window, which doubles its cost.
UNWANTED = [
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI", "PreloadTopChromeWebUI"),
    *("SpareRendererForSitePerProcess", "HttpsUpgrades", "PaintHolding", "Translate"),
    *("MediaRouter", "DialMediaRouteProvider", "OptimizationHints"),
]
FLAGS = [
    f"--disable-features={','.join(UNWANTED)}",
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--no-proxy-server"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP {OTHER_HOST} 127.0.0.1",
]
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


def missing(reason):
    if os.environ.get("PYRAMIDKIT_ALL_TESTS") == "1":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


# Playwright keeps an event loop running in this thread, which would upset other folders' tests.
@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        missing("the browser tests need chromium on the PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def axe():
    script = Path(__file__).with_name("node_modules") / "axe-core" / "axe.min.js"
    if not script.exists():
        missing("the accessibility tests need axe-core: run `npm install` in tests/frontends/web")
    return script.read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    patient = ("--limit", f"silence_seconds={PATIENCE}", "--limit", f"late_seconds={PATIENCE}")
    with Server(tmp_path_factory.mktemp("web") / "tables.db", *patient) as running:
        yield running


@pytest.fixture
def device(chromium):
    """Makes devices. A script error or a breach of the security policy fails the test."""
    made = []

    def make(phone=False, **details):
        details = {"reduced_motion": "reduce", **(PHONE if phone else DESKTOP), **details}
        context = chromium.new_context(**details)
        context.set_default_timeout(PATIENCE * 1000)
        made.append(Device(context))
        made[-1].touch = phone
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    assert [fault for each in made for fault in each.faults] == []
