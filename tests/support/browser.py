"""Headless Chromium and Firefox, driven alike through WebDriver BiDi. Neither can look up a host."""

import base64
import json
import os
import re
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

TAB, ENTER, DOWN = "\ue004", "\ue007", "\ue015"

_PATIENCE = 60  # seconds
_EVENTS = ["log.entryAdded", "network.beforeRequestSent", "browsingContext.userPromptOpened"]
_CHROMIUM_FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE localhost"),
]
_FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "general.smoothScroll": False,
    "browser.download.alwaysOpenPanel": False,
}


@contextmanager
def chromium(binary, driver, folder):
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    flags = [*_CHROMIUM_FLAGS, f"--user-data-dir={folder}/profile", *["--no-sandbox"] * is_root]
    preferences = {"download.default_directory": f"{folder}/downloads"}
    capabilities = {"goog:chromeOptions": {"binary": binary, "args": flags, "prefs": preferences}}
    with _session([driver, "--port=0"], r"successfully on port (\d+)", capabilities, folder) as browser:
        yield browser


@contextmanager
def firefox(binary, folder):
    preferences = _FIREFOX_PREFERENCES | {
        "browser.download.folderList": 2,
        "browser.download.dir": f"{folder}/downloads",
    }
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items()]
    Path(folder, "user.js").write_text("".join(lines))
    command = [binary, "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port=0"]
    with _session(command, r"listening on ws://127.0.0.1:(\d+)", {}, folder) as browser:
        yield browser


@contextmanager
def _session(command, announcement, capabilities, folder):
    from websockets.sync.client import connect

    with ExitStack() as stack:
        log = Path(folder, "log")
        output = stack.enter_context(log.open("w"))
        process = stack.enter_context(subprocess.Popen(command, stdout=output, stderr=output))
        stack.callback(process.terminate)
        port = eventually(lambda: re.search(announcement, log.read_text()))[1]
        socket = connect(f"ws://127.0.0.1:{port}/session", max_size=None, proxy=None, ping_interval=None)
        browser = Browser(stack.enter_context(socket), Path(folder, "downloads"))
        browser.send("session.new", capabilities={"alwaysMatch": capabilities})
        stack.callback(browser.send, "browser.close")
        yield browser


def eventually(find):
    """What `find` gives, once that is something."""
    deadline = time.monotonic() + _PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return found


class Browser:
    def __init__(self, socket, downloads):
        self.socket, self.downloads, self.sent, self.events = socket, downloads, 0, []

    def send(self, method, **parameters):
        self.sent += 1
        self.socket.send(json.dumps({"id": self.sent, "method": method, "params": parameters}))
        while (message := json.loads(self.socket.recv(_PATIENCE))).get("id") != self.sent:
            self.events.append(message)
        assert message["type"] == "success", f"{method}: {message}"
        return message["result"]

    @contextmanager
    def tab(self, width=1280, height=800):
        context = self.send("browsingContext.create", type="tab")["context"]
        try:
            self.send("session.subscribe", events=_EVENTS, contexts=[context])
            opened = Tab(self, context)
            opened.resize(width, height)
            self.events.clear()
            yield opened
        finally:
            self.send("browsingContext.close", context=context)


class Tab:
    """Clicks and keys are the browser's own input, so they miss whatever a person's would."""

    def __init__(self, browser, context):
        self.browser, self.context, self.size = browser, context, None

    def send(self, method, **parameters):
        return self.browser.send(method, context=self.context, **parameters)

    def resize(self, width, height):
        if self.size != (width, height):
            self.size = width, height
            self.send("browsingContext.setViewport", viewport={"width": width, "height": height})

    def open(self, address):
        self.send("browsingContext.navigate", url=address, wait="complete")

    def reload(self):
        self.send("browsingContext.reload", wait="complete")

    def travel(self, steps):
        """Back, or forward."""
        before = self.address
        self.send("browsingContext.traverseHistory", delta=steps)
        eventually(lambda: self.address != before)
        self.settle()

    def settle(self):
        self.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")

    @property
    def address(self):
        return self.evaluate("location.href")

    def evaluate(self, expression):
        script = f"Promise.resolve({expression}).then((value) => JSON.stringify(value ?? null))"
        result = self.browser.send(
            "script.evaluate", expression=script, target={"context": self.context}, awaitPromise=True
        )
        assert result["type"] == "success", result["exceptionDetails"]["text"]
        return json.loads(result["result"]["value"])

    def each(self, selector, expression):
        """An expression of `e`, for each visible element."""
        visible = f"[...document.querySelectorAll({json.dumps(selector)})].filter((e) => e.checkVisibility())"
        return self.evaluate(f"{visible}.map((e) => {expression})")

    def texts(self, selector):
        return self.each(selector, "e.textContent.trim()")

    def rows(self, selector):
        return self.each(f"{selector} tbody tr:not(.heading)", "[...e.cells].map((cell) => cell.textContent.trim())")

    def click(self, selector, text=""):
        """Clicks the first visible match whose text starts so."""
        place = next(place for place, found in enumerate(self.texts(selector)) if found.startswith(text))
        visible = f"[...document.querySelectorAll({json.dumps(selector)})].filter((e) => e.checkVisibility())"
        self.evaluate(f"{visible}[{place}].scrollIntoView({{block: 'nearest', inline: 'nearest'}})")
        box = self.evaluate(f"{visible}[{place}].getClientRects()[0]")
        move = {"type": "pointerMove", "x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        self._act("pointer", [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}])

    def press(self, keys):
        self._act("key", [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")])

    def _act(self, device, actions):
        self.send("input.performActions", actions=[{"type": device, "id": device, "actions": actions}])

    def choose(self, **choices):
        """Picks from lists by their ids. A headless browser has no menu to click in."""
        for name, value in choices.items():
            assert value in self.each(f"#{name}", "[...e.options].map((option) => option.value)")[0]
            self.each(
                f"#{name}", f"(e.value = {json.dumps(value)}, e.dispatchEvent(new Event('change', {{bubbles: true}})))"
            )

    def screenshot(self, path, origin="viewport"):
        Path(path).write_bytes(base64.b64decode(self.send("browsingContext.captureScreenshot", origin=origin)["data"]))

    def print_portrait(self, path):
        a4 = {"width": 21, "height": 29.7}
        printed = self.send("browsingContext.print", orientation="portrait", page=a4, shrinkToFit=False)
        Path(path).write_bytes(base64.b64decode(printed["data"]))

    def downloaded(self, name):
        """The file of this name, once it is whole."""
        path = self.browser.downloads / name
        eventually(lambda: path.exists() and path.stat().st_size)
        return path

    def troubles(self):
        """Each console message, error and dialog, and each request for anything but a page of ours."""
        self.settle()
        troubles = (event["params"] for event in self.browser.events if not _is_page_request(event["params"]))
        return [each.get("request", {}).get("url") or each for each in troubles]


def _is_page_request(parameters):
    return bool(re.match(r"data:,$|blob:|file:[^#]*\.html([?#]|$)", parameters.get("request", {}).get("url", "")))
