"""Headless Chromium, driven through ChromeDriver's WebDriver protocol on loopback."""

import base64
import http.client
import json
import os
import re
import subprocess

KEYS = {"left": "\ue012", "right": "\ue014", "home": "\ue011", "end": "\ue010", "page down": "\ue00f"}
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]


class Browser:
    def __init__(self, chromium, chromedriver):
        environment = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}  # no sanitizers
        self.driver = subprocess.Popen([chromedriver, "--port=0"], stdout=subprocess.PIPE, text=True, env=environment)
        self.path = "/session"
        try:
            ports = (re.search(r"successfully on port (\d+)", line) for line in self.driver.stdout)
            self.port = int(next(filter(None, ports))[1])
            options = {
                "goog:chromeOptions": {"binary": chromium, "args": FLAGS},
                "goog:loggingPrefs": {"browser": "ALL"},
            }
            self.path += "/" + self.call("", capabilities={"alwaysMatch": options})["sessionId"]
        except BaseException:
            self.stop_driver()
            raise

    def call(self, command, method="POST", **body):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request(method, self.path + command, json.dumps(body) if method == "POST" else None)
        response = connection.getresponse()
        value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value
        return value

    def open(self, path, width=1280, height=800, fragment=""):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500}
        self.call("/goog/cdp/execute", cmd="Emulation.setDeviceMetricsOverride", params=metrics)
        self.call("/url", url=path.as_uri() + fragment)

    def evaluate(self, expression):
        return self.call("/execute/sync", script=f"return {expression}", args=[])

    def each(self, selector, expression):
        return self.evaluate(f"[...document.querySelectorAll({selector!r})].map(node => {expression})")

    def text(self, selector):
        return "\n".join(self.each(selector, "node.textContent"))

    def click(self, selector):
        (element,) = self.call("/element", using="css selector", value=selector).values()
        self.call(f"/element/{element}/click")

    def press(self, *keys):
        strokes = [{"type": kind, "value": KEYS.get(key, key)} for key in keys for kind in ("keyDown", "keyUp")]
        self.call("/actions", actions=[{"type": "key", "id": "keyboard", "actions": strokes}])

    def errors(self):
        return [entry["message"] for entry in self.call("/se/log", type="browser") if entry["level"] == "SEVERE"]

    def screenshot(self):
        return base64.b64decode(self.call("/screenshot", "GET"))

    def stop_driver(self):
        self.driver.terminate()
        self.driver.wait()
        self.driver.stdout.close()

    def close(self):
        try:
            self.call("", "DELETE")
        finally:
            self.stop_driver()
