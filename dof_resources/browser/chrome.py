"""One headless Chrome."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from dof_core.collect.statuses import bot_check_of, failure_of, is_bot_check
from dof_core.inputs.settings.collect import BrowserSettings, CollectSettings
from dof_core.model.hits import Failed
from dof_core.model.response import Response
from dof_core.model.text import squeeze
from dof_core.model.urls import host_of, is_web_url
from dof_core.reading.listings.paging import BUTTONS, LOAD_MORE
from dof_resources.browser.gate import Gate
from dof_resources.runtime.processes import is_root
from dof_resources.web.guard import Guard

START_SECONDS = 60
HEADLESS_SHELLS = ("chrome-headless-shell", "chromium-headless-shell")
"""Chrome without its user interface. It loads a page in half the CPU time, so it comes first."""
WHOLE_CHROMES = (
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Google\Chrome\Application\chrome.exe",
    str(Path.home() / "AppData/Local/Google/Chrome/Application/chrome.exe"),
    str(Path.home() / "Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
)
SNAP_DRIVER = "chromium.chromedriver"
"""Ubuntu's Chromium is a snap. Only its own driver can start it, and it sees no folder in /tmp."""
_FEATURES_OFF = (
    "--disable-features=OptimizationHints,NetworkTimeServiceQuerying,AutofillServerCommunication,HttpsUpgrades,"
    "BackForwardCache,SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,"
    "InitialWebUI,WebUIReloadButton,Translate,MediaRouter"
)
FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-extensions",
    "--disable-dev-shm-usage",
    _FEATURES_OFF,
    "--blink-settings=imagesEnabled=false",
    "--window-size=1280,2000",
    # Tabs, toolbars, old pages and spare processes are half of a headless Chrome's time and memory.
    "--kiosk",
    "--screen-info={1280x2000}",
    # Nothing may go round the gate: not loopback, not WebRTC, not a name that Chrome looks up itself.
    "--proxy-bypass-list=<-loopback>",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
# A new process for each site costs more than its page does. The profile holds nothing to keep sites apart for.
_ONE_RENDERER = (
    f"{_FEATURES_OFF},RenderDocument,ProactivelySwapBrowsingInstance",
    "--disable-site-isolation-trials",
    "--renderer-process-limit=1",
    "--incognito",
    "--disable-remote-fonts",
)

# Counts the page's open requests and short timers, and notes its last change and any failure of its own server.
_WATCH = """(() => {
  const state = window.__dof = {open: 0, changed: Date.now(), failed: false};
  const end = () => { state.open--; state.changed = Date.now(); };
  const note = (url, status) => {
    state.failed ||= (!status || status >= 500 || status == 429) && URL.parse(url, location)?.origin == location.origin;
  };
  const {fetch, setTimeout} = window, {send} = XMLHttpRequest.prototype;
  state.wait = setTimeout.bind(window);
  window.fetch = (...args) => {
    const reply = fetch(...args), url = args[0]?.url ?? args[0];
    state.open++;
    reply.then(r => note(url, r.status), () => note(url, 0)).finally(end);
    return reply;
  };
  XMLHttpRequest.prototype.send = function (...args) {
    state.open++;
    this.addEventListener("loadend", () => { if (this.responseURL) note(this.responseURL, this.status); end(); });
    return send.apply(this, args);
  };
  window.setTimeout = (work, delay, ...args) => {
    if (delay <= 2000 && document.readyState !== "complete") { state.open++; state.wait(end, delay); }
    return setTimeout(work, delay, ...args);
  };
  new MutationObserver(() => state.changed = Date.now()).observe(document, {childList: true, subtree: true});
})()"""
_READ = """const [limit, patience, done] = arguments, state = window.__dof, started = Date.now();
const look = () => {
  if (state?.isOld) return done(["about:blank", 200, false, ""]);
  const busy = state && (state.open > 0 || document.readyState !== "complete" || Date.now() - state.changed < 200);
  if (busy && Date.now() - started < patience) return state.wait(look, 40);
  const status = performance.getEntriesByType("navigation")[0]?.responseStatus || 200;
  const starved = Boolean(state?.failed) && document.body?.innerText.length < 5000;
  done([location.href, status, starved, document.documentElement.outerHTML.slice(0, limit + 1).toWellFormed()]);
};
look();"""
# A link to a download leaves the last page standing, which must not be taken for the new one.
_LEAVE = "if (window.__dof) __dof.isOld = true; stop()"

# Presses the last button that offers more or, without one, scrolls down for a list that grows by itself.
_PRESS = """const [buttons, label] = arguments, offers = new RegExp(label, "i");
const button = [...document.querySelectorAll(buttons)].findLast(
  node => node.checkVisibility() && !node.disabled && !node.closest("header, footer, aside, dialog")
    && offers.test((node.innerText || node.value || "").trim().replace(/\\s+/g, " ")));
window.scrollTo(0, document.body.scrollHeight);
button?.click();
return Boolean(button);"""
_LINKS = "return [[...document.links].map(link => link.href).join(' '), window.__dof?.open > 0]"
_ANSWER_SECONDS = 1.5
"""A page that has neither changed nor asked for anything by then has no more to show."""


@dataclass(frozen=True, slots=True)
class LoadMore:
    presses: int
    wants_more: Callable[[Response], bool]
    """Is shown the page before each press, and after the last."""


def find_programs(settings: BrowserSettings, among: Sequence[str] = ()) -> tuple[str, str] | Failed:
    """Chrome and its driver. Neither is ever downloaded."""
    if not settings.instances:
        return Failed("refused", "Chrome is turned off by collect.browser.instances")
    names = [settings.chrome] if settings.chrome else among or (*HEADLESS_SHELLS, *WHOLE_CHROMES)
    if not (chrome := next(filter(None, map(shutil.which, names)), None)):
        return Failed("refused", "Chrome is not installed; install it, or set collect.browser.chrome")
    is_snap = Path(chrome).name in {"chromium", "chromium-browser"} and shutil.which(SNAP_DRIVER)
    if not (driver := shutil.which(settings.driver or (SNAP_DRIVER if is_snap else "chromedriver"))):
        return Failed("refused", "ChromeDriver is not installed; install it, or set collect.browser.driver")
    return chrome, driver


class Chrome:
    def __init__(self, programs: tuple[str, str], settings: CollectSettings) -> None:
        from selenium.webdriver.common.utils import free_port

        self._program, self._port, self._seconds = programs[0], free_port(), settings.browser.page_seconds
        self._max_bytes = int(settings.page_megabytes * 1e6)
        self._gate = Gate(self._seconds, self._max_bytes)
        self._is_snap = Path(programs[1]).name == SNAP_DRIVER
        parent = Path.home() / "snap/chromium/common" if self._is_snap else Path(tempfile.gettempdir())
        parent.mkdir(parents=True, exist_ok=True)
        self._folder = tempfile.mkdtemp(prefix="dof-", dir=parent)
        keeper = [sys.executable, "-P", str(Path(__file__).with_name("keeper.py")), self._folder]
        self._keeper = subprocess.Popen(
            [*keeper, programs[1], f"--port={self._port}"],
            stdin=subprocess.PIPE,
            env=os.environ | {"TMPDIR": self._folder},
            start_new_session=True,
        )
        self._driver: Any = None
        self.shows_page = False

    def start(self, user_agent: str) -> Failed | None:
        try:
            self._driver = self._driver or self._connect(user_agent)
        except Exception as error:
            if "only supports Chrome version" in str(error):
                return Failed("refused", "ChromeDriver is of another version than Chrome; install the matching one")
            return Failed("refused", f"Chrome did not start ({squeeze(str(error))[:160]})")
        return None

    def _connect(self, user_agent: str) -> Any:
        from selenium.webdriver import ChromeOptions, Remote
        from selenium.webdriver.chromium.remote_connection import ChromiumRemoteConnection
        from selenium.webdriver.common.proxy import Proxy
        from selenium.webdriver.common.utils import is_connectable
        from selenium.webdriver.remote.client_config import ClientConfig

        options = ChromeOptions()
        if not self._is_snap:
            options.binary_location = self._program
        if "headless-shell" in Path(self._program).name:
            options.set_capability("browserName", "chrome-headless-shell")
        options.page_load_strategy = "eager"
        options.unhandled_prompt_behavior = "dismiss"
        options.timeouts = dict.fromkeys(("pageLoad", "script"), int(self._seconds * 1000))
        options.add_experimental_option("prefs", {"download_restrictions": 3})
        options.add_experimental_option("excludeSwitches", ["disable-popup-blocking"])
        own = (
            f"--user-data-dir={Path(self._folder, 'profile')}",
            f"--proxy-server=http://127.0.0.1:{self._gate.server_address[1]}",
            f"--user-agent=Mozilla/5.0 (compatible; HeadlessChrome) {user_agent}",
        )
        for flag in (*FLAGS, *_ONE_RENDERER, *own, *(["--no-sandbox"] if is_root() else [])):
            options.add_argument(flag)
        deadline = time.monotonic() + START_SECONDS / 3
        while (
            not is_connectable(self._port, "127.0.0.1") and time.monotonic() < deadline and self._keeper.poll() is None
        ):
            time.sleep(0.03)
        address = f"http://127.0.0.1:{self._port}"
        timeout = int(max(START_SECONDS, self._seconds))
        config = ClientConfig(address, proxy=Proxy({"proxyType": "direct"}), timeout=timeout)
        driver = Remote(ChromiumRemoteConnection(address, "goog", "chrome", client_config=config), options=options)
        driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": _WATCH})
        return driver

    def load(self, url: str, guard: Guard, *, is_last_try: bool, more: LoadMore | None = None) -> Response | Failed:
        """The page after its scripts have settled. Raises where this Chrome should be replaced."""
        from selenium.common import WebDriverException

        self._gate.guard, self._gate.page = guard, url
        try:
            if "#" in url:  # Only the fragment may differ, and then nothing would load.
                self.clear()
            self.shows_page = True
            self._driver.get(url)
            page, presses = self._read(url, is_last_try=is_last_try), 0
            while more and isinstance(page, Response) and more.wants_more(page):
                if (presses := presses + 1) > more.presses or not self._press():
                    break
                page = self._read(url, is_last_try=is_last_try)
            self._driver.execute_script(_LEAVE)
        except WebDriverException as error:
            if "net::ERR_" not in str(error.msg):
                raise
            return Failed("network", "Chrome could not load the page")
        finally:
            self._gate.guard = None
        return page

    def clear(self) -> None:
        """Stop the last page's scripts. It costs a fifth of a page, so it is left out where the next one follows."""
        self._driver.get("about:blank")
        self.shows_page = False

    def _press(self) -> bool:
        """Whether the page's links changed."""
        before, _ = self._driver.execute_script(_LINKS)
        self._driver.execute_script(_PRESS, BUTTONS, LOAD_MORE)
        started = time.monotonic()
        while True:
            time.sleep(0.05)
            links, is_waiting = self._driver.execute_script(_LINKS)
            if links != before or time.monotonic() - started > (self._seconds / 4 if is_waiting else _ANSWER_SECONDS):
                return bool(links != before)

    def _read(self, url: str, *, is_last_try: bool) -> Response | Failed:
        patience = self._seconds * 1000 / 4
        final, status, is_starved, html = self._driver.execute_async_script(_READ, self._max_bytes, patience)
        now, body = datetime.now(UTC), html.encode("utf-8", "replace")
        if is_bot_check({}, body) or (status == 202 and b"awswaf" in body):
            return bot_check_of(host_of(url))
        if status >= 400:
            return failure_of(host_of(url), status, {}, now)
        if not is_web_url(final) or (is_starved and not is_last_try):
            return Failed("network", "Chrome could not load the page")
        if len(body) > self._max_bytes:
            return Failed("unreadable", "the page grows too large in Chrome")
        return Response(url=final, body=body, fetched_at=now, headers={"content-type": "text/html; charset=utf-8"})

    def close(self) -> None:
        assert self._keeper.stdin
        self._keeper.stdin.close()
        self._keeper.wait()
        self._gate.close()
